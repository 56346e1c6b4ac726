package probe

import (
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

const (
	workload = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {version: "{{ .Chart.Version }}"}}
spec:
  selector: {matchLabels: {app: web SELECTOR}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: main, image: "shop:{{ .Chart.AppVersion }}"}] POD}
---`
	job = `
apiVersion: batch/v1
kind: Job
metadata: {name: NAME, annotations: {HOOK}}
spec: {template: {spec: {containers: [{name: main, image: "IMAGE"}]}} SPEC}
---`
	service = `
{apiVersion: v1, kind: Service, metadata: {name: shop}, spec: {selector: {app: web} SPEC}}
---`
	client = `
apiVersion: batch/v1
kind: Job
metadata: {name: init, annotations: {helm.sh/hook: post-install}}
spec: {template: {spec: {containers: [{name: main, image: "shop:{{ .Chart.AppVersion }}", args: [--host=shop.default]}]}}}`
)

func fill(template string, pairs ...string) string {
	defaults := []string{"SELECTOR", "", "POD", "", "NAME", "job", "HOOK", "", "IMAGE", "tool", "SPEC", ""}
	return strings.NewReplacer(append(pairs, defaults...)...).Replace(template)
}

func TestOnlyWhatTheChartGivesAReasonForIsProbed(t *testing.T) {
	const afterInstall = "helm.sh/hook: post-install"
	web := fill(workload)
	for _, test := range []struct{ name, template, want string }{
		{"the version is only in labels and Pods", web, ""},
		{"the version is in a selector", fill(workload, "SELECTOR", `, v: "{{ .Chart.Version }}"`), "raised version"},
		{"the version is in a plain Job", fill(job, "IMAGE", "{{ .Chart.AppVersion }}"), "raised version"},
		{"a plain Job has a TTL", fill(job, "SPEC", ", ttlSecondsAfterFinished: 60"), "time passing"},
		{"a hook has a TTL", fill(job, "HOOK", afterInstall, "SPEC", ", ttlSecondsAfterFinished: 60"), ""},
		{"a name holds the day", fill(job, "NAME", `"j-{{ now | date "20060102" }}"`), "time passing"},
		{"a Job runs the workload's image", web + fill(job, "HOOK", afterInstall, "IMAGE", "shop:{{ .Chart.AppVersion }}"), "waits for a Job"},
		{"the Job calls that workload", web + fill(service) + fill(client), ""},
		{"before it is ready", web + fill(service, "SPEC", ", publishNotReadyAddresses: true") + fill(client), "waits for a Job"},
		{"only an upgrade runs it", web + fill(job, "HOOK", "helm.sh/hook: post-upgrade", "IMAGE", "shop:{{ .Chart.AppVersion }}"), ""},
		{"an init container may wait", fill(workload, "POD", ", initContainers: [{name: a, command: [/a]}]") + fill(job, "HOOK", afterInstall), "waits for a Job"},
		{"an init container copies files", fill(workload, "POD", ", initContainers: [{name: a, command: [cp, a, b]}]") + fill(job, "HOOK", afterInstall), ""},
		{"a resource of someone else's operator", web + "\n{apiVersion: example.com/v1, kind: Monitor, metadata: {name: m}}", ""},
	} {
		c := &chart.Chart{Files: []chart.File{
			{Name: "Chart.yaml", Data: []byte("apiVersion: v2\nname: c\nversion: 1.0.0\nappVersion: v2.09\n")},
			{Name: "templates/t.yaml", Data: []byte(test.template)},
		}}
		s := &scenario.Scenario{Name: "c", Origin: scenario.Users}
		cell := trace.Cell{Column: trace.ParseColumn("argocd@2.14.21")}
		for _, op := range []trace.Op{trace.Install, trace.Upgrade, trace.Uninstall} {
			s.Steps = append(s.Steps, scenario.Step{Chart: c, Release: scenario.Release{Name: "r", Namespace: "default"}}.As(op))
			cell.Steps = append(cell.Steps, trace.Step{Op: op, Outcome: trace.Succeeded})
		}
		renderers := charttest.Renderers()
		must.Do(s.Render(t.Context(), renderers))
		must.Do(Study(t.Context(), s, renderers))
		var got []string
		for _, p := range must.Get(Plan(t.Context(), s, &results.Run{Conditions: results.Conditions{Cluster: results.Cluster{Type: results.EmbeddedCluster}}, Cells: []trace.Cell{cell}}, nil, renderers)) {
			got = append(got, strings.TrimPrefix(p.Name, "c, "))
		}
		if strings.Join(got, "; ") != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestRaise(t *testing.T) {
	for version, want := range map[string]string{"1.0.9": "1.0.10", "v2.09": "v2.10", "1.2.3-rc1": "1.2.3-rc2", "8-alpine": "9-alpine", "latest": "latest"} {
		if got := raise(version); got != want {
			t.Errorf("%s: got %s, want %s", version, got, want)
		}
	}
}
