package signature

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// brokenPromises checks what the tools' docs promise of each by itself: a failed hook fails the step, a kept object is kept, and an uninstall ends.
func brokenPromises(s *scenario.Scenario, r expected.Recording) (sightings []Sighting) {
	runsHelm := trace.ToolNamed(r.Column.Tool).RunsHelm
	for i, facts := range r.Steps {
		step := s.Steps[i]
		broken := func(promise string, harm results.Harm, what string, subjects ...trace.ID) {
			sightings = append(sightings, Sighting{
				Signature: Signature{Symptom: fmt.Sprintf("%s: %s under %s", phase(step.Op), promise, r.Column.Tool), Shape: shapeOf(s, i, subjects)},
				Columns:   []trace.Column{r.Column},
				Step:      i,
				Subjects:  subjects,
				Harm:      harm,
				Sentence:  fmt.Sprintf("Under %s the %s %s.", r.Column.Title(), facts.Step, what),
			})
		}
		for _, h := range sortedHistories(s.Steps[:i+1], s.Namer()) {
			life, documents := facts.Lives[h.id], slices.Concat(h.versions...)
			// Helm promises nothing for annotations inside a List, and does not read them.
			if runsHelm && slices.ContainsFunc(documents, func(d chart.Document) bool { return d.InPlainList }) {
				continue
			}
			// A hook that ran again and succeeded has been made good.
			hasFailed := slices.Contains(life, trace.Created) && slices.Contains(life, trace.Crashed) && !slices.Contains(life, trace.Completed)
			if hasFailed && facts.Outcome == trace.Succeeded && all(documents, func(d chart.Document) bool { return isHook(d, runsHelm) }) {
				broken("a failed hook is ignored", results.HarmFailure, fmt.Sprintf("succeeds although the hook %s fails", h.id), h.id)
			}
			isKept := all(documents, func(d chart.Document) bool { return !isHook(d, runsHelm) && asksToStay(d, step.Op, runsHelm) })
			if isKept && slices.Contains(life, trace.Deleted) && !slices.Contains(step.DeleteFirst, h.id) {
				broken("a kept object is deleted", results.HarmLoss, fmt.Sprintf("deletes %s, which is marked to be kept", h.id), h.id)
			}
		}
		hasFinalizer := slices.ContainsFunc(s.Documents, func(d chart.Document) bool { return len(d.Content.GetFinalizers()) > 0 })
		if step.Op == trace.Uninstall && facts.Outcome == trace.Stuck && !hasFinalizer {
			broken("it never ends", results.HarmHang, "never ends, although the chart sets no finalizer")
		}
	}
	return sightings
}

func all(documents []chart.Document, holds func(chart.Document) bool) bool {
	return !slices.ContainsFunc(documents, func(d chart.Document) bool { return !holds(d) })
}

func isHook(d chart.Document, runsHelm bool) bool {
	return d.IsHelmHook() || (!runsHelm && d.Hook() != "")
}

// asksToStay goes by each tool's docs. Argo CD takes Helm's `keep` for its own Delete=false, which says nothing of pruning.
// A Job's TTL and a forced replacement are requests to delete that the chart makes itself.
func asksToStay(d chart.Document, op trace.Op, runsHelm bool) bool {
	switch {
	case trace.RunsOnce(d.Kind), d.IsCustom():
		// A custom resource goes with its definition.
		return false
	case runsHelm:
		return d.IsKept()
	case op == trace.Uninstall:
		return d.IsKept() || d.Has(trace.ArgoSyncOption, "Delete=false")
	default:
		return d.Has(trace.ArgoSyncOption, "Prune=false") && !d.Has(trace.ArgoSyncOption, "Force=true")
	}
}
