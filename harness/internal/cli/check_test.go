package cli

import (
	"encoding/base64"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// ruleCharts maps each chart of testdata/rules to the flags that show its faults soonest. `fixed=true` applies the advised fixes.
var ruleCharts = map[string]string{
	"survives":            "--engine helm@3,argocd@2 --probes none",
	"probes":              "--engine helm@3,argocd@2",
	"losses":              "--engine helm@4 --steps install,upgrade --probes none --from " + ruleChart("losses/old"),
	"operator":            "--engine helm@3",
	"adopt":               "--engine argocd@2 --steps install,upgrade,adopt --probes none",
	"never-starts":        "--steps install",
	"used-before-created": "--engine helm@3 --steps install --timeout 6s",
	"unbound-claim":       "--engine argocd@2 --steps install",
	"hook-already-exists": "--engine helm@3 --steps install,upgrade",
	"too-large-to-apply":  "--engine argocd@2 --steps install",
	"retired-api":         "--steps install",
	"excluded-kind":       "--engine argocd@3 --steps install",
	"failure-ignored":     "--engine flux@1 --steps install",
	"step-fails":          "--engine helm@3 --steps install",
	"after-failure":       "--engine argocd@3,flux@1 --steps install --faults refuse --fault-budget 10m",
	"no-way-back":         "--engine helm@4 --steps install,upgrade",
	"remediation-deletes": "--engine helm@3+atomic --steps install",
	"step-hangs":          "--engine argocd@2 --steps install,uninstall",
}

func ruleChart(name string) string { return inCheckout("harness/internal/cli/testdata/rules", name) }

func wantedFindings(name string) []string {
	return slices.Sorted(slices.Values(strings.Split(strings.TrimSpace(string(must.Get(os.ReadFile(filepath.Join(ruleChart(name), "findings.txt"))))), "\n")))
}

func aboveInfo(findings []results.Finding) (lines []string) {
	for _, f := range findings {
		if f.Severity != results.Info {
			lines = append(lines, fmt.Sprintf("%s %s %s", f.Rule, f.Severity, f.Ref))
		}
	}
	slices.Sort(lines)
	return lines
}

func TestEveryRuleHasAChart(t *testing.T) {
	all := strings.Join(wantedFindings("lint"), "\n")
	for name := range ruleCharts {
		all += "\n" + strings.Join(wantedFindings(name), "\n")
	}
	for rule := range rulebook.OfCheck() {
		if rule != rulebook.HarmlessDifference {
			expectText(t, all, rule+" ")
		}
	}
	for rule := range rulebook.OfLint {
		expectText(t, all, rule+" ")
	}
}

func TestEachFindingOfLintGoesWithItsFix(t *testing.T) {
	u := newUser(t)
	for _, line := range wantedFindings("lint") {
		words := strings.Fields(line)
		expectText(t, u.run(fault.ExitUnexpected, "lint", ruleChart("lint")), words[1]+" "+words[0]+" "+words[2])
	}
	u.run(fault.ExitOK, "lint", ruleChart("lint"), "--set", "fixed=true", "--fail-on", "info")
}

func checkOfRuleChart(name string) []string {
	return append([]string{"check", ruleChart(name), "--out", "out", "--fail-on", "warning"}, strings.Fields(ruleCharts[name])...)
}

func expectRuleFindings(t *testing.T, name string, findings []results.Finding) {
	t.Helper()
	if got, want := aboveInfo(findings), wantedFindings(name); !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", name, got, want)
	}
	for _, f := range findings {
		if f.Severity != results.Info && (f.Template == "" || f.Fix == "" || (len(f.Proof) == 0 && !slices.Contains([]string{"retired-api", "excluded-kind", "after-failure"}, name))) {
			t.Errorf("%s: it lacks a template, a fix or proof: %+v", name, f)
		}
	}
}

func savedRuleRun(name string) string {
	return inCheckout("harness/internal/analysis/finding/testdata", "rule-"+name+".json")
}

func TestEachRuleChartsSavedRunShowsItsFindings(t *testing.T) {
	for name := range ruleCharts {
		saved := must.Get(results.Read(savedRuleRun(name)))
		trial.Judge(saved)
		expectRuleFindings(t, name, results.FindingsOf(saved))
	}
}

var save = flag.Bool("save", false, "rewrite the saved runs of the rules' charts")

