package redact

import (
	"strings"
	"testing"
)

func TestEveryPrintedFormIsMasked(t *testing.T) {
	var set Set
	for _, value := range []string{"hunter2-secret", "hunter2", "line one\n\"line\" two", "my-release"} {
		set.Hide(value)
	}
	set.Show("Secret/my-release-db")
	got := set.Text(`hunter2-secret aHVudGVyMi1zZWNyZXQ= line one\n\"line\" two; "line" two; my-release-db`)
	if want := "[redacted] [redacted] [redacted]; [redacted]; my-release-db"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestSecretBlocks(t *testing.T) {
	got := SecretBlocks("kind: ConfigMap\ndata:\n  a: open\n---\nkind: Secret\nstringData:\n  pin: 42\n  key: |\n    zzz\n  ref: {{ .Values.p }}\n  lit: {{ \"zzz\" | b64enc }}\ndata: {a: zzz}\ntype: Opaque\n")
	if strings.Contains(got, "zzz") || strings.Contains(got, "42") || !strings.Contains(got, "a: open") || !strings.Contains(got, "ref: {{ .Values.p }}") || !strings.Contains(got, "type: Opaque") {
		t.Errorf("got\n%s", got)
	}
}

func FuzzSecretBlocksKeepsEveryLine(f *testing.F) {
	f.Add("kind: Secret\ndata:\n  a: b\n\t\n{{- end }}\n  data: x")
	f.Fuzz(func(t *testing.T, template string) {
		if got := SecretBlocks(template); strings.Count(got, "\n") != strings.Count(template, "\n") {
			t.Errorf("%q became %q", template, got)
		}
	})
}
