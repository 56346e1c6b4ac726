package valuesearch

import (
	"slices"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// The values have misleading names, and `word` is in no values file.
const (
	values   = "password: ''\ntheirs: ''\ndisk: ''\nown: {}\nshared: {}\n"
	template = `{{- if not .Values.theirs }}
apiVersion: v1
kind: Secret
metadata:
  name: db
  labels: {hint: "x{{ .Values.password }}"}
  annotations: {{ merge (dict) .Values.own .Values.shared | toJson }}
stringData: {key: {{ .Values.word | default (randAlphaNum 8) | quote }}}
{{- end }}
---
apiVersion: v1
kind: Pod
metadata:
  name: app
  annotations: {{ toJson .Values.shared }}
spec:
  containers: [{name: main, envFrom: [{secretRef: {name: {{ .Values.theirs | default "db" }}}}]}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: {{ .Values.disk | default "data" }}}}]
`
)

var secret, pod = trace.Ref{Kind: "Secret", Namespace: "default", Name: "db"}, trace.Ref{Kind: "Pod", Namespace: "default", Name: "app"}

func newSearch(t *testing.T) Search {
	c := charttest.New("values.yaml", values, "templates/t.yaml", template)
	render := func(settings []chart.Setting) ([]chart.Document, error) { return charttest.Render(t, c, settings...) }
	return New(c, chart.Values{}, must.Get(render(nil)), render)
}

func TestAValueIsNamedForWhatItDoes(t *testing.T) {
	search := newSearch(t)
	for want, e := range map[string]edit.Edit{
		"set word to what the release has now, or name a Secret of your own in theirs": {Object: secret, Field: "data.key"},
		"set disk to old": {Object: pod, Value: "old"},
	} {
		if got := search.Supply([]edit.Edit{e}); !strings.Contains(got, want) {
			t.Errorf("%q is not in %q", want, got)
		}
	}
}

func TestAValueMakesNoHookOfAnotherObject(t *testing.T) {
	search, hook := newSearch(t), map[string]string{trace.HelmHook: "pre-install"}
	if settings := must.Get(search.Express([]edit.Edit{edit.Annotate(secret, hook)})); settings[0].Path[0] != "own" {
		t.Errorf("got %v", settings)
	}
	if settings, err := search.Express([]edit.Edit{edit.Annotate(pod, hook)}); err == nil {
		t.Errorf("got %v", settings)
	}
}

func TestASubchartsObjectIsSearchedForOnlyAmongItsOwnValues(t *testing.T) {
	c := charttest.New(
		"values.yaml", "annotations: {}\n",
		"charts/sub/Chart.yaml", "{apiVersion: v2, name: sub, version: 1.0.0}",
		"charts/sub/values.yaml", "annotations: {}\n",
		"charts/sub/templates/t.yaml", "{apiVersion: v1, kind: Secret, metadata: {name: db, annotations: {{ toJson .Values.annotations }} }}")
	var tried []string
	render := func(settings []chart.Setting) ([]chart.Document, error) {
		for _, setting := range settings {
			tried = append(tried, setting.Path[0])
		}
		return charttest.Render(t, c, settings...)
	}
	search := New(c, chart.Values{}, must.Get(render(nil)), render)
	settings := must.Get(search.Express([]edit.Edit{edit.Annotate(secret, map[string]string{trace.HelmHook: "pre-install"})}))
	if search.IsFree(settings); !slices.Equal(tried, []string{"sub"}) {
		t.Errorf("it rendered with values below %v", tried)
	}
}
