// Package guarantee decides the verdict of a check. Each guarantee is a pure function of one cell's trace and renderings.
// None names a tool, and each holds whether or not the tools differ.
//
// Harm that was seen is an error. Harm that rests on a guess about the chart's code is a warning, and so is a lesser breach with nothing lost.
package guarantee

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Guarantee is one promise about a release.
type Guarantee struct {
	ID string
	// BrokenWhen is its line in the docs.
	BrokenWhen string
	check      func(*facts.Step) []Violation
}

// All has them in the order in which they speak of one event: the first gives the finding its words.
var All = []Guarantee{KeepsIdentity, KeepsData, Settles, HasWhatItNeeds, RunsAsMeant, Ends, Recovers}

// Violation is one breach of a guarantee, by one object in one step.
type Violation struct {
	Guarantee string
	Breach    Breach
	Severity  results.Severity
	Step      *facts.Step
	Object    trace.Ref
	// Related lists the other objects that have a part in it.
	Related []trace.Ref
	Fields  []string
	// Event and Blocker are what shows it, where one does.
	Event   *trace.Event
	Blocker *trace.Blocker
	// Message says what was seen, and nothing of why.
	Message string
	// Guess is set if the harm is there, or is not, only if the chart's code does that.
	Guess *Guess
	// BreaksStep is true if the step fails or hangs because of it.
	BreaksStep bool
	// Premise is the failure that it follows, as a clause, or "".
	Premise string
	// Includes lists the other breaches that the same event is.
	Includes []Breach
}

// Guess is something that the chart's code may do.
type Guess struct {
	spec.Assumption
	// Because says what suggests it.
	Because string
	// Prevents is true if the harm is there unless the guess is right.
	Prevents bool
}

// Objects is the violation's own, and then the related ones.
func (v Violation) Objects() []trace.Ref { return append([]trace.Ref{v.Object}, v.Related...) }

// Check returns the violations of every guarantee in one cell.
func Check(cell *facts.Cell) []Violation {
	var all []Violation
	guarantees := All
	if cell.Probe != nil && cell.Probe.Kind.FollowsFailure() {
		// The others would take the failure that was put in, and the repeated work, for the chart's doing.
		guarantees = []Guarantee{Recovers}
	}
	for _, step := range cell.Steps {
		if !step.Ran() {
			continue
		}
		var found []Violation
		for _, g := range guarantees {
			for _, v := range g.check(step) {
				v.Guarantee, v.Step = g.ID, step
				found = append(found, v)
			}
		}
		for _, v := range joinEndings(joinDeletions(found)) {
			if v, counts := weigh(v); counts {
				all = append(all, v)
			}
		}
	}
	return all
}

// joinDeletions makes one violation, the gravest, of those that one object's deletion is.
func joinDeletions(violations []Violation) (joined []Violation) {
	positions := map[trace.Ref]int{}
	for _, v := range violations {
		at, isKnown := positions[v.Object]
		switch {
		case !v.Breach.IsDeletion():
			joined = append(joined, v)
		case !isKnown:
			positions[v.Object] = len(joined)
			joined = append(joined, v)
		default:
			first, second := joined[at], v
			if second.Severity.Rank() > first.Severity.Rank() {
				first, second = second, first
			}
			first.Includes = slices.Concat(first.Includes, second.Includes, []Breach{second.Breach})
			first.Related = union(first.Related, second.Related)
			first.BreaksStep = first.BreaksStep || second.BreaksStep
			joined[at] = first
		}
	}
	return joined
}

// joinEndings drops the violations of Ends that only repeat an error of another guarantee, which then says how the step ends.
func joinEndings(violations []Violation) (joined []Violation) {
	for _, v := range violations {
		at := slices.IndexFunc(joined, func(other Violation) bool { return other.Severity == results.Error && leadsTo(other, v) })
		if at < 0 {
			joined = append(joined, v)
		} else {
			joined[at].BreaksStep = true
		}
	}
	return joined
}

func leadsTo(first, ending Violation) bool {
	switch {
	case ending.Breach == JobFails:
		return first.Breach == LacksRight && slices.Contains(first.Related, ending.Object)
	case ending.Breach != Blocked:
		return false
	case ending.Blocker.Cause == trace.CauseFinalizer:
		return first.Breach == DataRecreated && first.Object == ending.Object
	case ending.Blocker.Cause == trace.CauseMissing:
		return first.Guarantee != Ends.ID && ending.Blocker.Needs != nil && first.Object == *ending.Blocker.Needs && slices.Contains(first.Related, ending.Object)
	default:
		return first.Blocker != nil && first.Guarantee != Ends.ID && first.Object == ending.Object
	}
}

func union(list, more []trace.Ref) []trace.Ref {
	for _, ref := range more {
		if !slices.Contains(list, ref) {
			list = append(slices.Clip(list), ref)
		}
	}
	return list
}

func errorIf(harmful bool) results.Severity {
	if harmful {
		return results.Error
	}
	return results.Warning
}
