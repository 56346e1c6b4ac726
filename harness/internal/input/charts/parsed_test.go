package charts

import (
	"reflect"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
)

func TestARememberedTemplateGivesWhatANewParseDoes(t *testing.T) {
	large := func(value string) output {
		text := "kind: ConfigMap\nmetadata: {name: large}\ndata: {k: " + value + "}\n#" + strings.Repeat("-", worthKeeping)
		return output{Files: map[string]string{"c/templates/t.yaml": text}}
	}
	var parsed parsedTemplates
	for _, c := range []struct{ value, namespace string }{{"a", "one"}, {"a", "two"}, {"b", "two"}, {"b", "two"}} {
		got := must.Get(parsed.parse(large(c.value), "", c.namespace)).Documents
		want := must.Get(new(parsedTemplates).parse(large(c.value), "", c.namespace)).Documents
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%v: got %v in %s", c, got[0].Content.Object["data"], got[0].Namespace)
		}
		// What a caller does to its documents must not reach the next.
		got[0].Content.SetName("changed")
	}
}
