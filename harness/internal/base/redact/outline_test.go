package redact

import (
	"strings"
	"testing"
)

func TestAnOutlineHasKeysAndNoValue(t *testing.T) {
	got := Outline("kind: Pod\r\nmetadata:\n  name: app # hunter2\n  annotations:\n    \"helm.sh/resource-policy\": keep\n    url: db://a:hunter2@b\n")
	if want := "kind: Pod|metadata:|  name: app|  annotations:|    \"helm.sh/resource-policy\": keep|    url: …"; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
	for _, opener := range []string{"file: |", "file: >- # why", "file: &a |", "- |", ".env: |", "{{ .key }}: |", "data:", "stringData:"} {
		got := strings.Join(Outline(opener+"\n{{ .Values.x }}\n  name: hunter2\n  hunter2:\n# hunter2\nkind: Pod\n"), "|")
		if strings.Contains(got, "hunter2") || !strings.HasSuffix(got, "kind: Pod") {
			t.Errorf("after %s: %s", opener, got)
		}
	}
}
