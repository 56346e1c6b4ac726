package words

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Coverage follows the headline of a check with what it does not cover: the steps and probes that did not run, and what was assumed.
func Coverage(r *results.Repository) string {
	var text string
	for _, check := range r.Checks() {
		text += notRunSentence(check)
	}
	if len(r.Releases) > 1 && text != "" {
		text = ". Some steps did not run, as the rows say"
	}
	text += faultsSentence(r)
	run := r.Whole()
	if assumed := len(Assumptions(run)); assumed > 0 {
		lead := "No Pod really ran, so this"
		if run.Cluster.Type == results.KindCluster {
			lead = "This"
		}
		text += fmt.Sprintf(". %s rests on %s: %s", lead, phrase.Count(assumed, "assumption"), strings.Join(assumptionKinds(run), "; "))
	}
	return text
}

// Listed returns the scenarios whose steps are told one by one. The points of --faults are many, so the last line counts them.
func Listed(run *results.Run) []results.Scenario {
	isPoint := func(s results.Scenario) bool { return s.Probe != nil && s.Probe.Kind == results.InjectedFailure }
	return slices.DeleteFunc(slices.Clone(run.Scenarios), isPoint)
}

func faultsSentence(r *results.Repository) string {
	var all *results.FaultCount
	for _, release := range r.Releases {
		if release.Check == nil || release.Check.Request.Faults == nil {
			continue
		}
		own := release.Check.Request.Faults
		all = cmp.Or(all, new(results.FaultCount))
		all.Points += own.Points
		all.Tried += own.Tried
		all.Missed += own.Missed
	}
	if all == nil {
		return ""
	}
	text := fmt.Sprintf(". Failures were tried at %d of %s", all.Tried, phrase.Count(all.Points, "point"))
	if all.Missed > 0 {
		text += fmt.Sprintf("; at %d the fault did not fire", all.Missed)
	}
	if all.Tried+all.Missed < all.Points {
		text += "; a larger --fault-budget tries more"
	}
	return text
}

func notRunSentence(check *results.Check) string {
	var left []string
	for _, cell := range check.AskedFor() {
		var steps []string
		for _, step := range cell.Steps {
			if step.Outcome == trace.Skipped || step.Outcome == trace.Unsupported || step.Outcome == trace.Inconclusive {
				steps = append(steps, step.Label())
			}
		}
		if len(steps) > 0 {
			left = append(left, fmt.Sprintf("the %s under %s", phrase.List(steps), cell.Column.Title()))
		}
	}
	for _, name := range check.Request.ProbesLeftOut {
		left = append(left, fmt.Sprintf("the probe %q", name))
	}
	if len(left) == 0 {
		return ""
	}
	return ". Not run: " + strings.Join(left, "; ")
}

// Assumptions lists once what the cells that were asked for took for granted.
func Assumptions(run *results.Run) []string {
	var all []string
	for _, cell := range run.AskedFor() {
		all = append(all, cell.Assumptions...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Assumed is the objects of which one thing was assumed.
type Assumed struct {
	Subjects  []string
	Predicate string
}

// GroupAssumptions joins the sentences that differ only in their object.
func GroupAssumptions(run *results.Run) []Assumed {
	var groups []Assumed
	for _, sentence := range Assumptions(run) {
		subject, predicate, _ := strings.Cut(sentence, " was ")
		at := slices.IndexFunc(groups, func(g Assumed) bool { return g.Predicate == predicate })
		if at < 0 {
			at = len(groups)
			groups = append(groups, Assumed{Predicate: predicate})
		}
		groups[at].Subjects = append(groups[at].Subjects, subject)
	}
	return groups
}

// mostKinds keeps the last line to a few of them. The list above it has all.
const mostKinds = 3

func assumptionKinds(run *results.Run) []string {
	var kinds []string
	for _, group := range GroupAssumptions(run) {
		if len(kinds) == mostKinds {
			return append(kinds, "and more")
		}
		subject := group.Subjects[0]
		if len(group.Subjects) > 1 {
			subject = phrase.Count(len(group.Subjects), "object")
		}
		kinds = append(kinds, strings.TrimSpace(subject+" "+group.Predicate))
	}
	return kinds
}

// UnusedAcceptances names each entry that accepts nothing, since it may hide a later finding or hold a typo.
func UnusedAcceptances(accepted []results.Acceptance, findings []results.Finding) []string {
	var notes []string
	for _, entry := range results.Unused(accepted, findings) {
		notes = append(notes, fmt.Sprintf("The acceptance of %s matched no finding.", strings.TrimSpace(entry.Rule+" "+entry.Object)))
	}
	return notes
}

// Advice heads a finding's Fix.
const Advice = "Advice, not yet run"

// fixHint names the command that runs the advice, or is "" if that has nothing to try.
// FixHint is the command that mends the first of the findings, or "".
func FixHint(r *results.Repository, findings []results.Finding) string {
	at := slices.IndexFunc(findings, func(f results.Finding) bool { return f.Fails(results.Warning) && f.Fix != "" })
	switch {
	case at < 0 || len(r.Request.Fixes) > 0:
		return ""
	case r.IsOneChart():
		return fmt.Sprintf("To try fixes and prove them, run `hookdiff fix %s` with the flags of this check.", shellescape.Quote(r.Request.Chart))
	default:
		const hint = "To try fixes and prove them, repeat this command with `fix` in place of `check`, and add `--only %s`."
		return fmt.Sprintf(hint, shellescape.Quote(findings[at].Release))
	}
}
