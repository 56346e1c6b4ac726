package probe

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func studied(t *testing.T, files ...string) (objects []trace.Object) {
	s := &scenario.Scenario{Name: "c", Origin: scenario.Users}
	s.Steps = []scenario.Step{scenario.Step{Chart: charttest.New(files...)}.As(trace.Install)}
	renderers := charttest.Renderers()
	must.Do(s.Render(t.Context(), renderers))
	must.Do(Study(t.Context(), s, renderers))
	for _, d := range s.Documents {
		objects = append(objects, d.Object)
	}
	return objects
}

const twoSecrets = `{{- if .Values.absent }}
apiVersion: v1
kind: Secret
metadata: {name: other}
{{- end }}
---
apiVersion: v1
kind: Secret
metadata: {name: db}
stringData: {password: {{ randAlphaNum 16 | quote }}, user: app}
`

func TestAnUnrelatedFileChangesNothingThatIsKnownOfAnObject(t *testing.T) {
	plain := studied(t, "templates/db.yaml", twoSecrets)
	if db := plain[0]; db.Line != 8 || len(db.Varying) != 1 || db.Varying["data.password"] != trace.RandomValue {
		t.Fatalf("got %+v", db)
	}
	for name, text := range map[string]string{
		"README.md":             "Try nslookup, or {{ lookup now .Release.IsInstall }}.",
		"templates/NOTES.txt":   `{{ lookup "v1" "Secret" "a" "b" }} {{ now }}`,
		"templates/_unused.tpl": `{{ define "unused" }}{{ lookup "v1" "Secret" "a" "b" }}{{ end }}`,
		"templates/notes.yaml":  `{{/* lookup */}}# lookup`,
	} {
		if diff := cmp.Diff(plain, studied(t, "templates/db.yaml", twoSecrets, name, text)); diff != "" {
			t.Errorf("with %s:\n%s", name, diff)
		}
	}
}

func TestOnlyWhatCouldMakeAnObjectIsTakenToMakeIt(t *testing.T) {
	user := fill(workload, "POD", ", volumes: [{name: a, persistentVolumeClaim: {claimName: web}}], initContainers: [{name: a, envFrom: [{secretRef: {name: web}}]}]")
	for resource, want := range map[string][]string{
		"kind: HTTPRoute, spec: {backend: web}":        {"PersistentVolumeClaim", "Secret"},
		"kind: Certificate, spec: {secretName: other}": {"PersistentVolumeClaim", "Secret"},
		"kind: Certificate, spec: {secretName: web}":   {"PersistentVolumeClaim"},
		"kind: ExternalSecret":                         {"PersistentVolumeClaim"},
	} {
		var lacking []string
		for _, object := range studied(t, "templates/t.yaml", user+"\n{apiVersion: example.com/v1, metadata: {name: web}, "+resource+"}") {
			for _, ref := range object.Unsupplied {
				lacking = append(lacking, ref.Kind)
			}
		}
		if slices.Sort(lacking); !slices.Equal(lacking, want) {
			t.Errorf("with %s, nothing makes %v", resource, lacking)
		}
	}
}
