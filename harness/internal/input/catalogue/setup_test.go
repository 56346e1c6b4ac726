package catalogue

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
)

func TestASetupReadsAlikeHoweverItWasSaved(t *testing.T) {
	const clean = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  k: é\n"
	inUTF16 := func(order binary.ByteOrder) string {
		return string(must.Get(binary.Append(nil, order, utf16.Encode([]rune("\ufeff"+clean)))))
	}
	want := must.Get(readSetup([]byte(clean), "f"))
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16LE":     inUTF16(binary.LittleEndian),
		"UTF-16BE":     inUTF16(binary.BigEndian),
		"separators":   "---\n# none\n---\n" + clean + "---\n",
		"exported": `{"apiVersion":"v1","kind":"List","items":[{"apiVersion":"v1","kind":"ConfigMap","data":{"k":"é"},"status":{},"metadata":{"name":"a",
			"uid":"1","resourceVersion":"2","generation":3,"creationTimestamp":"2026-01-01T00:00:00Z","managedFields":[{}],"ownerReferences":[{"uid":"4"}]}}]}`,
	} {
		got, err := readSetup([]byte(text), "f")
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestOnlyAnExportLosesWhatAClusterChooses(t *testing.T) {
	const service = "{apiVersion: v1, kind: Service, metadata: {name: a, UID}, spec: {clusterIP: ADDRESS}}"
	for _, c := range []struct{ uid, address, want string }{{"uid: x", "10.0.0.9", ""}, {"uid: x", "None", "None"}, {"", "10.96.0.9", "10.96.0.9"}} {
		text := "---\n" + strings.NewReplacer("UID", c.uid, "ADDRESS", c.address).Replace(service)
		got, _ := must.Get(readSetup([]byte(text), "f"))[0].Object["spec"].(map[string]any)["clusterIP"].(string)
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestABadSetupNamesTheFileAndShowsNoData(t *testing.T) {
	for text, want := range map[string]string{
		"apiVersion: v1\nstringData: {k: hunter2}\n":               "'Kind' is missing",
		"apiVersion: v1\nkind: Secret\nstringData: {k: hunter2}\n": "lacks apiVersion or metadata.name",
		"kind: Secret\nstringData: {k: hunter2}\n":                 "apiVersion",
		"a: [hunter2\n": "line 1",
	} {
		_, err := readSetup([]byte(text), "my.yaml")
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "my.yaml") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
