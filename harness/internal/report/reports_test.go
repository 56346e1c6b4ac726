package report_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

const stored = "../model/results/testdata/"

func savedRun() *results.ScenarioRun {
	return must.Get(results.Read(stored + "be369dd/run.json")).(*results.ScenarioRun)
}

// savedCheck also returns the repository's one release.
func savedCheck() (*results.Repository, *results.Check) {
	r := must.Get(results.Read(stored + "be369dd/check.json")).(*results.Repository)
	return r, r.Releases[0].Check
}

func publish(t testing.TB, r results.Result) (dir, printed string) {
	var out bytes.Buffer
	dir = t.TempDir()
	trial.Publish(r, dir, terminal.New(&out), false)
	return dir, out.String()
}

func TestEveryStoredResultIsDrawnWithItsVerdict(t *testing.T) {
	for name, c := range map[string]struct {
		exit int
		says string
	}{
		"be369dd/run":        {fault.ExitOK, "PASS: 2 scenarios"},
		"be369dd/check":      {fault.ExitUnexpected, "FAIL: "},
		"be369dd/contract":   {fault.ExitOK, "hook-succeeded-scope"},
		"322ab78/repository": {fault.ExitUnexpected, "too-large-to-apply"},
		"322ab78/explored":   {fault.ExitUnexpected, "seed 1"},
	} {
		r := must.Get(results.Read(stored + name + ".json"))
		dir, printed := publish(t, r)
		if r.ExitCode() != c.exit || !strings.Contains(printed, c.says) {
			t.Errorf("%s: exit %d, want %d and %q in\n%s", name, r.ExitCode(), c.exit, c.says, printed)
		}
		if _, again := publish(t, must.Get(results.Read(dir))); dropPath(again) != dropPath(printed) {
			t.Errorf("%s: once saved again it gives\n%s\nand not\n%s", name, again, printed)
		}
	}
}

func dropPath(printed string) string {
	text, _, _ := strings.Cut(printed, "reports: ")
	return text
}

func TestFilesMatchTheirSchemas(t *testing.T) {
	root := catalogue.Checkout()
	for schema, pattern := range map[string]string{"results": stored + "*/*.json", "scenario": root + "/scenarios/*/scenario.yaml", "expected": root + "/scenarios/*/expected.yaml"} {
		compiled := must.Get(jsonschema.NewCompiler().Compile(filepath.Join(root, "schemas", schema+".schema.json")))
		files := must.Get(filepath.Glob(pattern))
		for _, file := range files {
			if err := compiled.Validate(must.Get(jsonschema.UnmarshalJSON(bytes.NewReader(must.Get(yaml.YAMLToJSON(must.Get(os.ReadFile(file)))))))); err != nil {
				t.Errorf("%s: %v", file, err)
			}
		}
		if len(files) == 0 || compiled.Validate(map[string]any{}) == nil {
			t.Errorf("the schema %s checks nothing", schema)
		}
	}
}

const hostile = "</script><img src=x onerror=alert(1)>\x1b[2J\u202e]]>|`[x](http://e)\n::error::@someone"

func hostileRun() *results.ScenarioRun {
	r := savedRun()
	r.Scenarios[0].Spec.Claim, r.Scenarios[0].Sources[0].Text = hostile, hostile
	for _, cell := range r.Cells {
		cell.Steps[0].Message, cell.Steps[0].Outcome, cell.Steps[0].Events[0].Name = hostile, trace.Failed, hostile
	}
	return r
}

func TestAChartsTextStaysText(t *testing.T) {
	dir, printed := publish(t, hostileRun())
	if strings.ContainsAny(printed, "\x1b\u202e") || strings.Contains(printed, "\n::") || !strings.Contains(printed, "onerror") {
		t.Errorf("the terminal got %q", printed)
	}
	summary := string(must.Get(os.ReadFile(filepath.Join(dir, outdir.Markdown))))
	if prose := regexp.MustCompile("`` .*? ``|`[^`\n]*`").ReplaceAllString(strings.ReplaceAll(summary, "\\`", ""), ""); strings.Contains(prose, "<img") || strings.Contains(prose, "[x](") || strings.Contains(prose, "@someone") {
		t.Errorf("the summary has live markup:\n%s", prose)
	}
	var junit struct {
		Failures []string `xml:"testsuite>testcase>failure"`
	}
	if err := xml.Unmarshal(must.Get(os.ReadFile(filepath.Join(dir, outdir.JUnit))), &junit); err != nil || !strings.Contains(strings.Join(junit.Failures, ""), "<img src=x") {
		t.Errorf("JUnit: %v, %q", err, junit.Failures)
	}
}

func BenchmarkReportOfCells(b *testing.B) {
	for _, cells := range []int{250, 2500} {
		b.Run(fmt.Sprint(cells), func(b *testing.B) {
			r := runOfCells(cells, 2)
			for dir := b.TempDir(); b.Loop(); {
				trial.Publish(r, dir, terminal.New(io.Discard), false)
			}
		})
	}
}

func BenchmarkCheckOfHooks(b *testing.B) {
	for _, hooks := range []int{50, 500} {
		b.Run(fmt.Sprint(hooks), func(b *testing.B) {
			r := checkOfObjects(hooks)
			for dir := b.TempDir(); b.Loop(); {
				trial.Publish(r, dir, terminal.New(io.Discard), false)
			}
		})
	}
}
