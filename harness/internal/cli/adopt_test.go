package cli

import (
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
)

// seeksArgoCD looks for hookdiff's namespaces under Helm, where it has the rights of the cluster's admin, and fails if it could write to one of Argo CD.
const seeksArgoCD = `{{- $seen := 0 }}
{{- range (lookup "v1" "Namespace" "" "").items }}
{{- $seen = add1 $seen }}
{{- if and (hasPrefix "hookdiff-system-" .metadata.name) (eq .status.phase "Active") }}
{{ fail "a namespace of Argo CD can be written to" }}
{{- end }}
{{- end }}
{{- if $seen }}
{apiVersion: v1, kind: ConfigMap, metadata: {name: looked}}
{{- end }}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: app}}
`

func TestAChartUnderHelmFindsNoNamespaceOfTheArgoCDThatAdoptsIt(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	// The second chart runs after an Argo CD has been at work on the cluster.
	for _, name := range []string{"first", "second"} {
		u.write("charts/"+name+"/Chart.yaml", "apiVersion: v2\nversion: 0.1.0\nname: "+name)
		u.write("charts/"+name+"/templates/t.yaml", seeksArgoCD)
	}
	out := u.run(fault.ExitOK, "check", "charts", "--engine", "argocd@2", "--steps", "install,adopt", "--probes", "none")
	// That shows that the chart could list the namespaces.
	expectText(t, out, "2 releases (2 passed)", "orphaned ConfigMap/looked")
}
