package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
)

func TestTheNightlyReportTakesOneArtifactOrMany(t *testing.T) {
	saved := string(must.Get(os.ReadFile(inCheckout("harness/internal/model/results/testdata/be369dd/run.json"))))
	for _, c := range []struct {
		files []string
		exit  int
		want  string
	}{
		{[]string{"runs/results.json"}, fault.ExitInconclusive, "only 1 of 2 runs left results"},
		{[]string{"runs/a/results.json", "runs/b/results.json"}, fault.ExitOK, "PASS"},
		{nil, fault.ExitInconclusive, "no job left results"},
	} {
		u := newUser(t)
		for _, file := range c.files {
			u.write(file, saved)
		}
		must.Do(os.Mkdir(filepath.Join(u.dir, "bin"), 0o755))
		must.Do(os.Symlink(must.Get(os.Executable()), filepath.Join(u.dir, "bin/hookdiff")))
		script := exec.Command(inCheckout("scripts/nightly-report"))
		script.Dir, script.Env = u.dir, append(u.command().Env, "RUNS=2", "OUT=out")
		if out, _ := script.CombinedOutput(); script.ProcessState.ExitCode() != c.exit {
			t.Errorf("%v: exit %d\n%s", c.files, script.ProcessState.ExitCode(), out)
		}
		expectText(t, u.read("out/summary.md"), c.want)
	}
}

func TestTheActionPassesEachInputAsText(t *testing.T) {
	u := newUser(t)
	must.Do(os.CopyFS(filepath.Join(u.dir, "scripts"), os.DirFS(inCheckout("scripts"))))
	u.write("bin/hookdiff", "#!/bin/sh\nprintf '[%s]' \"$@\"\nexit 2\n")
	must.Do(os.Chmod(filepath.Join(u.dir, "bin/hookdiff"), 0o755))
	u.write("hookdiff-out/summary.md", "an earlier run's")
	for want, inputs := range map[string][]string{
		"[check][--out][hookdiff-out][--]": nil,
		"[compare][--out][hookdiff-out][--budget=1m][--cluster=embedded][--][helm@4][helm=a b]": {"COMPARE=helm@4\nhelm=a b\n", "BUDGET=1m"},
		"[check][--out][hookdiff-out][--values=a b.yaml][--values=$(x)][--][-c]":                {"CHART=-c", "VALUES=a b.yaml\r\n\n$(x)\n"},
		"[check][--out][hookdiff-out][--changed-since=main][--source=u=d][--][apps][*]":         {"PATHS=apps\n*", "SOURCE=u=d", "CHANGED_SINCE=main"},
	} {
		script := exec.Command(filepath.Join(u.dir, "scripts/check-action"))
		script.Dir = u.dir
		script.Env = slices.Concat(u.command().Env, inputs, []string{"GITHUB_STEP_SUMMARY=page"})
		out, _ := script.Output()
		if string(out) != want || script.ProcessState.ExitCode() != fault.ExitBadInput {
			t.Errorf("got %s and exit %d, want %s", out, script.ProcessState.ExitCode(), want)
		}
	}
	if _, err := os.Stat(filepath.Join(u.dir, "page")); err == nil {
		t.Error("an earlier run's summary was published")
	}
}

func TestGoTestRunsOnlyTheCellsThatItsFlagsSelect(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	program := filepath.Join(u.dir, "e2e.test")
	if out, err := exec.Command("go", "test", "-c", "-vet=off", "-o", program, inCheckout("e2e")).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for flags, want := range map[string][]string{
		"-test.run TestScenarios/unknown-delete-policy$":  {"unknown-delete-policy"},
		"-feature letter-case -skip-features policy":      {"event-letter-case"},
		"-labels group=parsing -skip-labels tag=founding": {"event-letter-case", "policy-letter-case"},
		"-feature nothing": nil,
	} {
		command := exec.Command(program, append(strings.Fields(flags), "-test.v")...)
		command.Dir = u.dir
		command.Env = append(u.command().Env, "CLUSTER=embedded", "ENGINE=helm@3", "SCENARIO=unknown-delete-policy,event-letter-case,policy-letter-case")
		out, err := command.CombinedOutput()
		var ran []string
		for _, match := range regexp.MustCompile(`(?m)^\[\d+/\d+\] (\S+)`).FindAllStringSubmatch(string(out), -1) {
			ran = append(ran, match[1])
		}
		slices.Sort(ran)
		if !slices.Equal(ran, want) || (err == nil) != (want != nil) {
			t.Errorf("%s ran %v, %v:\n%s", flags, ran, err, out)
		}
		for _, name := range want {
			expectText(t, string(out), "--- PASS: TestScenarios/"+name+"/install", "--- PASS: TestScenarios/"+name+"/matrix")
		}
	}
}

func TestTheActionUpdatesOnlyItsOwnComment(t *testing.T) {
	u := newUser(t)
	// This gh keeps the last comment as the bot's, behind a copy that a stranger has made.
	u.write("bin/gh", `#!/bin/sh
if [ "$2" = --paginate ]; then jq -s '[.[] | . + {id: 1, user: {login: "stranger"}}, . + {id: 2, user: {login: "github-actions[bot]"}}]' body; exit; fi
echo "$3 $4" >>requests
cat >body
`)
	must.Do(os.Chmod(filepath.Join(u.dir, "bin/gh"), 0o755))
	u.write("body", "")
	for _, text := range []string{"first", `"second" $(x)`} {
		u.write("summary.md", text)
		script := exec.Command(inCheckout("scripts/comment"), "summary.md")
		script.Dir, script.Env = u.dir, []string{"PATH=" + u.dir + "/bin:" + os.Getenv("PATH"), "GITHUB_REPOSITORY=team/platform", "PULL_REQUEST=7"}
		must.Get(script.Output())
	}
	expectText(t, u.read("requests"), "POST repos/team/platform/issues/7/comments PATCH repos/team/platform/issues/comments/2")
	expectText(t, u.read("body"), `-->\n\"second\" $(x)"`)
}
