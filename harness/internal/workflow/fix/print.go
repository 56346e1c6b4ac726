package fix

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

// Print says what was found, tried and proven, and returns the exit code. out is the run's folder.
func (o Outcome) Print(printer *terminal.Printer, unfixed *results.Repository, out string, verbose bool) int {
	findings := results.FindingsOf(unfixed)
	if unfixed.IsWhole() {
		printer.Findings(findings, verbose)
	} else {
		printer.Result(unfixed, verbose)
	}
	o.print(printer, findings, out)
	printer.Println("the check of the unfixed chart: " + filepath.Join(out, outdir.HTML))
	fixed, left := o.best(unfixed.Releases[0].Check)
	switch {
	case !unfixed.IsWhole():
		printer.Println("INCONCLUSIVE: the search for fixes did not get to its end")
		return fault.ExitInconclusive
	case left > 0:
		printer.Println(fmt.Sprintf("FAIL: %s left that no fix was proven for", phrase.Count(left, "error")))
		return fault.ExitUnexpected
	default:
		printer.Println("PASS: no error is left once the fixes are applied" + words.Coverage(results.OfChart(fixed)))
		return fault.ExitOK
	}
}

func (o Outcome) print(printer *terminal.Printer, findings []results.Finding, out string) {
	if len(o.Attempts) > 0 {
		printer.Heading("Tried, and not kept:")
	}
	for _, attempt := range o.Attempts {
		printer.Item("   - ", fmt.Sprintf("%s (%s, for %s %s): %s", attempt.Title, attempt.Form, attempt.Finding.Rule, attempt.Finding.Ref, attempt.Why))
	}
	if len(o.Advice) > 0 {
		printer.Heading("Advice that has a cost, and was neither run nor written:")
	}
	for _, advice := range o.Advice {
		printer.Item("   - ", fmt.Sprintf("%s (for %s %s). The cost: %s.", advice.Title, advice.Finding.Rule, advice.Finding.Ref, advice.Cost))
	}
	for i, route := range o.Routes {
		var files []string
		for _, form := range slices.Sorted(maps.Keys(route.Files)) {
			files = append(files, filepath.Join(out, form.Path()))
		}
		printer.Heading([]string{"Proven", "Or, with no change to the chart, proven"}[i] + ": " + phrase.List(files))
		for _, proven := range route.Fixes {
			removed := fmt.Sprintf("the %s %s %s", proven.Finding.Severity, proven.Finding.Rule, proven.Finding.Ref)
			if len(proven.Finding.Columns) > 0 {
				removed += " under " + phrase.Titles(proven.Finding.Columns)
			}
			printer.Item("   - ", fmt.Sprintf("%s (%s). That removes %s.", proven.Title, proven.Form, removed))
		}
		o.printLeft(printer, route.Check.Findings)
	}
	if len(o.Routes) == 0 && slices.ContainsFunc(findings, func(f results.Finding) bool { return f.Fails(results.Warning) }) {
		printer.Heading("No fix was proven.")
		o.printLeft(printer, findings)
	}
	printer.Println("")
}

func (o Outcome) printLeft(printer *terminal.Printer, findings []results.Finding) {
	for _, f := range findings {
		if !f.Fails(results.Warning) {
			continue
		}
		text := fmt.Sprintf("%s %s %s. %s", f.Severity, f.Rule, f.Ref, f.Message)
		isTried := func(attempt Attempt) bool { return attempt.Finding.Rule == f.Rule && attempt.Finding.Ref == f.Ref }
		isAdvised := func(advice Advice) bool { return isTried(Attempt{Fix: advice.Fix}) }
		if !slices.ContainsFunc(o.Attempts, isTried) && !slices.ContainsFunc(o.Advice, isAdvised) {
			text += " There was no edit to try for it. " + f.Fix
		}
		printer.Item("   left: ", text)
	}
}
