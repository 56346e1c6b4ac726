package signature

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Signature is a symptom, and the shape of the scenario that shows it.
type Signature struct {
	// Symptom says what differs, between which tools and in which sort of step, with no object's name or kind.
	Symptom string `json:"symptom"`
	Shape   Shape  `json:"shape"`
	// Cause is what a rule of `check` gives as the reason why a step broke, or "". A recording holds too little to tell it.
	Cause string `json:"cause,omitempty"`
}

// Explains goes by the causes if both have one. Else the other must have this symptom, and all that this one needs to show it.
func (s Signature) Explains(other Signature) bool {
	if s.Cause != "" && other.Cause != "" {
		return s.Cause == other.Cause
	}
	return s.Symptom == other.Symptom && other.Shape.Contains(s.Shape)
}

// Sighting is one divergence of a scenario, or one promise that a column broke.
type Sighting struct {
	Signature
	Columns []trace.Column `json:"engines"`
	// Step is a position among the scenario's steps.
	Step     int          `json:"step"`
	Subjects []trace.ID   `json:"subjects,omitempty"`
	Harm     results.Harm `json:"harm"`
	Sentence string       `json:"sentence"`
}

// IsOfOutcome is true if it is about how a step ends, and not about some of its objects.
func (s Sighting) IsOfOutcome() bool { return len(s.Subjects) == 0 }

const inBrokenStep = "failed "

// InBrokenStep is true for a difference in a step that broke under both columns. Most such differences only follow from where each broke.
func (s Sighting) InBrokenStep() bool { return strings.HasPrefix(s.Symptom, inBrokenStep) }

// Sightings compares each column with its nearest relative, which shows every divergence among them at least once.
func Sightings(s *scenario.Scenario, recordings []expected.Recording) []Sighting {
	recordings = slices.SortedFunc(slices.Values(recordings), byColumn)
	var all []Sighting
	for i, recording := range recordings {
		all = append(all, brokenPromises(s, recording)...)
		if i > 0 {
			all = append(all, between(s, relative(recordings[:i], recording), recording)...)
		}
	}
	return all
}

func byColumn(a, b expected.Recording) int { return a.Column.Compare(b.Column) }

// AreRelated is true for two versions of one tool, and for two tools that run hooks with the same code.
func AreRelated(a, b trace.Column) bool {
	return a.Tool == b.Tool || (trace.ToolNamed(a.Tool).RunsHelm && trace.ToolNamed(b.Tool).RunsHelm)
}

// relative is the newest related column, or else the first.
func relative(earlier []expected.Recording, of expected.Recording) expected.Recording {
	for _, other := range slices.Backward(earlier) {
		if AreRelated(other.Column, of.Column) {
			return other
		}
	}
	return earlier[0]
}

// Recorded returns the signature of all that a scenario's recordings show, between any two columns.
// A written scenario has more in it than its mechanism needs, so where no step broke, a signature keeps only its subjects.
func Recorded(s *scenario.Scenario) []Signature {
	if s.Expected == nil {
		return nil
	}
	recordings := slices.SortedFunc(slices.Values(s.Expected.Plain().Columns), byColumn)
	recordings = slices.DeleteFunc(recordings, func(r expected.Recording) bool { return len(r.Steps) != len(s.Steps) })
	var all []Signature
	for i, a := range recordings {
		sightings := brokenPromises(s, a)
		for _, b := range recordings[i+1:] {
			sightings = append(sightings, between(s, a, b)...)
		}
		for _, seen := range sightings {
			all = append(all, seen.Signature)
			if len(seen.Subjects) > 0 && !slices.ContainsFunc(a.Steps[:seen.Step+1], func(f expected.Facts) bool { return f.Outcome != trace.Succeeded }) {
				seen.Shape.Objects = slices.DeleteFunc(slices.Clone(seen.Shape.Objects), func(f Features) bool { return !slices.Contains(f, subject) })
				all = append(all, seen.Signature)
			}
		}
	}
	return all
}

