package valuesearch

import (
	"maps"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// effect is what some settings do to the rendering.
type effect struct {
	dropped, added []chart.Document
	// reannotated lists the objects whose life-cycle annotations change.
	reannotated []chart.Document
}

func (v Search) effectOf(documents []chart.Document) effect {
	// An object with a random name is another in every rendering.
	unstable := func(d chart.Document) bool {
		return slices.ContainsFunc(v.documents, func(old chart.Document) bool { return old.Is(trace.UnstableName) && old.SamePlace(d) }) &&
			slices.ContainsFunc(documents, d.SamePlace)
	}
	e := effect{
		dropped: slices.DeleteFunc(chart.Without(v.documents, documents), unstable),
		added:   slices.DeleteFunc(chart.Without(documents, v.documents), unstable),
	}
	before := chart.ByRef(v.documents)
	for _, d := range chart.ByRef(documents) {
		if old, existed := before[d.Ref]; existed && !maps.Equal(old.Annotations, d.Annotations) {
			e.reannotated = append(e.reannotated, d)
		}
	}
	slices.SortFunc(e.reannotated, func(a, b chart.Document) int { return strings.Compare(a.String(), b.String()) })
	return e
}

// Touched lists the objects that come, go or get other annotations.
func (e effect) Touched() []trace.Ref {
	return refsOf(slices.Concat(e.dropped, e.added, e.reannotated))
}

// dropsThePoint is true if the chart would no longer do its job, or would lose data.
func (e effect) dropsThePoint() bool {
	return slices.ContainsFunc(e.dropped, func(d chart.Document) bool { return d.Lasts() || (trace.HoldsData(d.Kind) && d.Kind != "Secret") })
}

// Sentence says what happens to them.
func (e effect) Sentence() string {
	var parts []string
	for i, documents := range [][]chart.Document{e.dropped, e.added, e.reannotated} {
		if len(documents) > 0 {
			parts = append(parts, []string{"turns off ", "turns on ", "changes the hook annotations of "}[i]+phrase.Refs(refsOf(documents)))
		}
	}
	return strings.Join(parts, ", and ")
}

func refsOf(documents []chart.Document) []trace.Ref {
	var refs []trace.Ref
	for _, d := range documents {
		refs = append(refs, d.Ref)
	}
	return refs
}

// Flip is a switch that has been turned, and what that does.
type Flip struct {
	chart.Setting
	effect
}

// mostSwitches bounds the switches that are run for one finding.
const mostSwitches = 3

// Switches returns those that change the object's annotations or, with mayDrop, take it out. The ones that touch least come first.
func (v Search) Switches(ref trace.Ref, mayDrop bool) []Flip {
	d, rendered := chart.ByRef(v.documents)[ref]
	if !rendered {
		return nil
	}
	var flips []Flip
	for _, setting := range v.readBy(d, func(value any) bool { return value == true || value == false }) {
		setting.Value = setting.Value != true
		documents, err := v.render([]chart.Setting{setting})
		if err != nil {
			continue
		}
		e := v.effectOf(documents)
		drops := slices.Contains(refsOf(e.dropped), ref)
		if ((drops && mayDrop) || slices.Contains(refsOf(e.reannotated), ref)) && !e.dropsThePoint() {
			flips = append(flips, Flip{setting, e})
		}
	}
	slices.SortStableFunc(flips, func(a, b Flip) int { return len(a.Touched()) - len(b.Touched()) })
	return flips[:min(len(flips), mostSwitches)]
}
