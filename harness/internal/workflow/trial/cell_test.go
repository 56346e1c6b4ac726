package trial_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial/trialtest"
)

const (
	settings = `{apiVersion: v1, kind: ConfigMap, metadata: {name: "{{ .Release.Name }}"}, data: {k: "{{ .Values.k }}"}}`
	// The hook of a first install is refused, and no other release of the cell has one.
	refusedHook = `
{{- if .Values.refused }}
---
{apiVersion: v1, kind: Secret, metadata: {name: bad, labels: {a: "no label!"}, annotations: {helm.sh/hook: pre-install}}}
{{- end }}`
	twoGroups = `{{- range list "a" "b" }}
---
{apiVersion: {{ . }}.example.com/v1, kind: Widget, metadata: {name: main}}
{{- end }}`
	widgets = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.GROUP},
  spec: {group: GROUP, scope: Namespaced, names: {kind: Widget, plural: widgets},
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`
)

func load(t *testing.T, name, steps string, files map[string]string) *scenario.Scenario {
	folder := fstest.MapFS{
		catalogue.FileName: {Data: []byte("formatVersion: 2\nclaim: A test's.\nsteps: " + steps)},
		"chart/Chart.yaml": {Data: []byte("{apiVersion: v2, name: c, version: 0.1.0}")},
	}
	for file, text := range files {
		folder["chart/"+file] = &fstest.MapFile{Data: []byte(text)}
	}
	return must.Get(catalogue.Load(t.Context(), folder, ".", name, charttest.Renderers()))
}

func story(cell trace.Cell) (lines []string) {
	for _, step := range cell.Steps {
		tries := slices.DeleteFunc(slices.Clone(step.Earlier), func(attempt trace.Attempt) bool { return attempt.Undo != "" })
		line := fmt.Sprintf("%s by %s, attempt %d %s", step.Label(), cell.Under(step).Line(), len(tries)+1, step.Outcome)
		var events []string
		for _, e := range step.Events {
			if e.ByEngine() && e.Kind != "CustomResourceDefinition" {
				events = append(events, fmt.Sprintf("; %s %s", cell.Namer().Event(e), e.Action))
			}
		}
		slices.Sort(events)
		lines = append(lines, line+strings.Join(slices.Compact(events), ""))
	}
	return lines
}

func TestACellHoldsSeveralReleasesEnginesAttemptsAndGroups(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a cluster")
	}
	mixed := load(t, "mixed", "[{op: install, set: [k=1]}, {op: install, name: other, set: [refused=true]}, {op: upgrade, set: [k=2]}]",
		map[string]string{"templates/t.yaml": settings + refusedHook})
	mixed.Steps[0].By = trace.Column{Tool: "argocd", Version: tools.Pins().Lines["argocd@2"]}
	mixed.Steps[1].Release.Name += "-other"
	mixed.Steps[1].Attempts = 2
	mixed.Steps[2].By = engines.NewestLine("argocd")
	must.Do(mixed.Render(t.Context(), charttest.Renderers()))
	groups := load(t, "groups", "[{op: install}]", map[string]string{
		"templates/t.yaml": twoGroups,
		"crds/a.yaml":      strings.ReplaceAll(widgets, "GROUP", "a.example.com"),
		"crds/b.yaml":      strings.ReplaceAll(widgets, "GROUP", "b.example.com"),
	})

	session := trialtest.Open(t, trial.Options{Engines: []string{"helm@4"}, Cluster: results.EmbeddedCluster})
	cells := must.Get(session.Run([]*scenario.Scenario{mixed, groups}, 1, 1)).Cells
	want := []string{
		"install by argocd@2, attempt 1 succeeded; ConfigMap/RELEASE created",
		"other by helm@4, attempt 2 failed; Secret/bad rejected",
		"upgrade by argocd@3, attempt 1 succeeded; ConfigMap/RELEASE updated",
		"install by helm@4, attempt 1 succeeded; Widget.a.example.com/main created; Widget.b.example.com/main created",
	}
	if diff := gocmp.Diff(want, slices.Concat(story(cells[0]), story(cells[1]))); diff != "" {
		t.Errorf("%s%s\n%s", cells[0].Problem, cells[1].Problem, diff)
	}
}
