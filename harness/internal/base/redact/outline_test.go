package redact

import (
	"strings"
	"testing"
)

func TestAnOutlineHasKeysAndNoValue(t *testing.T) {
	got := Outline("kind: ConfigMap\r\nmetadata:\n  name: app\n  annotations:\n    \"helm.sh/resource-policy\": keep\ndata:\n  url: db://a:hunter2@b\n" +
		"  file: |\n{{ .Values.x }}\n    name: hunter2\n    hunter2\n  # hunter2\n  list:\n  - hunter2\n")
	const want = "kind: ConfigMap|metadata:|  name: app|  annotations:|    \"helm.sh/resource-policy\": keep|data:|  url: …|  file: ||…|    …|    …|  …|  list:|  …"
	if strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}