// between keeps only the first divergence of each object, and none after the outcomes have parted, since the rest follows from those.
func between(s *scenario.Scenario, a, b expected.Recording) (sightings []Sighting) {
	parted := map[trace.ID]bool{}
	for _, d := range judge.Diverge(a, b) {
		step := slices.IndexFunc(a.Steps, func(f expected.Facts) bool { return f.Step == d.Step })
		if step > 0 && installedNothing(a) && installedNothing(b) {
			break
		}
		x, y := a.Steps[step], b.Steps[step]
		unsupported := x.Outcome == trace.Unsupported || y.Outcome == trace.Unsupported
		seen := Sighting{Columns: d.Between[:], Step: step, Sentence: d.InItsStep()}
		var left, right string
		switch {
		case d.In == results.InOutcome:
			left, right = endings(x, y)
			seen.Harm = outcomeHarm(x, y)
		case unsupported:
			// The object's later life follows from that too.
			parted[d.Object] = true
		case d.In == results.InOrder && len(parted) == 0:
			left, right, seen.Subjects = orders(x, y)
			seen.Harm = results.HarmOrder
		case d.In == results.InLife && !parted[d.Object]:
			left, right = lives(x.Lives[d.Object], y.Lives[d.Object])
			seen.Subjects, seen.Harm = []trace.ID{d.Object}, lifeHarm(d.Object, x, y)
			parted[d.Object] = true
		case d.In == results.InContent && !parted[d.Object]:
			left, right = content(x, d.Object), content(y, d.Object)
			seen.Subjects, seen.Harm = []trace.ID{d.Object}, results.HarmContent
			parted[d.Object] = true
		}
		if left != right {
			one, other := sides(a.Column, b.Column)
			seen.Symptom = fmt.Sprintf("%s: %s under %s, %s under %s", phase(s.Steps[step].Op), left, one, right, other)
			if d.In != results.InOutcome && x.Outcome != trace.Succeeded {
				seen.Symptom = inBrokenStep + seen.Symptom
			}
			seen.Shape = shapeOf(s, step, seen.Subjects)
			sightings = append(sightings, seen)
		}
		// A test changes no release, so the two can still be compared if only one has run it.
		if d.In == results.InOutcome && (!unsupported || s.Steps[step].Op != trace.Test) {
			break
		}
	}
	return sightings
}

// installedNothing is true if the chart was refused whole. The later steps then only show what a tool says of a release that is not there.
func installedNothing(r expected.Recording) bool {
	return r.Steps[0].Outcome == trace.Failed && len(r.Steps[0].Lives) == 0
}

// sides names two columns no more exactly than it takes to tell them apart.
func sides(a, b trace.Column) (string, string) {
	switch {
	case a.Tool != b.Tool:
		return a.Tool + string(a.Settings), b.Tool + string(b.Settings)
	case a.Line() != b.Line():
		return a.Line().String(), b.Line().String()
	default:
		return a.String(), b.String()
	}
}

// phase is the same for an install and an upgrade, as it is to Argo CD.
func phase(op trace.Op) string {
	if op.Deploys() {
		return "deploy"
	}
	return string(op)
}

// ending is the same for Helm's timeout and for Argo CD's wait without one.
func ending(f expected.Facts) string {
	if f.TimedOut || f.Outcome == trace.Stuck {
		return "hangs"
	}
	return string(f.Outcome)
}

// endings leaves out how a step ended if the other column has no such step, since it then differs however it ends.
func endings(x, y expected.Facts) (string, string) {
	const supported = "supported"
	switch {
	case x.Outcome == trace.Unsupported:
		return ending(x), supported
	case y.Outcome == trace.Unsupported:
		return supported, ending(y)
	default:
		return ending(x), ending(y)
	}
}

func outcomeHarm(x, y expected.Facts) results.Harm {
	switch both := []string{ending(x), ending(y)}; {
	case slices.Contains(both, string(trace.Unsupported)):
		return results.HarmLife
	case slices.Contains(both, "hangs"):
		return results.HarmHang
	default:
		return results.HarmFailure
	}
}

func count(life trace.Life, action trace.Action) int {
	return len(slices.DeleteFunc(slices.Clone(life), func(other trace.Action) bool { return other != action }))
}

// lives names only the first respect in which two differ, so that a delete policy or a Job's end makes no new symptom.
func lives(x, y trace.Life) (string, string) {
	for _, action := range []trace.Action{trace.Looping, trace.Created, trace.Deleted, trace.Deleting, trace.Crashed, trace.Completed} {
		switch cmp.Compare(count(x, action), count(y, action)) {
		case 1:
			return string(action), "not"
		case -1:
			return "not", string(action)
		}
	}
	return x.String(), y.String()
}

func lifeHarm(id trace.ID, x, y expected.Facts) results.Harm {
	if trace.HoldsData(id.Kind()) && x.Lives[id].StartsDeleted() != y.Lives[id].StartsDeleted() {
		return results.HarmLoss
	}
	return results.HarmLife
}

func content(f expected.Facts, id trace.ID) string {
	if len(f.Changes[id]) == 0 {
		return "unchanged"
	}
	return "changed"
}

func orders(x, y expected.Facts) (left, right string, subjects []trace.ID) {
	first, second := judge.Inversion(x, y)
	var actions []string
	for _, moment := range []string{first, second} {
		words := strings.Fields(moment)
		subjects = append(subjects, trace.ID(words[0]))
		actions = append(actions, words[1])
	}
	return actions[0] + " before " + actions[1], "the reverse", subjects
}
