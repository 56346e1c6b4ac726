package evidence

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/check"
)

func TestMinimize(t *testing.T) {
	dir := t.TempDir()
	must.Do((&chart.Chart{Files: []chart.File{
		{Name: "Chart.yaml", Data: []byte("apiVersion: v2\nname: big\nversion: 1.0.0\n")},
		{Name: "templates/many.yaml", Data: []byte("{{ range until 200 }}\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: c{{ . }}}, data: {k: private}}\n{{ end }}")},
		{Name: "templates/db.yaml", Data: []byte("{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {k: private{{ randAlpha 9 }}}}")},
	}}).WriteTo(dir))
	request := check.ChartRequest{Chart: dir, Release: "r", Namespace: "default", Installer: spec.ClusterAdmin, Steps: []string{"install"}, FailOn: "error"}
	renderers := charttest.Renderers()
	subject := must.Get(request.Load(t.Context(), renderers, func(string) {}))
	finding := results.Finding{Ref: trace.Ref{Kind: "Secret", Namespace: "default", Name: "db"}}
	text := func(s *check.Subject) string {
		out := t.TempDir()
		must.Do(s.Steps[0].Chart.WriteTo(out))
		all := ""
		for _, file := range must.Get(filepath.Glob(filepath.Join(out, "templates/*"))) {
			all += string(must.Get(os.ReadFile(file)))
		}
		return all
	}

	static := must.Get(Minimize(t.Context(), subject, Goal{Essential: finding.Ref, Holds: func(candidate *check.Subject) (bool, error) {
		has := func(name string) bool {
			return slices.ContainsFunc(candidate.Documents, func(d chart.Document) bool { return d.Name == name })
		}
		return has("db") && has("c17") && has("c150"), nil
	}}, renderers))
	if len(static.Documents) != 3 || strings.Contains(text(static), "private") {
		t.Errorf("got\n%s", text(static))
	}
	templated := must.Get(Minimize(t.Context(), subject, Goal{Essential: finding.Ref, Holds: func(candidate *check.Subject) (bool, error) {
		return strings.Contains(text(candidate), "randAlpha"), nil
	}}, renderers))
	if len(templated.Documents) != 1 {
		t.Errorf("got\n%s", text(templated))
	}
}
