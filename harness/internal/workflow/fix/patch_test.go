package fix

import (
	"slices"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

const helpers = `{{- define "hook" -}}
helm.sh/hook: pre-install
helm.sh/hook-weight: "0"
{{- end }}
{{- define "login" -}}
- secretRef: {name: {{ .Release.Name }}-db}
{{- end }}
{{- define "container" -}}
- name: main
  envFrom:
    {{- include "login" . | nindent 4 }}
{{- end }}
`

func podWithHelpers(name string) string {
	return `apiVersion: v1
kind: Pod
metadata:
  name: ` + name + `
  annotations:
    {{- include "hook" . | nindent 4 }}
spec:
  containers:
    {{- include "container" . | nindent 4 }}
`
}

func in(kind, name string) trace.Ref { return trace.Ref{Kind: kind, Namespace: "default", Name: name} }

func patched(t *testing.T, c *chart.Chart, edits ...edit.Edit) (map[trace.Ref]chart.Document, error) {
	p := patcher{declared: must.Get(charttest.Render(t, c)), installed: c}
	p.render = func(changed *chart.Chart) ([]chart.Document, error) { return charttest.Render(t, changed) }
	changed, err := p.apply(c, edits)
	if err != nil {
		return nil, err
	}
	return chart.ByRef(must.Get(p.render(changed))), nil
}

func TestAnEditInASharedHelperReachesOnlyItsObject(t *testing.T) {
	c := charttest.New("templates/_helpers.tpl", helpers, "templates/a.yaml", podWithHelpers("a"), "templates/b.yaml", podWithHelpers("b"))
	after := must.Get(patched(t, c,
		edit.Rewire(in("Pod", "a"), in("Secret", "r-db"), "-hook"),
		edit.Annotate(in("Pod", "a"), map[string]string{trace.HelmWeight: "5"})))
	edited, other := after[in("Pod", "a")], after[in("Pod", "b")]
	if edited.Weight() != 5 || !slices.Contains(edited.Uses, in("Secret", "r-db-hook")) {
		t.Errorf("the edits did not take:\n%s", edited.Text)
	}
	if other.Weight() != 0 || !slices.Contains(other.Uses, in("Secret", "r-db")) {
		t.Errorf("they reached another object:\n%s", other.Text)
	}
}

func TestOnlyTheFieldThatIsMeantIsLeftOut(t *testing.T) {
	c := charttest.New("templates/w.yaml", `apiVersion: example.com/v1
kind: Widget
metadata:
  name: w
spec:
  size: 3
  rules: []
  inner:
    rules: [a]
`)
	widget := must.Get(charttest.Render(t, c))[0].Ref
	left := must.Get(patched(t, c, edit.Edit{Op: edit.OpOmitIfEmpty, Object: widget, Field: "spec.rules"}))[widget].Content.Object
	if len(kube.SetValues(left, "spec.rules")) > 0 || len(kube.SetValues(left, "spec.inner.rules")) != 1 {
		t.Errorf("got %v", left)
	}
	if _, err := patched(t, c, edit.Edit{Op: edit.OpOmitIfEmpty, Object: widget, Field: "spec.size"}); err == nil || !strings.Contains(err.Error(), "would lose") {
		t.Errorf("a field with a value gives %v", err)
	}
}
