package trial

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
)

// The files in testdata/format-1 are what users have stored. They are never regenerated.
func saved(name string) *results.Run {
	return must.Get(results.Read("testdata/format-1/" + name + ".json"))
}

func publish(t testing.TB, r *results.Run) (dir, printed string) {
	var out bytes.Buffer
	dir = t.TempDir()
	Publish(r, dir, terminal.New(&out), false)
	return dir, out.String()
}

func TestFormat1OpensWhole(t *testing.T) {
	for name, exit := range map[string]int{"run": fault.ExitOK, "check": fault.ExitUnexpected} {
		r := saved(name)
		dir, _ := publish(t, r)
		var before, after map[string]any
		must.Do(json.Unmarshal(must.Get(os.ReadFile("testdata/format-1/"+name+".json")), &before))
		must.Do(json.Unmarshal(must.Get(os.ReadFile(filepath.Join(dir, outdir.Results))), &after))
		for field, value := range before {
			// The matrix and the findings are worked out afresh, and their words may improve.
			if field != "matrix" && field != "findings" && !reflect.DeepEqual(value, after[field]) {
				t.Errorf("%s: %s is not what was stored", name, field)
			}
		}
		if got := judge.ExitCode(r); got != exit {
			t.Errorf("%s: exit %d, want %d", name, got, exit)
		}
	}
	_, printed := publish(t, saved("contract"))
	if !strings.Contains(printed, "hook-succeeded-scope") {
		t.Errorf("a file with only the contract's fields gives:\n%s", printed)
	}
}

func TestFilesMatchTheirSchemas(t *testing.T) {
	root := catalogue.Checkout()
	for schema, pattern := range map[string]string{"results": "testdata/format-1/*.json", "scenario": root + "/scenarios/*/scenario.yaml", "expected": root + "/scenarios/*/expected.yaml"} {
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

func hostileRun() *results.Run {
	r := saved("run")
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
				Publish(r, dir, terminal.New(io.Discard), false)
			}
		})
	}
}

func BenchmarkCheckOfHooks(b *testing.B) {
	for _, hooks := range []int{50, 500} {
		b.Run(fmt.Sprint(hooks), func(b *testing.B) {
			r := checkOfObjects(hooks)
			for dir := b.TempDir(); b.Loop(); {
				Publish(r, dir, terminal.New(io.Discard), false)
			}
		})
	}
}
