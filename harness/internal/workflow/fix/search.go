// Package fix turns the remedies of findings into a patch, a values file and a fragment of an Application, and keeps those that real runs prove.
package fix

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/cost"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/check"
)

// Fix is a remedy that has been proven.
type Fix struct {
	Form  Form
	Title string
	// Finding has the columns under which it is removed.
	Finding results.Finding

	touched []trace.Ref
	// brokeStep is true if the finding's step did not succeed without the fix.
	brokeStep bool
}

// Attempt is a remedy that does not hold.
type Attempt struct {
	Fix
	Why string
}

// Advice is a remedy that is not run, since the chart would no longer do all that it is for.
type Advice struct {
	Fix
	Cost string
}

// Route is fixes that were proven together, and what a check finds once they are applied.
type Route struct {
	Fixes []Fix
	Files map[Form][]byte
	Check *results.Check
}

// Outcome is all that a search learnt. No two routes have a file in common, and each holds without the other.
type Outcome struct {
	Routes   []Route
	Attempts []Attempt
	Advice   []Advice
}

// fixer holds what every trial needs.
type fixer struct {
	trials    *check.Checker
	renderers chart.Renderers
	original  *check.Subject
	baseline  *state
	attempts  []Attempt
	advice    []Advice
}

// search takes the check of the subject that the trials have just run. With an error it still returns what was proven until then.
func search(ctx context.Context, trials *check.Checker, subject *check.Subject, unfixed *results.Check) (Outcome, error) {
	f := &fixer{trials: trials, renderers: trials.Options.Renderers(), original: subject}
	newest := subject.Newest()
	f.baseline = &state{changes: changes{chart: newest.Chart}, subject: subject, run: judgeRun(unfixed)}
	ends, err := f.routes(ctx)
	for i, end := range ends {
		ends[i] = f.lastProven(end)
	}
	outcome := Outcome{Attempts: f.attempts, Advice: f.advice}
	for _, end := range ends {
		if len(end.fixes) == 0 {
			continue
		}
		files, fileErr := f.files(end)
		if fileErr != nil {
			return outcome, fileErr
		}
		outcome.Routes = append(outcome.Routes, Route{Fixes: end.fixes, Files: files, Check: end.run.Check})
	}
	return outcome, err
}

// lastProven goes back to the last state whose run reaches the step of each of its fixes. A later fix may have opened the way there.
func (f *fixer) lastProven(end *state) *state {
	why := ""
	for _, proven := range end.fixes {
		why = cmp.Or(why, unreached(end.run.Check, proven))
	}
	if why == "" {
		return end
	}
	for _, undone := range end.fixes[len(end.previous.fixes):] {
		f.note(Attempt{Fix: undone, Why: why})
	}
	return f.lastProven(end.previous)
}

// note keeps an attempt once, since two routes may try the same thing.
func (f *fixer) note(attempt Attempt) {
	if !slices.ContainsFunc(f.attempts, func(known Attempt) bool { return known.Title == attempt.Title && known.Why == attempt.Why }) {
		f.attempts = append(f.attempts, attempt)
	}
}

// routes returns one for the chart's author and one for its user. If neither removes every error, and both together get further, it returns that one.
func (f *fixer) routes(ctx context.Context) ([]*state, error) {
	author, err := f.follow(ctx, f.baseline, Patch)
	if err != nil {
		return []*state{author}, err
	}
	user, err := f.follow(ctx, f.baseline, Application, Values)
	if err != nil || errorsIn(author.run.Findings) == 0 || errorsIn(user.run.Findings) == 0 {
		return []*state{author, user}, err
	}
	// Each may have stopped at an error that only the other can get past.
	start, forms := author, []Form{Application, Values}
	if len(author.fixes) == 0 {
		start, forms = user, []Form{Patch}
	}
	if len(start.fixes) == 0 {
		return nil, nil
	}
	both, err := f.follow(ctx, start, forms...)
	if len(both.fixes) > len(start.fixes) {
		return []*state{both}, err
	}
	return []*state{author, user}, err
}

func errorsIn(findings []results.Finding) int {
	return len(slices.DeleteFunc(slices.Clone(findings), func(f results.Finding) bool { return !f.Fails(results.Error) }))
}

// turn is equal for the findings that one search for a fix stands for.
type turn struct {
	identity
	cause string
}

// follow fixes one finding after another, the gravest first, until none is left that has not been tried.
func (f *fixer) follow(ctx context.Context, at *state, forms ...Form) (*state, error) {
	var tried []turn
	turnOf := func(found results.Finding) turn { return turn{identities(at.run.Check, found)[0], found.Cause} }
	for {
		next := slices.IndexFunc(at.run.Findings, func(found results.Finding) bool {
			return found.Fails(results.Warning) && !slices.Contains(tried, turnOf(found))
		})
		if next < 0 {
			return at, nil
		}
		target := at.run.Findings[next]
		tried = append(tried, turnOf(target))
		after, err := f.fixOne(ctx, at, target, forms)
		at = cmp.Or(after, at)
		if err != nil {
			return at, err
		}
	}
}

// fixOne returns the state with a fix in each form that has one, or nil.
func (f *fixer) fixOne(ctx context.Context, at *state, target results.Finding, forms []Form) (best *state, err error) {
	for _, form := range forms {
		next, c, err := f.firstThatHolds(ctx, at, target, form)
		if next != nil && best != nil {
			// Both files are written, so they must hold together too.
			c.application = best.application
			earlier := best.fixes
			if next, _, err = f.prove(ctx, at, target, c); next != nil {
				next.fixes = append(slices.Clip(earlier), next.fixes[len(next.fixes)-1])
			}
		}
		best = cmp.Or(next, best)
		if err != nil {
			return best, err
		}
	}
	return best, nil
}

func (f *fixer) firstThatHolds(ctx context.Context, at *state, target results.Finding, form Form) (*state, candidate, error) {
	for c, err := range f.candidates(ctx, at, target, form) {
		if ctx.Err() != nil {
			return nil, c, context.Cause(ctx)
		}
		proposed := Fix{Form: form, Title: c.title, Finding: target}
		if err == nil && c.cost == "" {
			c.cost, err = f.measureCost(ctx, at, c)
		}
		switch {
		case err != nil:
			f.note(Attempt{Fix: proposed, Why: err.Error()})
		case c.cost != "":
			if !slices.ContainsFunc(f.advice, func(known Advice) bool { return known.Title == c.title && known.Finding.Ref == target.Ref }) {
				f.advice = append(f.advice, Advice{Fix: proposed, Cost: c.cost})
			}
		default:
			f.trials.Options.Progress.Note(fmt.Sprintf("trying, for %s %s, in %s: %s", target.Rule, target.Ref, form, c.title))
			next, why, err := f.prove(ctx, at, target, c)
			if next != nil || err != nil {
				return next, c, cmp.Or(err, context.Cause(ctx))
			}
			f.note(Attempt{Fix: proposed, Why: why})
		}
	}
	return nil, candidate{}, context.Cause(ctx)
}

func (f *fixer) measureCost(ctx context.Context, at *state, c candidate) (string, error) {
	before := at.subject.Current()
	after, err := f.render(ctx, c.chart, c.settings)
	return cost.Of(before, after), err
}
