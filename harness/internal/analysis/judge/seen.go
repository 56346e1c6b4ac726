package judge

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// seenUnder says in a few words what a user of one column would notice: how its steps end, and its side of what sets the row's columns apart.
func seenUnder(own expected.Recording, all []expected.Recording, divergences []results.Divergence) string {
	if len(own.Race) > 0 {
		return "varies from run to run"
	}
	var phrases []string
	broken := slices.IndexFunc(own.Steps, func(f expected.Facts) bool { return endingWords(f) != "" })
	for _, d := range telling(all, divergences) {
		step := slices.IndexFunc(own.Steps, func(f expected.Facts) bool { return f.Step == d.Step })
		// After a broken step, or in one that the column lacks, an object's fate is only a consequence.
		if step < 0 || (broken >= 0 && broken < step) || own.Steps[step].Outcome == trace.Unsupported {
			continue
		}
		phrase := sideOf(d, own, step, all)
		if len(own.Steps) > 1 {
			phrase += " on " + d.Step
		}
		if !slices.Contains(phrases, phrase) {
			phrases = append(phrases, phrase)
		}
	}
	for _, facts := range own.Steps {
		if ending := endingWords(facts); ending != "" {
			phrases = append(phrases, facts.Step+" "+ending)
		}
	}
	if len(phrases) == 0 {
		return "succeeds"
	}
	return strings.Join(phrases, "; ")
}

func endingWords(f expected.Facts) string {
	switch {
	case f.Outcome == trace.Stuck:
		return "hangs"
	case f.TimedOut && f.Outcome == trace.Failed:
		return "times out"
	case f.Outcome == trace.Failed:
		return "fails"
	case f.Outcome == trace.Unsupported:
		return "is not supported"
	default:
		return ""
	}
}

// telling picks, for each pair of columns, the divergence that a user would care about most, unless that is how a step ends.
func telling(all []expected.Recording, divergences []results.Divergence) (picked []results.Divergence) {
	weight := func(d results.Divergence) int {
		if d.In == results.InLife && trace.HoldsData(d.Object.Kind()) && isLostSomewhere(d, all) {
			return 0
		}
		return 1 + slices.Index([]string{results.InContent, results.InOutcome, results.InLife, results.InOrder}, d.In)
	}
	for len(divergences) > 0 {
		end := slices.IndexFunc(divergences, func(d results.Divergence) bool { return d.Between != divergences[0].Between })
		if end < 0 {
			end = len(divergences)
		}
		pair := divergences[:end]
		// What comes after the outcomes have parted follows from that.
		if at := slices.IndexFunc(pair, func(d results.Divergence) bool { return d.In == results.InOutcome }); at >= 0 {
			pair = pair[:at+1]
		}
		if best := slices.MinFunc(pair, func(a, b results.Divergence) int { return weight(a) - weight(b) }); best.In != results.InOutcome {
			picked = append(picked, best)
		}
		divergences = divergences[end:]
	}
	return picked
}

func factsOf(d results.Divergence, all []expected.Recording) (sides []expected.Facts) {
	for _, column := range d.Between {
		recording := all[slices.IndexFunc(all, func(r expected.Recording) bool { return r.Column == column })]
		sides = append(sides, recording.Steps[slices.IndexFunc(recording.Steps, func(f expected.Facts) bool { return f.Step == d.Step })])
	}
	return sides
}

func isLostSomewhere(d results.Divergence, all []expected.Recording) bool {
	return slices.ContainsFunc(factsOf(d, all), func(f expected.Facts) bool { return f.Lives[d.Object].StartsDeleted() })
}

func sideOf(d results.Divergence, own expected.Recording, step int, all []expected.Recording) string {
	facts, sides := own.Steps[step], factsOf(d, all)
	switch d.In {
	case results.InContent:
		first, second := sets.New(sides[0].Changes[d.Object]...), sets.New(sides[1].Changes[d.Object]...)
		fields := sets.List(first.SymmetricDifference(second))
		field := fmt.Sprintf("%s of %s", fields[0][strings.LastIndex(fields[0], ".")+1:], d.Object)
		if slices.Contains(facts.Changes[d.Object], fields[0]) {
			return field + " changes"
		}
		return field + " stays the same"
	case results.InOrder:
		first, second := Inversion(sides[0], sides[1])
		position := func(name string) int {
			return slices.IndexFunc(facts.Order, func(group expected.Words) bool { return slices.Contains(group, name) })
		}
		switch a, b := position(first), position(second); {
		case a < 0 || b < 0 || a == b:
			return "no fixed order"
		case b < a:
			first, second = second, first
		}
		return momentWords(first) + " before " + momentWords(second)
	default:
		return string(d.Object) + " " + fate(d.Object, own.Steps[:step+1])
	}
}

// fate is what the last of the steps does to the object.
func fate(id trace.ID, steps []expected.Facts) string {
	facts, there := steps[len(steps)-1], map[trace.ID]bool{}
	for _, earlier := range steps[:len(steps)-1] {
		if life := earlier.Lives[id]; len(life) > 0 {
			there[id] = !life.EndsDeleted()
		}
	}
	life := facts.Lives[id]
	switch {
	case len(life) == 0 && !there[id] && trace.RunsOnce(id.Kind()):
		return "does not run"
	case id.Kind() == "PersistentVolumeClaim" && life.StartsDeleted() && !life.EndsDeleted():
		return "is replaced by an empty one"
	case life.Equal(trace.Life{trace.Created, trace.Completed}):
		return "runs"
	case life.Equal(trace.Life{trace.Created, trace.Completed, trace.Deleted}):
		return "runs and is deleted"
	case life.Equal(trace.Life{trace.Deleted, trace.Created, trace.Completed}):
		return "runs again"
	default:
		return "is " + lifeWords(facts, id, there)
	}
}
