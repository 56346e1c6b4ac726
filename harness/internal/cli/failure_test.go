package cli

import (
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
)

const installHook = `{apiVersion: v1, kind: ConfigMap, metadata: {name: app}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: setup, annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded}},
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: setup}]}}}}`

func TestAHookThatFailsOnceIsInTheWayOfTheNextAttempt(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	u.writeChart("chart", installHook)
	args := []string{"check", "chart", "--engine", "helm@3", "--steps", "install"}
	expectText(t, u.run(fault.ExitOK, args...), "warning hook-already-exists Job/setup", "If Job/setup fails once in the install, a user runs the uninstall, and it is tried again")
	expectText(t, u.run(fault.ExitUnexpected, append(args, "--probes", "none", "--faults", "crash", "--fault-budget", "1ns")...),
		"error hook-already-exists Job/setup", "If the engine is killed after Job/setup is created", "Failures were tried at 1 of 6 points")
}

func TestHelmTakesAReleaseOverFromArgoCD(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	u.writeChart("chart", configMap)
	args := []string{"check", "chart", "--engine", "helm@4", "--probes", "none", "--out", "out", "--from-engine"}
	expectText(t, u.run(fault.ExitBadInput, append(args, "helm=./evil")...), "write one line")
	expectText(t, u.run(fault.ExitBadInput, append(args, "argocd@2", "--steps", "install")...), "begin with install,upgrade")
	u.run(fault.ExitOK, append(args, "argocd@2")...)
	steps := u.results("out").Cells[0].Steps
	if steps[0].By == nil || steps[0].By.Tool != "argocd" || steps[1].By != nil || len(steps[2].Events) == 0 {
		t.Errorf("got %+v", steps)
	}
}

func TestAFaultThatDoesNotFireIsInconclusive(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	u.writeChart("case/chart", installHook)
	u.write("case/scenario.yaml", "formatVersion: 2\nclaim: None.\nsteps: [{op: install, fault: {kind: drop, at: ConfigMap/app is deleted}}]")
	expectText(t, u.run(fault.ExitInconclusive, "run", "./case", "--engine", "helm@4", "--cluster", "embedded"), "the fault did not fire")
}

func TestRunPutsFailuresIntoAScenario(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	u.writeChart("case/chart", installHook)
	u.write("case/scenario.yaml", "formatVersion: 2\nclaim: None.\nsteps: [{op: install}]")
	out := u.run(fault.ExitUnexpected, "run", "./case", "--engine", "helm@3", "--cluster", "embedded", "--faults", "drop", "--out", "out")
	expectText(t, out, "1 as expected", "error hook-already-exists Job/setup", "If the answer is lost when Job/setup is created", "Failures were tried at 3 of 3 points")
	expectText(t, u.read("out/faults/results.json"), "\"fired\":true")
}
