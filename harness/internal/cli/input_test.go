package cli

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
)

func TestBadInputExits2BeforeAnythingStarts(t *testing.T) {
	u := newUser(t)
	u.write("c/Chart.yaml", "apiVersion: v2\nname: c\nversion: 0.1.0\n")
	u.write("c/templates/t.yaml", `{{ if .Values.p }}{{ fail (print "bad " .Values.p) }}{{ end }}`)
	u.write("s/scenario.yaml", "formatVersion: 1\nclaim: x\nsteps:\n  - op: instal\n")
	u.write("accept.yaml", "formatVersion: 1\naccept:\n  - rule: left-behind\n")
	u.write("later/results.json", `{"schemaVersion": 2}`)
	u.write("cut/results.json", "{\n\"schemaVersion\": 1,")
	for args, want := range map[string]string{
		"run nosuch": "no such scenario", "run ./s": "s/scenario.yaml:4: unknown op", "run --tag nosuch": "no scenario has the tag",
		"run --engine flux@2": "write all, a line", "run --engine helm@2.17.0": "from version 3 on", "run --engine argocd@1.8.0": "and 1.6.2", "run --engine helm=./nosuch": "not a program",
		"run --cluster k3d": "auto, kind or embedded", "run --shard 3/2": "--shard is I/N", "run --jobs 0": "at least 1", "run --timeout 1ms": "at least 2s",
		"run --kubernetes 1.34": "exact version", "run --update --repeat 4": "--repeat 5", "run --update hook-succeeded-scope": "inside the binary",
		"run --shuffle x": "--shuffle", "run --nosuch": "unknown flag", "nosuch": "unknown command", "check": "name a chart, or files or folders of releases", "check ./nosuch": "no such folder",
		"lint c --set p=marked-value": "execution error at (c/templates/t.yaml:1:21): bad [redacted]", "lint c -f nosuch.yaml": "nosuch.yaml",
		"check c --steps upgrade": "must start with install", "check c --fail-job x": "no such Job", "check c --out c/out": "inside the chart's folder",
		"check c --steps install,rollback": "rollback cannot come after install", `lint c --set-json db={"p":"marked"`: "db=...", "lint c --sarif later": "cannot write",
		"check c --fail-on fatal": "--fail-on is", "check c --release Bad_Name": "--release", "lint c --accept accept.yaml": "accept.yaml:3: give a `reason`",
		"report later": "reads schemaVersion 1, not 2", "report cut": "cut/results.json:2: not JSON", "evidence hook-succeeded-scope --out c": "is not empty",
		"bisect hook-succeeded-scope --engine helm --from 3.19.0 --to 3.18.6": "older version", "bisect hook-succeeded-scope": "required flag",
	} {
		expectText(t, u.run(fault.ExitBadInput, strings.Fields(args)...), want)
	}
	if left := must.Get(os.ReadDir(u.temp)); len(left) > 0 {
		t.Errorf("something started: %v", left)
	}
}

func TestKindNeverFallsBack(t *testing.T) {
	u := newUser(t)
	t.Setenv("PATH", t.TempDir())
	expectText(t, u.run(fault.ExitInconclusive, "run", "hook-succeeded-scope", "--cluster", "kind"), "kind cannot run: docker is not installed and podman is not installed")
	expectText(t, u.run(fault.ExitInconclusive, "doctor"), "MISSING git: not on PATH")
}

func TestEveryCommandHasAnExampleAndCompletes(t *testing.T) {
	for _, command := range new(app).root().Commands() {
		if !command.Hidden && !strings.Contains(command.Example, "hookdiff "+command.Name()) {
			t.Errorf("%s has no example", command.Name())
		}
	}
	expectText(t, newUser(t).run(fault.ExitOK, "__complete", "run", ""), "hook-succeeded-scope")
}

func TestLintThresholdAcceptanceAndSARIF(t *testing.T) {
	u, chart := newUser(t), inCheckout("scenarios/unknown-delete-policy/chart")
	expectText(t, u.run(fault.ExitUnexpected, "lint", chart), "error unknown-delete-policy Secret/keep-never", `"never" is undocumented`, "error keep-on-hook Secret/keep-default")
	u.run(fault.ExitOK, "lint", chart, "--fail-on", "never")
	u.write("accept.yaml", "\ufeffformatVersion: 1\r\naccept:\r\n- {rule: keep-on-hook, reason: known}\r\n- {rule: unknown-delete-policy, object: Secret/keep-*, reason: Helm only}\r\n")
	expectText(t, u.run(fault.ExitOK, "lint", chart, "--accept", "accept.yaml"), "2 accepted")

	u.write("accept.yaml", "formatVersion: 1\naccept: [{rule: keep-on-hook, reason: known}]\n")
	u.run(fault.ExitUnexpected, "lint", chart, "--accept", "accept.yaml", "--sarif", "lint.sarif")
	var log struct {
		Version string
		Runs    []struct {
			AutomationDetails struct{ ID string }
			Results           []struct{ RuleID, Level string }
		}
	}
	must.Do(json.Unmarshal([]byte(u.read("lint.sarif")), &log))
	if found := log.Runs[0].Results; log.Version != "2.1.0" || len(found) != 1 || found[0].Level != "error" || found[0].RuleID != "unknown-delete-policy" {
		t.Errorf("got %+v", log)
	}
	expectText(t, log.Runs[0].AutomationDetails.ID, "hookdiff/lint/", "scenarios/unknown-delete-policy/chart/")
}

func TestAFileOfTheUsersIsNeverReplaced(t *testing.T) {
	for _, name := range []string{"results.json", "report.html", "summary.md", "junit.xml", "results.sarif"} {
		u := newUser(t)
		u.writeChart("c", configMap)
		u.write("out/"+name, `{"schemaVersion": 1, "by": "another tool"}`)
		expectText(t, u.run(fault.ExitBadInput, "check", "c", "--out", "out"), "out/"+name+" is there already, and hookdiff did not write it")
		expectText(t, u.run(fault.ExitBadInput, "lint", "c", "--sarif", "out/"+name), "hookdiff did not write it")
		expectText(t, u.read("out/"+name), "another tool")
	}
}

func TestAChartsTextIsNoWorkflowCommand(t *testing.T) {
	u := newUser(t)
	u.writeChart("fails", `{{ fail "one\n::error::two\r::error::three ##[error]four" }}`)
	u.writeChart("warns", `{apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {helm.sh/hook: "`+strings.Repeat("::error::x ##[error]x ", 30)+`"}}}`)
	u.write("s/scenario.yaml", "formatVersion: 1\nclaim: '##[error]claimed'\ngroup: '::error::grouped'\nsteps: [{op: install}]\n")
	u.writeChart("s/chart", configMap)
	for _, out := range []string{
		u.run(fault.ExitBadInput, "lint", "fails"), u.run(fault.ExitUnexpected, "lint", "warns"),
		u.run(fault.ExitOK, "list", "./s"), u.run(fault.ExitOK, "list", "./s", "--json"),
	} {
		if !strings.Contains(out, "[error]") || regexp.MustCompile(`(?m)^\s*::|##\[|\r`).MatchString(out) {
			t.Errorf("a runner would read a command in:\n%s", out)
		}
	}
}
