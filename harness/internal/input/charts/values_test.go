package charts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
)

func TestEachHelmGetsTheDocumentsThatItWouldRead(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a,b{c}.yaml")
	for text, want := range map[string]string{
		"a: 1\n":                     "a: 1\nset: x\n",
		"# c\n---\na: 1\n---\n":      "a: 1\nset: x\n",
		"a: 1\n---\nb: 2\nset: y":    "a: 1\nset: x\n---\na: 1\nb: 2\nset: x\n",
		"a: 1\r\n---\r\na: null\r\n": "a: 1\nset: x\n---\na: null\nset: x\n",
	} {
		must.Do(os.WriteFile(file, []byte(text), 0o600))
		values := must.Get(MergeValues(ValueFlags{ValueFiles: []string{file}, Values: []string{"set=x"}}))
		if string(values.YAML) != want || string(values.FirstDocument()) != "a: 1\nset: x\n" {
			t.Errorf("%q gives %q", text, values.YAML)
		}
	}
	must.Do(os.WriteFile(file, []byte("a: 1\n---\nb: [\n"), 0o600))
	if _, err := MergeValues(ValueFlags{ValueFiles: []string{file}}); err == nil || !strings.Contains(err.Error(), "document 2 of "+file) {
		t.Errorf("got %v", err)
	}
	if _, err := MergeValues(ValueFlags{ValueFiles: []string{file + "x"}}); err == nil || !strings.HasPrefix(err.Error(), "open "+file) {
		t.Errorf("got %v", err)
	}
}
