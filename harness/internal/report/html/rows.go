package html

import (
	"cmp"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

// row is a scenario, a release or a probe.
type row struct {
	Name, Claim, Verdict, Page, Release, Kind string
	Tags, Links                               []string
	Differences                               []difference
	Mismatches                                []results.Mismatch
	Sources                                   []results.Source
	Objects                                   []object
	Cells                                     []cell
}

type difference struct {
	Step, Sentence string
	Object         trace.ID `json:",omitempty"`
}

// object is one that the chart declares, or that a cell has an event of.
type object struct {
	ID trace.ID
	// Role is "hook", "plain", or "" where the record does not show which.
	Role string
	// Hook is its annotation as Argo CD reads it, and HelmHook as the tools that run Helm do.
	Hook     string `json:",omitempty"`
	HelmHook string `json:",omitempty"`
	Template string `json:",omitempty"`
	Line     int    `json:",omitempty"`
}

func newRow(o words.Overview, s results.Scenario, judged results.Row, repeats map[results.Key][]trace.Cell) row {
	r := row{
		Name:       s.Name,
		Claim:      s.Spec.Claim,
		Release:    s.Release,
		Kind:       s.Spec.Kind,
		Links:      s.Spec.Links,
		Sources:    s.Sources,
		Verdict:    words.Verdict(judged.Verdict),
		Mismatches: judged.Mismatches,
		Tags:       slices.DeleteFunc(append([]string{s.Spec.Group}, s.Spec.Tags...), func(tag string) bool { return tag == "" }),
	}
	if s.Probe != nil {
		r.Claim = "This is a probe, a further run that hookdiff added. " + s.Probe.About
	}
	if s.Spec.Kind != "" {
		r.Page = phrase.KindPage(s.Spec.Kind)
	}
	for _, d := range judged.Divergences {
		r.Differences = append(r.Differences, difference{Step: d.Step, Sentence: d.Sentence, Object: d.Object})
	}
	var shown []trace.Cell
	for _, square := range judged.Squares {
		traced := repeats[results.Key{Scenario: s.Name, Column: square.Column}][square.Shown]
		c := newCell(traced, square)
		if o.Rerun != nil {
			c.Rerun = o.Rerun(s, square.Column)
		}
		shown = append(shown, traced)
		r.Cells = append(r.Cells, c)
	}
	r.Objects = objectsOf(s, shown)
	return r
}

// objectsOf lists them in the order of their first events, and then those that no engine touched.
func objectsOf(s results.Scenario, cells []trace.Cell) []object {
	var objects []object
	positions := map[trace.ID]int{}
	at := func(id trace.ID) *object {
		if _, known := positions[id]; !known {
			positions[id] = len(objects)
			objects = append(objects, object{ID: id})
		}
		return &objects[positions[id]]
	}
	var namer trace.Namer
	for _, c := range cells {
		namer = c.Namer()
		for _, step := range c.Steps {
			for _, e := range step.Events {
				// A refused request does not say whether it was for a hook.
				if o := at(namer.Event(e)); e.Action != trace.Rejected {
					o.note(e.Hook)
					if !e.PlainToHelm {
						o.HelmHook = cmp.Or(o.HelmHook, e.Hook)
					}
				}
			}
			for _, b := range step.Blockers {
				if b.Needs != nil {
					at(namer.ID(*b.Needs, ""))
				}
			}
		}
	}
	if namer.Generated != "" {
		namer.Namespace, namer.Generated = trace.ReleaseName(0), trace.ReleaseName(0)
	}
	for _, declared := range s.Objects {
		o := at(namer.Object(declared))
		o.Template, o.Line = declared.Template, declared.Line
		o.note(declared.Hook())
		if declared.Hook() != "" {
			o.HelmHook = declared.Annotations[trace.HelmHook]
		}
	}
	return objects
}

func (o *object) note(hook string) {
	if hook != "" {
		o.Role, o.Hook = "hook", hook
	} else if o.Role == "" {
		o.Role = "plain"
	}
}
