package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Diverge lists where two engines part, step by step, the outcome first.
func Diverge(a, b expected.Recording) []results.Divergence {
	return divergeAs(a, b, a.Column.Title(), b.Column.Title())
}

// divergeAs calls the two left and right in its sentences.
func divergeAs(a, b expected.Recording, left, right string) []results.Divergence {
	var all []results.Divergence
	there := [2]map[trace.ID]bool{{}, {}}
	for i := range min(len(a.Steps), len(b.Steps)) {
		x, y := a.Steps[i], b.Steps[i]
		if x.Outcome == trace.Skipped || y.Outcome == trace.Skipped {
			break
		}
		add := func(in string, id trace.ID, sentence string, args ...any) {
			all = append(all, results.Divergence{Between: [2]trace.Column{a.Column, b.Column}, Step: x.Step, In: in, Object: id, Sentence: fmt.Sprintf(sentence, args...)})
		}
		if outcomeWords(x) != outcomeWords(y) {
			add(results.InOutcome, "", "The %s %s under %s, but %s under %s.", x.Step, outcomeVerb(x), left, outcomeVerb(y), right)
		}
		for _, id := range sortedKeys(x.Lives, y.Lives) {
			if !x.Lives[id].Equal(y.Lives[id]) {
				add(results.InLife, id, "%s is %s under %s, but %s under %s.", id, lifeWords(x, id, there[0]), left, lifeWords(y, id, there[1]), right)
			}
		}
		if first, second := Inversion(x, y); first != "" {
			id, _, _ := strings.Cut(first, " ")
			add(results.InOrder, trace.ID(id), "%s before %s under %s, but after it under %s.", momentWords(first), momentWords(second), left, right)
		}
		for _, id := range sortedKeys(x.Changes, y.Changes) {
			if contentOf(x, id) != contentOf(y, id) {
				add(results.InContent, id, "%s %s under %s, but %s under %s.", id, contentOf(x, id), left, contentOf(y, id), right)
			}
		}
		for side, facts := range []expected.Facts{x, y} {
			for id, life := range facts.Lives {
				there[side][id] = !life.EndsDeleted()
			}
		}
	}
	return all
}

// Inversion returns two events, such as "Job/x created", that come in that order in x and in the other in y. Both are "" if there are none.
func Inversion(x, y expected.Facts) (first, second string) {
	first, second, _ = inversion(x.Order, comparableRanks(x.Order, y.Order))
	return first, second
}

func outcomeVerb(f expected.Facts) string {
	verb := map[trace.Outcome]string{trace.Succeeded: "succeeds", trace.Failed: "fails"}[f.Outcome]
	if verb == "" {
		verb = "is " + string(f.Outcome)
	}
	if f.TimedOut {
		verb += " after its whole timeout"
	}
	return verb
}

var actionPhrases = map[trace.Action]string{trace.Completed: "run", trace.Crashed: "run in vain", trace.Deleting: "marked for deletion"}

func lifeWords(f expected.Facts, id trace.ID, there map[trace.ID]bool) string {
	life := f.Lives[id]
	isThere, hasBeen := there[id]
	switch {
	case len(life) == 0 && len(f.Changes[id]) > 0:
		return "updated in place"
	case len(life) == 0 && isThere:
		return "left in place"
	case len(life) == 0 && hasBeen:
		return "already gone"
	case len(life) == 0 && id.Kind() == "PersistentVolumeClaim":
		// A scenario's trace leaves out a claim that a controller made and no engine touched.
		return "not touched by the installer"
	case len(life) == 0:
		return "not created"
	}
	var phrases []string
	for i, action := range life {
		if action == trace.Created && i > 0 && life[i-1] == trace.Deleted {
			phrases[len(phrases)-1] = "recreated"
			if slices.Contains(phrases[:len(phrases)-1], "recreated") {
				phrases[len(phrases)-1] = "recreated again"
			}
		} else {
			phrases = append(phrases, cmp.Or(actionPhrases[action], string(action)))
		}
	}
	return phrase.List(phrases)
}

func names(divergences []results.Divergence) []string {
	list := make([]string, len(divergences))
	for i, d := range divergences {
		list[i] = d.Name()
	}
	return list
}

// classes gives the same letter to engines that do not diverge. It also returns the divergences of each
// new class from the one that it is best compared with: its own tool's first class, or else the very first.
func classes(recordings []expected.Recording) (letters []string, divergences []results.Divergence) {
	var founders []expected.Recording
	for _, recording := range recordings {
		class := 0
		for class < len(founders) && len(Diverge(founders[class], recording)) > 0 {
			class++
		}
		if class == len(founders) {
			if founders = append(founders, recording); class > 0 {
				divergences = append(divergences, Diverge(nearest(founders[:class], recording), recording)...)
			}
		}
		letters = append(letters, string(rune('A'+class%26)))
	}
	return letters, divergences
}

func nearest(founders []expected.Recording, to expected.Recording) expected.Recording {
	for _, founder := range founders {
		if founder.Column.Tool == to.Column.Tool {
			return founder
		}
	}
	return founders[0]
}
