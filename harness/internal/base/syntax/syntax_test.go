package syntax

import (
	"slices"
	"strings"
	"testing"
	"text/template/parse"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
)

func TestControlsAreFoundOnlyWhereTheParserHasThem(t *testing.T) {
	const text = `{{- define "h" -}}{{ with .a }}x{{ end }}{{- end }}
{{ if .a }}{{/* {{ end }} */}}
{{ else if eq .b "{{ end }}" }}
{{ else }}{{ range .c }}{{ end }}
{{- end }}`
	parsed := must.Get(Parse(text))
	depths := make([]int, 5)
	for _, control := range parsed.Controls() {
		depths[parsed.LineOf(control.Start)] += control.Depth
	}
	if want := []int{0, 1, 0, 0, -1}; !slices.Equal(depths, want) || len(parsed.Controls()) != 10 {
		t.Errorf("got %v from %+v", depths, parsed.Controls())
	}
	if start, end := parsed.Span("h"); text[start:end] != strings.Split(text, "\n")[0] {
		t.Errorf("the helper is %q", text[start:end])
	}
}

func TestAChainIsReplacedWhole(t *testing.T) {
	parsed := must.Get(Parse(`.a.b {{ f .a.b $.a.b .b ".a.b" }}`))
	var changes []Change
	parsed.Walk(func(node parse.Node) {
		if len(Fields(node)) > 0 {
			changes = append(changes, Replace(node, "X"))
		}
	})
	if got := Apply(parsed.Text, changes); got != `.a.b {{ f X X X ".a.b" }}` {
		t.Errorf("got %s", got)
	}
}
