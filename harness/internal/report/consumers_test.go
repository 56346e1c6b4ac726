package report_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

func TestEveryReportIsKnownAsOurs(t *testing.T) {
	r, _ := savedCheck()
	dir, _ := publish(t, r)
	must.Do(outdir.Clear(dir))
	if left := must.Get(os.ReadDir(dir)); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}

func TestACheckThatIsNotWholeLeavesNoSARIF(t *testing.T) {
	for name, spoil := range map[string]func(*results.Repository){
		"the run":  func(r *results.Repository) { r.AddProblem("interrupted") },
		"one cell": func(r *results.Repository) { r.Releases[0].Check.Cells[1].Problem = "a watch broke" },
	} {
		r, _ := savedCheck()
		dir, _ := publish(t, r)
		must.Get(os.Stat(filepath.Join(dir, outdir.SARIF)))
		spoil(r)
		trial.Publish(r, dir, terminal.New(io.Discard), false)
		if _, err := os.Stat(filepath.Join(dir, outdir.SARIF)); err == nil {
			t.Errorf("with %s inconclusive, the file is there", name)
		}
	}
}

func TestEachChartAndSetOfValuesHasACategoryOfItsOwn(t *testing.T) {
	repository := t.TempDir()
	must.Do(os.Mkdir(filepath.Join(repository, ".git"), 0o755))
	must.Do(os.MkdirAll(filepath.Join(repository, "charts/shop"), 0o755))
	r, _ := savedCheck()
	t.Chdir(filepath.Join(repository, "charts"))
	for want, check := range map[string]results.Request{
		"hookdiff/check/charts/shop/":                       {Chart: "./shop"},
		"hookdiff/check/charts/shop+charts/shop/prod.yaml/": {Chart: "shop", ValueFiles: []string{"shop/prod.yaml"}},
		"hookdiff/check/cart/":                              {Chart: "dist/cart-1.4.0.tgz"},
		"mine/":                                             {Chart: "shop", Category: "mine"},
	} {
		r.Request = check
		dir, _ := publish(t, r)
		var log struct {
			Runs []struct{ AutomationDetails struct{ ID string } }
		}
		must.Do(json.Unmarshal(must.Get(os.ReadFile(filepath.Join(dir, outdir.SARIF))), &log))
		if got := log.Runs[0].AutomationDetails.ID; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryJUnitCaseHasATimeAndANameOfItsOwn(t *testing.T) {
	r, check := savedCheck()
	twin := results.Finding{Rule: "bad-weight", Severity: results.Error, Ref: trace.Ref{Kind: "Job", Name: "twin"}}
	other := twin
	other.Namespace = "other"
	check.Request.Lint = append(check.Request.Lint, twin, other)
	dir, _ := publish(t, r)
	var document struct {
		Time   string `xml:"time,attr"`
		Suites []struct {
			Time  string `xml:"time,attr"`
			Cases []struct {
				Name string `xml:"name,attr"`
				Time string `xml:"time,attr"`
			} `xml:"testcase"`
		} `xml:"testsuite"`
	}
	must.Do(xml.Unmarshal(must.Get(os.ReadFile(filepath.Join(dir, outdir.JUnit))), &document))
	seen := map[string]bool{}
	for _, suite := range document.Suites {
		for _, c := range suite.Cases {
			if seen[c.Name] || c.Time == "" || suite.Time == "" || document.Time == "" {
				t.Errorf("got %+v", c)
			}
			seen[c.Name] = true
		}
	}
	if !seen["bad-weight Job/twin (2)"] {
		t.Errorf("got %v", seen)
	}
}

func TestARunOfSomeReleasesClosesNoAlertOfTheOthers(t *testing.T) {
	categories := func(change func(*results.Repository)) (got []string) {
		r := must.Get(results.Read(stored + "322ab78/repository.json")).(*results.Repository)
		r.Request.Category = "c"
		change(r)
		dir, _ := publish(t, r)
		var log struct {
			Runs []struct {
				AutomationDetails struct{ ID string }
				Results           []struct{}
			}
		}
		must.Do(json.Unmarshal(must.Get(os.ReadFile(filepath.Join(dir, outdir.SARIF))), &log))
		for _, run := range log.Runs {
			got = append(got, fmt.Sprint(run.AutomationDetails.ID, len(run.Results) > 0))
		}
		return got
	}
	mend := func(r *results.Repository) {
		r.Releases = slices.DeleteFunc(r.Releases, func(release results.Release) bool { return release.BadInput != "" || release.LeavesDoubt() })
	}
	got := fmt.Sprint(categories(func(*results.Repository) {}), categories(mend), categories(func(r *results.Repository) { mend(r); r.Only = []string{"a"} }))
	if want := "[c/partial/true] [c/true c/partial/false] [c/only/a/true c/only/a/partial/false]"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestALongSummaryFitsACommentAndKeepsTheFailures(t *testing.T) {
	r, failing := savedCheck()
	r.Releases = nil
	for i := range 2000 {
		r.Releases = append(r.Releases, results.Release{Name: fmt.Sprint("other-", i), File: "a.yaml", NotChecked: strings.Repeat("why ", 50)})
	}
	r.Releases = append(r.Releases, results.Release{Name: "failing", File: "a.yaml", Check: failing})
	dir, _ := publish(t, r)
	summary := string(must.Get(os.ReadFile(filepath.Join(dir, outdir.Markdown))))
	if len(summary) > 65000 || !strings.Contains(summary, "### `failing`: FAIL") || !strings.Contains(summary, "does not fit") {
		t.Errorf("it has %d bytes:\n%.2000s", len(summary), summary)
	}
}
