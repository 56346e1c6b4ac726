package finding

import (
	"cmp"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// differences offers every divergence of the steps that were asked for. The merge keeps those that no other finding covers.
func differences(run *results.Check, cells []*facts.Cell) (candidates []candidate) {
	objects := map[trace.ID]trace.Ref{}
	for _, cell := range cells {
		// Where a step broke, the differences are only how far each engine got.
		if slices.ContainsFunc(cell.Steps, (*facts.Step).Broke) {
			return nil
		}
		for _, object := range cell.Stored {
			objects[cell.Steps[0].Namer.Object(object)] = object.Ref
		}
	}
	row := slices.IndexFunc(run.Matrix, func(row results.Row) bool { return row.Scenario == run.Scenarios[0].Name })
	if row < 0 {
		return nil
	}
	for _, d := range run.Matrix[row].Divergences {
		sides := sidesOf(d, cells)
		if len(sides) < 2 || !sides[0].Ran() || !sides[1].Ran() {
			// The last line of the report names a step that did not run.
			continue
		}
		object := sides[0].Object(cmp.Or(objects[d.Object], sides[0].Cell.Whole))
		if d.In != results.InContent || !followsItsSecret(object, sides[0], sides[1]) {
			candidates = append(candidates, fromDifference(d, object, sides))
		}
	}
	return candidates
}

func fromDifference(d results.Divergence, object trace.Object, sides []*facts.Step) candidate {
	c := candidate{origin: ofDifference}
	c.Finding = results.Finding{
		Rule:     rulebook.HarmlessDifference,
		Severity: results.Info,
		Ref:      object.Ref,
		Columns:  d.Between[:],
		Step:     d.Step,
		Template: object.Template,
		Line:     object.Line,
	}
	if why := whyHarmless(d, object, sides); why != "" {
		c.Message = d.InItsStep() + " " + why
		return c
	}
	c.Rule, c.Severity, c.group = rulebook.UnexplainedDifference, results.Warning, d.Step+" "+d.In
	c.SplitFrom = []string{rulebook.HarmlessDifference}
	if sides[0].Did(object.Ref, trace.Created) != sides[1].Did(object.Ref, trace.Created) {
		c.SplitFrom = append(c.SplitFrom, guarantee.HookSkipped.Rule())
	}
	c.Message = d.InItsStep() + " No guarantee is broken, and nothing shows that this difference is harmless."
	c.Fix = "Compare the timelines, with --verbose. If the difference does not matter to you, accept this finding."
	if d.In == results.InOutcome {
		// No step broke, so the difference is a long pause.
		c.Fix = "On a busy machine a tool may only have been slow, so check again with a longer --timeout. " + c.Fix
	}
	for _, side := range sides {
		c.Proof = append(c.Proof, side.Proofs(object.Ref)...)
	}
	return c
}

// followsItsSecret is true if only a checksum of the object changes, and a Secret that it uses changes under one column alone.
func followsItsSecret(object trace.Object, x, y *facts.Step) bool {
	differs := func(used trace.Ref) bool {
		return used.Kind == "Secret" && !slices.Equal(x.Changed(used), y.Changed(used))
	}
	return x.OnlyFollows(object.Ref) && y.OnlyFollows(object.Ref) && slices.ContainsFunc(object.Uses, differs)
}

// sidesOf returns the divergence's step under each of its two columns.
func sidesOf(d results.Divergence, cells []*facts.Cell) (sides []*facts.Step) {
	for _, cell := range cells {
		at := slices.IndexFunc(cell.Steps, func(step *facts.Step) bool { return step.Label() == d.Step })
		if at >= 0 && slices.Contains(d.Between[:], cell.Column) {
			sides = append(sides, cell.Steps[at])
		}
	}
	return sides
}

// whyHarmless is a sentence that the record backs, or "" if there is none.
func whyHarmless(d results.Divergence, object trace.Object, sides []*facts.Step) string {
	losesNothing := !trace.HoldsData(object.Kind) || (object.Kind == "Secret" && object.Is(trace.Static))
	switch {
	case d.In == results.InOutcome:
		return ""
	case d.In == results.InOrder && !jobsSwap(sides[0], sides[1]):
		return "No Pod went without what it needs, and the Jobs ran in the same order."
	case d.In == results.InOrder:
		return ""
	case trace.RunsOnce(object.Kind) && runs(sides[0], object.Ref) == runs(sides[1], object.Ref):
		return "It runs as often under both."
	case object.Hook() != "" && sides[0].Chart.ServesOnlyHooks(object):
		return "No lasting workload uses it, and no hook went without it."
	case sides[0].Chart.ServesOnlyTheInstall(object):
		return "Only a Job of the first install needs it."
	case d.In == results.InContent && object.InCRDsFolder() && len(object.Changes) > 0 && len(facts.ChangesInSubstance(object)) == 0:
		return "The two charts differ only in its descriptions or metadata."
	case sides[0].Op == trace.Uninstall && losesNothing && !trace.RunsOnce(object.Kind):
		return "The release is being removed, and the object holds nothing that the chart cannot make again."
	default:
		return ""
	}
}

// runs counts the Jobs or Pods that the step made from the object's template, under whatever name.
func runs(step *facts.Step, job trace.Ref) (count int) {
	source := step.Rendered(job)
	for _, e := range step.Requests {
		isRenamed := source.Is(trace.NamedByRevision) && step.Rendered(e.Ref).SamePlace(source)
		if e.Action == trace.Created && e.Kind == job.Kind && (step.Rendered(e.Ref).Ref == source.Ref || isRenamed) {
			count++
		}
	}
	return count
}

// jobsSwap is true if one Job ends before another starts in one step, and it is the other way round in the other.
func jobsSwap(x, y *facts.Step) bool {
	follows := func(step *facts.Step, first, second trace.Ref) bool {
		end := step.Position(first, trace.Completed)
		return end >= 0 && end < step.Position(second, trace.Created)
	}
	var jobs []trace.Ref
	for _, e := range x.Requests {
		if e.Action == trace.Completed {
			jobs = append(jobs, e.Ref)
		}
	}
	return slices.ContainsFunc(jobs, func(first trace.Ref) bool {
		return slices.ContainsFunc(jobs, func(second trace.Ref) bool { return follows(x, first, second) && follows(y, second, first) })
	})
}
