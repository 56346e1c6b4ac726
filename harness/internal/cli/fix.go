package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/fix"
	"github.com/hookdiff/hookdiff/harness/internal/input"
	"github.com/hookdiff/hookdiff/harness/internal/judge"
	"github.com/hookdiff/hookdiff/harness/internal/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/report"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/run"
	"github.com/hookdiff/hookdiff/harness/internal/suite"
)

func (a *app) fixCommand() *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use:   "fix CHART | FILE",
		Short: "Try fixes for a chart's findings, and write those that real runs prove",
		Long: `Check a chart, then try fixes on the same clusters. A fix is kept if it removes its finding and adds none as grave under any
column, both on a fresh install and as an upgrade from the unfixed chart. The chart itself is never written to.
A change that drops an object, runs a one-time Job again or opens a gate is shown as advice, with its cost.
FILE holds an Application or a HelmRelease, as for check.
The run's folder gets fix/chart.patch, fix/values.yaml and fix/application.yaml: each that is proven.
It exits 0 if no error is left once the fixes are applied, 1 if one is, and 3 if a run was inconclusive.`,
		Example: "  hookdiff fix ./my-chart -f prod.yaml --out fixes\n  git -C my-chart apply ../fixes/fix/chart.patch",
		RunE: func(command *cobra.Command, args []string) error {
			subject, repository, err := f.prepare(command, a, args)
			if repository != nil && err == nil {
				subject, err = onlyRelease(command.Context(), repository, &f.options)
				err = errors.Join(err, repository.Close())
			}
			if err != nil {
				return err
			}
			inputs := slices.Concat(args, f.Values.ValueFiles, subject.Check.SetupFiles)
			if err := outdir.ClearFixes(f.options.Out, inputs); err != nil {
				return err
			}
			return a.fix(command.Context(), subject, &f)
		},
	}
	f.register(command, a)
	return command
}

// onlyRelease also gives the options that release's engines.
func onlyRelease(ctx context.Context, repository *suite.Repository, options *run.Options) (*suite.Subject, error) {
	if count := len(repository.Releases); count != 1 {
		return nil, fault.Inputf("fix takes one release, and there are %d: choose one with --only NAME", count)
	}
	release := repository.Releases[0]
	options.Engines = repository.RunOptions().Engines
	subject, note, err := repository.Subject(ctx, release)
	if note != "" {
		options.Progress.Note(release.Name + ": " + note)
	}
	if errors.As(err, new(*input.NotCheckedError)) {
		return nil, fmt.Errorf("%s: %s is not checked: %w", release.Place(), release.Name, err)
	} else if err != nil {
		return nil, fault.Inputf("%s: %w", release.Place(), err)
	}
	return subject, nil
}

func (a *app) fix(ctx context.Context, subject *suite.Subject, f *checkFlags) error {
	trials := suite.Trials{Options: f.options}
	var outcome fix.Outcome
	r, err := trials.Check(ctx, subject)
	if err == nil && judge.IsWhole(r) {
		outcome, err = fix.Search(ctx, &trials, subject, r)
	}
	if r, err = trials.Conclude(ctx, r, err); err != nil {
		return err
	}
	r.Check.Fixes = outcome.Proven(trials.MaskSource)
	suite.Judge(r)
	if err := errors.Join(report.Write(r, f.options.Out), outcome.Write(f.options.Out), f.writeSARIF(r)); err != nil {
		return err
	}
	if !judge.IsWhole(r) {
		a.printer.Run(r, f.verbose)
	} else {
		a.printer.Findings(r.Findings, f.verbose)
	}
	a.printFixes(outcome, r, f.options.Out)
	a.printer.Println("the check of the unfixed chart: " + filepath.Join(f.options.Out, outdir.HTML))
	fixed, left := outcome.Best(r)
	switch {
	case !judge.IsWhole(r):
		a.exitCode = fault.ExitInconclusive
		a.printer.Println("INCONCLUSIVE: the search for fixes did not get to its end")
	case left > 0:
		a.exitCode = fault.ExitUnexpected
		a.printer.Println(fmt.Sprintf("FAIL: %s left that no fix was proven for", phrase.Count(left, "error")))
	default:
		a.printer.Println("PASS: no error is left once the fixes are applied" + words.Coverage(fixed))
	}
	return nil
}

func (a *app) printFixes(outcome fix.Outcome, r *results.Run, out string) {
	if len(outcome.Attempts) > 0 {
		a.printer.Heading("Tried, and not kept:")
	}
	for _, attempt := range outcome.Attempts {
		a.printer.Item("   - ", fmt.Sprintf("%s (%s, for %s %s): %s", attempt.Title, attempt.Form, attempt.Finding.Rule, attempt.Finding.Ref, attempt.Why))
	}
	if len(outcome.Advice) > 0 {
		a.printer.Heading("Advice that has a cost, and was neither run nor written:")
	}
	for _, advice := range outcome.Advice {
		a.printer.Item("   - ", fmt.Sprintf("%s (for %s %s). The cost: %s.", advice.Title, advice.Finding.Rule, advice.Finding.Ref, advice.Cost))
	}
	for i, route := range outcome.Routes {
		var files []string
		for _, form := range slices.Sorted(maps.Keys(route.Files)) {
			files = append(files, filepath.Join(out, form.Path()))
		}
		a.printer.Heading([]string{"Proven", "Or, with no change to the chart, proven"}[i] + ": " + phrase.List(files))
		for _, proven := range route.Fixes {
			removed := fmt.Sprintf("the %s %s %s", proven.Finding.Severity, proven.Finding.Rule, proven.Finding.Ref)
			if len(proven.Finding.Columns) > 0 {
				removed += " under " + phrase.Titles(proven.Finding.Columns)
			}
			a.printer.Item("   - ", fmt.Sprintf("%s (%s). That removes %s.", proven.Title, proven.Form, removed))
		}
		a.printLeft(route.Run.Findings, outcome)
	}
	if len(outcome.Routes) == 0 && slices.ContainsFunc(r.Findings, func(f results.Finding) bool { return f.Fails(results.Warning) }) {
		a.printer.Heading("No fix was proven.")
		a.printLeft(r.Findings, outcome)
	}
	a.printer.Println("")
}

func (a *app) printLeft(findings []results.Finding, outcome fix.Outcome) {
	for _, f := range findings {
		if !f.Fails(results.Warning) {
			continue
		}
		text := fmt.Sprintf("%s %s %s. %s", f.Severity, f.Rule, f.Ref, f.Message)
		isTried := func(attempt fix.Attempt) bool { return attempt.Finding.Rule == f.Rule && attempt.Finding.Ref == f.Ref }
		isAdvised := func(advice fix.Advice) bool { return isTried(fix.Attempt{Fix: advice.Fix}) }
		if !slices.ContainsFunc(outcome.Attempts, isTried) && !slices.ContainsFunc(outcome.Advice, isAdvised) {
			text += " There was no edit to try for it. " + f.Fix
		}
		a.printer.Item("   left: ", text)
	}
}
