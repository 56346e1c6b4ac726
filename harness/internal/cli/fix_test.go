package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
)

// twoFaults hides its second fault behind the first. Its values have a switch for the first, and annotations for the second.
const twoFaults = `{{- if .Values.checks.beforeUpgrade }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-verify
  annotations:
    helm.sh/hook: pre-upgrade
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: busybox:1.37
          command: ["true"]
          envFrom: [{configMapRef: {name: {{ .Values.settings | quote }}}}]
{{- end }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Values.settings | quote }}}
---
apiVersion: v1
kind: Secret
metadata:
  name: bundle
  {{- with .Values.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
stringData:
  text: {{ repeat 300000 .Values.letter }}
  token: {{ .Values.token }}
`

func TestFixWritesEachFormThatHoldsAndLeavesTheChartAlone(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	template := strings.ReplaceAll(twoFaults, "\n", "\r\n")
	u.writeChart("charts/c", template)
	u.write("charts/c/values.yaml", "checks: {beforeUpgrade: true}\nsettings: settings\nletter: x\nannotations: {}\n")
	u.git("init", "--quiet")
	flags := []string{"--engine", "argocd@2", "--steps", "install", "--set", "token=marked-token"}
	out := u.run(fault.ExitOK, append([]string{"fix", "charts/c", "--out", "out"}, flags...)...)
	expectText(t, out, "Advice that has a cost", "Set checks.beforeUpgrade to false", "That removes the error too-large-to-apply Secret/bundle")
	if written := must.Get(os.ReadDir(filepath.Join(u.dir, "out/fix"))); len(written) != 1 {
		t.Errorf("only the patch keeps the Job and gets past it: %v", written)
	}
	u.run(fault.ExitOK, append([]string{"fix", "charts/c", "--out", "out/second", "--set", "checks.beforeUpgrade=false"}, flags...)...)
	expectText(t, u.read("out/second/fix/values.yaml"), "annotations: argocd.argoproj.io/sync-options: ServerSideApply=true")
	expectText(t, u.read("out/second/fix/application.yaml"), "spec: syncPolicy: syncOptions: - ServerSideApply=true")
	if holders := filesWith(filepath.Join(u.dir, "out"), "marked-token"); len(holders) > 0 || u.read("charts/c/templates/t.yaml") != template {
		t.Errorf("the chart has changed, or the user's value is in %v", holders)
	}
	u.git("-C", "charts/c", "apply", "../../out/fix/chart.patch")
	if patched := u.read("charts/c/templates/t.yaml"); strings.Count(patched, "\n") != strings.Count(patched, "\r\n") {
		t.Errorf("the patch mixes line ends:\n%q", patched)
	}
	u.run(fault.ExitOK, append([]string{"check", "charts/c"}, flags...)...)
}

func TestFixRefusesWhatAnExistingReleaseWouldNotSurvive(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	u.writeChart("c", `apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
`)
	out := u.run(fault.ExitUnexpected, "fix", "c", "--engine", "helm@3", "--steps", "install,upgrade", "--out", "out")
	expectText(t, out, "Make PersistentVolumeClaim/data a plain object", "as an upgrade from the unfixed chart it gives the error step-fails", "No fix was proven")
	if _, err := os.Stat(filepath.Join(u.dir, "out/fix")); err == nil {
		t.Error("it wrote a fix")
	}
}

func TestAssumptionsThatNameNothingAreRefused(t *testing.T) {
	u := newUser(t)
	u.writeChart("c", "{apiVersion: batch/v1, kind: Job, metadata: {name: seed}}")
	for entry, want := range map[string]string{
		"{object: Job/sed, ends: failed}":                    "a.yaml:3: the chart renders no Job/sed; of that kind it has [Job/seed]",
		"{object: Job/seed}":                                 "a.yaml:3: give exactly one of",
		"{object: Job/seed, ends: badly}":                    "`ends` is failed or never",
		"{object: Job/seed, finalizedBy: ConfigMap/x}":       "`finalizedBy` names another workload",
		"{object: Deployment/x, readyAfter: Deployment/web}": "`readyAfter` names another Job or Pod",
	} {
		u.write("a.yaml", "formatVersion: 1\nassume:\n  - "+entry+"\n")
		expectText(t, u.run(fault.ExitBadInput, "check", "c", "--assume", "a.yaml"), want)
	}
}
