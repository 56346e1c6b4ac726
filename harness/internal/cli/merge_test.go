package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// store is a chart whose values say what it has and what it needs.
const store = `{{- range .Values.claims }}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: {{ . }}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}}
{{- end }}
{{- range .Values.makes }}
---
{apiVersion: v1, kind: Secret, metadata: {name: {{ . }}}}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ .Release.Name }}}
spec:
  selector: {matchLabels: {app: {{ .Release.Name }}}}
  template:
    metadata: {labels: {app: {{ .Release.Name }}}, annotations: {size: "{{ .Values.size }}"}}
    spec:
      volumes: [{{ range .Values.claims }}{name: {{ . }}, persistentVolumeClaim: {claimName: {{ . }}}}, {{ end }}]
      containers: [{name: main, image: app, envFrom: [{{ range .Values.needs }}{secretRef: {name: {{ . }}}}, {{ end }}]}]
`

// newFluxTeam has a Kustomization that prunes apps/, where each release has a file and a namespace of the name before its dash.
func newFluxTeam(u *user) *user {
	u.writeChart("charts/store", store)
	u.write("cluster/apps.yaml", `{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: flux-system},
  spec: {path: apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}`)
	u.git("init", "--quiet")
	return u
}

func (u *user) release(name, spec string) {
	namespace, _, _ := strings.Cut(name, "-")
	u.write("apps/"+name+".yaml", fmt.Sprintf("apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: %s, namespace: %s}\nspec:\n"+
		"  interval: 1h\n  chart: {spec: {chart: charts/store, sourceRef: {kind: GitRepository, name: flux-system}}}\n  %s\n", name, namespace, spec))
}

func (u *user) commit() {
	u.git("add", ".")
	u.git("commit", "--quiet", "--message", "merged")
}

func TestAMergeIsRunAsTheToolWouldRunIt(t *testing.T) {
	t.Parallel()
	u := newFluxTeam(newClusterUser(t, "flux@1"))
	u.release("same", "values: {claims: [data]}")
	u.release("removed", "values: {claims: [data]}")
	u.release("renamed", "values: {claims: [data]}")
	u.release("lines", "values:\n    size: 1\n    other: 1\n    claims: [data]")
	u.release("outside", "values: {needs: [made-by-hand], size: 1}")
	u.release("unfed", "values: {needs: [token]}")
	u.write("apps/secrets/kustomization.yaml", "resources: [token.yaml]")
	u.write("apps/secrets/token.yaml", "{apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: token, namespace: unfed}}")
	u.release("typo", "values: {}")
	u.write("apps/maker.yaml", `{apiVersion: v1, kind: Pod, metadata: {name: maker, namespace: typo}, spec: {serviceAccountName: maker, containers: [{name: main, image: app}]}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: maker, namespace: typo},
  roleRef: {kind: Role, name: maker}, subjects: [{kind: ServiceAccount, name: maker, namespace: typo}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: maker, namespace: typo}, rules: [{apiGroups: [""], resources: [secrets], verbs: [create]}]}`)
	u.release("moved-from", "values: {claims: [data]}")
	u.release("moved-to", "values: {}")
	u.release("order-app", "values: {}")
	u.release("order-db", "dependsOn: [{name: order-app}]")
	u.commit()

	must.Do(os.Remove(filepath.Join(u.dir, "apps/removed.yaml")))
	must.Do(os.RemoveAll(filepath.Join(u.dir, "apps/secrets")))
	u.release("renamed", "releaseName: other\n  values: {claims: [data]}")
	u.release("lines", "values:\n    size: 2\n    other: 1\n    claims: []")
	u.release("outside", "values: {needs: [made-by-hand], size: 2}")
	u.release("typo", "values: {needs: [tokn]}")
	u.release("moved-from", "values: {}")
	u.release("moved-to", "dependsOn: [{name: moved-from}]\n  values: {claims: [data]}")
	u.release("order-app", "values: {needs: [password]}")
	u.release("order-db", "dependsOn: [{name: order-app}]\n  values: {makes: [password]}")
	u.release("tenant", "serviceAccountName: deployer\n  values: {}")
	u.write("apps/rights.yaml", `{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: deployer, namespace: tenant},
  roleRef: {kind: Role, name: records}, subjects: [{kind: ServiceAccount, name: deployer, namespace: tenant}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: records, namespace: tenant},
  rules: [{apiGroups: [""], resources: [secrets], verbs: ["*"]}, {apiGroups: [apps], resources: [deployments], verbs: [get]}]}`)
	out := u.run(fault.ExitUnexpected, "check", ".", "--changed-since", "HEAD", "--engine", "flux@1", "--steps", "install,upgrade", "--probes", "none", "--out", "hookdiff-out")

	var got []string
	for _, f := range u.findings("hookdiff-out") {
		if f.Severity != results.Info {
			got = append(got, fmt.Sprint(f.Release, ": ", f.Severity, " ", f.Guarantee, " ", f.Ref))
		}
	}
	slices.Sort(got)
	want := []string{
		"lines: error keeps-data PersistentVolumeClaim/data",
		"moved-from: error keeps-data PersistentVolumeClaim/data",
		"moved-to: error keeps-data PersistentVolumeClaim/data",
		"order-app: error has-what-it-needs Secret/password",
		"removed (removed): error keeps-data PersistentVolumeClaim/data",
		"renamed: error keeps-data PersistentVolumeClaim/data",
		"tenant: error ends Deployment/tenant",
		"typo: warning has-what-it-needs Secret/tokn",
		"unfed: error has-what-it-needs Secret/token",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s\n%s", diff, out)
	}
	expectText(t, out, "11 releases changed since HEAD and 1 did not (3 passed, 8 failed)", "changed: apps/lines.yaml:10 advice", "changed: apps/order-app.yaml:7 advice")
	expectText(t, u.read("hookdiff-out/summary.md"), "### `lines`: FAIL, changed - **Loses data in** `PersistentVolumeClaim/data` - Changes `Deployment/lines`",
		"serviceaccount:tenant:deployer", "Secret/made-by-hand was assumed to be in the cluster")
}

func TestAnApplicationAdoptsAReleaseOfAnotherName(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	u.writeChart("charts/store", store)
	u.write("app.yaml", `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: prod-shop}, spec: {project: default,
  destination: {namespace: web}, source: {repoURL: "https://git.example.com/own", path: charts/store}}}`)
	args := []string{"check", "app.yaml", "--source", "https://git.example.com/own=.", "--engine", "argocd@3", "--release", "shop", "--probes", "none"}
	expectText(t, u.run(fault.ExitBadInput, args...), "With --steps install,adopt")
	expectText(t, u.run(fault.ExitUnexpected, append(args, "--steps", "install,adopt", "--fail-on", "warning")...), "orphaned Deployment/shop")
}

func TestAChartMayHoldAnObjectOfTheEnginesOwnKinds(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	u.writeChart("chart", `{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: team}, spec: {}}`)
	u.run(fault.ExitOK, "check", "chart", "--engine", "argocd@3", "--steps", "install", "--probes", "none", "--out", "hookdiff-out")
	events := u.results("hookdiff-out").Cells[0].Steps[0].Events
	if !slices.ContainsFunc(events, func(e trace.Event) bool { return e.Name == "team" && e.Action == trace.Created }) {
		t.Errorf("got %+v", events)
	}
}