// runRuleCharts shows that the saved runs are true.
func runRuleCharts(t *testing.T, names ...string) {
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newClusterUser(t, "argocd@3", "flux@1")
			t.Log(u.run(fault.ExitUnexpected, checkOfRuleChart(name)...))
			expectRuleFindings(t, name, u.findings("out"))
			if *save {
				must.Do(os.WriteFile(savedRuleRun(name), []byte(strings.ReplaceAll(u.read("out/results.json"), ruleChart("")+"/", "")), 0o644))
			}
		})
	}
}

func TestSomeRuleChartsShowTheirFindingsOnACluster(t *testing.T) {
	t.Parallel()
	runRuleCharts(t, "losses", "unbound-claim", "failure-ignored")
}

func TestNoSecretOrValueReachesAnyOutputButTheEvidencesScenario(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	u.write("c/Chart.yaml", "apiVersion: v2\nname: c\nversion: 0.1.0\n")
	u.write("c/templates/NOTES.txt", "{{ .Values.password }}")
	// The API server quotes a bad label in its refusal, and both engines repeat that.
	u.write("c/templates/t.yaml", `apiVersion: v1
kind: Secret
metadata: {name: db, annotations: {helm.sh/hook: pre-install}}
stringData: {literal: marked-literal, password: {{ .Values.password | quote }}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: bad, labels: {a: {{ .Values.password | quote }}, b: {{ .Values.note | quote }}}}
`)
	u.write("values.yaml", "password: marked password!\nnote: marked note!\n")
	out := u.run(fault.ExitUnexpected, "check", "c", "-f", "values.yaml", "--out", "out/check")
	expectText(t, out, "error step-fails ConfigMap/bad", "[redacted]")
	evidence := u.run(fault.ExitOK, "evidence", "out/check", "--project", "argocd", "--engine", "helm@3", "--cluster", "embedded", "--repeat", "1", "--out", "out/evidence")
	expectText(t, evidence, "holds the chart's own text")
	u.write("out/terminal", out+evidence)

	for _, marked := range []string{"marked-literal", "marked password!", "marked note!"} {
		holders := slices.Concat(filesWith(filepath.Join(u.dir, "out"), marked), filesWith(filepath.Join(u.dir, "out"), base64.StdEncoding.EncodeToString([]byte(marked))))
		if len(holders) != 1 || !strings.Contains(holders[0], "evidence/scenario/") {
			t.Errorf("%q is in %v", marked, holders)
		}
	}
}

func TestCheckWithSetupOtherNamespacesWebhooksAndAFailingJob(t *testing.T) {
	t.Parallel()
	u, chart := newClusterUser(t), inCheckout("harness/internal/cli/testdata/operator")
	args := []string{"check", chart, "--setup", filepath.Join(chart, "setup.yaml"), "--namespace", "ops", "--release", "op", "--out", "out", "--probes", "none"}
	expectText(t, u.run(fault.ExitOK, append(args, "--fail-on", "warning")...), "0 errors, 0 warnings",
		"Job/make-certificate", "Secret/op-tls: not in the chart, and assumed to be made by Job/make-certificate", "webhooks were never called", "every Certificate: assumed to be healthy")
	u.write("accept.yaml", "formatVersion: 1\naccept:\n  - {rule: step-fails, reason: meant}\n  - {rule: suspended, reason: stale}\n")
	expectText(t, u.run(fault.ExitOK, append(args, "--fail-job", "make-certificate", "--engine", "helm@3", "--accept", "accept.yaml", "-v")...),
		"Job/make-certificate fails. That is as --fail-job asked", "each failure was dated back", "The acceptance of suspended matched no finding",
		"1 accepted. Not run: the upgrade and uninstall under Helm")
}

func TestCheckFindsAClaimThatAnUpgradeDeletes(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	const claim = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}}`
	for name, template := range map[string]string{"old": claim, "new": "", "install-only": "{{ if .Release.IsInstall }}" + claim + "{{ end }}"} {
		u.write(name+"/Chart.yaml", "apiVersion: v2\nname: c\nversion: 0.1.0\n")
		u.write(name+"/templates/claim.yaml", template)
		u.write(name+"/templates/settings.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}")
	}
	args := []string{"check", "--engine", "helm@3", "--steps", "install,upgrade"}
	expectText(t, u.run(fault.ExitUnexpected, append(args, "new", "--from", "old")...), "error state-deleted PersistentVolumeClaim/data", "The new chart no longer renders")
	expectText(t, u.run(fault.ExitUnexpected, append(args, "install-only")...), "error state-deleted PersistentVolumeClaim/data", "only for a first install")
}
