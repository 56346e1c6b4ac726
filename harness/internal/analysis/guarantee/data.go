package guarantee

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// KeepsData is the guarantee that nothing is lost which the chart cannot make again.
var KeepsData = Guarantee{
	ID: "keeps-data",
	BrokenWhen: "A claim, a volume, a CRD, a Namespace or an object marked keep is deleted or replaced, or a workload leaves its claim for an empty one. " +
		"An uninstall that is only rehearsed may delete what every tool deletes and nothing marks",
	check: func(step *facts.Step) []Violation { return slices.Concat(lostData(step), leftClaims(step)) },
}

// isStore is true for the kinds that hold what no chart has. A Secret is a matter of identity.
func isStore(kind string) bool { return trace.HoldsData(kind) && kind != "Secret" }

func lostData(step *facts.Step) (violations []Violation) {
	for _, e := range step.Deletions() {
		object := step.Object(e.Ref)
		severity := lossSeverity(step, e, object)
		if severity == "" {
			continue
		}
		v := Violation{Breach: DataDeleted, Severity: severity, Object: e.Ref, Event: &e}
		v.Message = fmt.Sprintf("the %s deletes %s", step.Label(), e.Ref)
		// A hook's claim that a Pod still holds is not made anew until that Pod has gone.
		isHeld := step.TakesForHook(object) && step.Hung() && step.ExistsAfter(e.Ref) && step.Chart.Has(e.Ref)
		if step.Op != trace.Uninstall && (step.Did(e.Ref, trace.Created) || isHeld) {
			v.Breach = DataRecreated
			v.Message += " and makes it anew"
		}
		if object.IsKept() {
			v.Message += ", although it is marked keep"
		}
		v.Message += "." + whatIsLost(step, object)
		violations = append(violations, v)
	}
	return violations
}

// lossSeverity is "" for a deletion that breaks nothing.
func lossSeverity(step *facts.Step, e trace.Event, object trace.Object) results.Severity {
	// Only its first deleter is known, and a Namespace's controller may be second to the garbage collector.
	goesWithNamespace := !e.ByEngine() && step.Did(trace.Ref{Kind: "Namespace", Name: e.Namespace}, trace.Deleted)
	isMarked := object.IsKept() || (facts.HasUnknownPolicy(object) && step.Op != trace.Uninstall)
	switch {
	case trace.RunsOnce(e.Kind) && (object.Hook() != "" || !e.ByEngine()):
		return ""
	case isMarked:
		return errorIf(isStore(e.Kind) || (e.Kind == "Secret" && !object.Is(trace.Static)))
	case goesWithNamespace:
		return ""
	case step.Op == trace.Uninstall && step.Cell.Change != results.Removed:
		return uninstallSeverity(step, e, object)
	case isStore(e.Kind):
		return errorIf(!step.Chart.IsScratch(object))
	case object.Is(trace.Operated) && e.ByEngine() && object.Hook() == "":
		// What goes with it is up to its operator.
		return results.Warning
	default:
		return ""
	}
}

// uninstallSeverity spares the plain objects of the templates, which every tool deletes. CRDs are the exception.
func uninstallSeverity(step *facts.Step, e trace.Event, object trace.Object) results.Severity {
	switch {
	case !e.ByEngine() || !isStore(e.Kind) || step.Chart.IsScratch(object):
		return ""
	case e.Kind == "CustomResourceDefinition":
		// Only resources that the cluster has from elsewhere would be lost.
		return results.Warning
	case object.Hook() != "" || step.Cell.MadeByController(e):
		return results.Error
	default:
		return ""
	}
}

// whatIsLost names all that goes with the object, as a further sentence. It may be "".
func whatIsLost(step *facts.Step, object trace.Object) string {
	var gone []trace.Ref
	for _, e := range step.Deletions() {
		isInside := object.Kind == "Namespace" && e.Namespace == object.Name && trace.HoldsData(e.Kind)
		if isInside || e.Kind == object.Defines {
			gone = append(gone, e.Ref)
		}
	}
	among := ""
	if len(gone) > 0 {
		among = ", such as " + phrase.Refs(gone[:min(len(gone), mostFields)])
	}
	switch {
	case object.Kind == "CustomResourceDefinition":
		return fmt.Sprintf(" Every %s in the cluster goes with it%s.", cmp.Or(object.Defines, "resource of that kind"), among)
	case object.Kind == "Namespace":
		return " Everything in it goes too" + among + "."
	case isStore(object.Kind):
		return " All the data in it is lost, unless the volume's reclaim policy is Retain."
	case object.Is(trace.Operated):
		return " Its operator may delete all that it made for it."
	default:
		return " Whatever was written into it is lost."
	}
}

// leftClaims finds the claims that stay, and that the workloads of the new chart no longer mount.
func leftClaims(step *facts.Step) (violations []Violation) {
	if !step.Succeeded() || step.Index == 0 || step.Op == trace.Uninstall {
		return nil
	}
	for _, claim := range step.Cell.Stored {
		if claim.Kind != "PersistentVolumeClaim" || !step.Survives(claim.Ref) {
			continue
		}
		before, after := mountersBefore(step, claim.Ref), mountersAfter(step, claim.Ref)
		if len(before) == 0 || len(after) > 0 {
			continue
		}
		if v, isLeft := leaves(step, before[0], claim.Ref); isLeft {
			violations = append(violations, v)
		}
	}
	return violations
}

func mountersBefore(step *facts.Step, claim trace.Ref) []trace.Object {
	return step.Previous().Where(func(o trace.Object) bool { return o.Lasts() && o.Mounts(claim) && step.ExistedBefore(o.Ref) })
}

// mountersAfter goes by the chart. A workload that was only not pruned yet serves no longer.
func mountersAfter(step *facts.Step, claim trace.Ref) []trace.Object {
	return step.Chart.Where(func(o trace.Object) bool { return o.Lasts() && o.Mounts(claim) && step.ExistsAfter(o.Ref) })
}

// leaves is false if the workload has gone with nothing in its place, or has moved to a claim that was there already.
func leaves(step *facts.Step, former trace.Object, claim trace.Ref) (Violation, bool) {
	v := Violation{Breach: ClaimLeft, Severity: results.Error, Object: claim}
	stays := step.Chart.Has(former.Ref) && step.ExistsAfter(former.Ref)
	heirs := step.Chart.Where(func(o trace.Object) bool {
		return o.Lasts() && (o.Ref == former.Ref || (!step.ExistedBefore(o.Ref) && (!stays || o.SamePlace(former))))
	})
	for _, heir := range heirs {
		for _, other := range step.Cell.Stored {
			if !heir.Mounts(other.Ref) || former.Mounts(other.Ref) {
				continue
			}
			if step.ExistedBefore(other.Ref) {
				return v, false
			}
			v.Related = []trace.Ref{heir.Ref, other.Ref}
			v.Message = fmt.Sprintf("%s starts on %s, a new and empty claim. The data stays behind in %s, which %s had mounted.", heir.Ref, other.Ref, claim, former.Ref)
			return v, true
		}
	}
	v.Related = []trace.Ref{former.Ref}
	v.Message = fmt.Sprintf("%s no longer mounts the claim %s, so it starts without its data.", former.Ref, claim)
	return v, stays
}
