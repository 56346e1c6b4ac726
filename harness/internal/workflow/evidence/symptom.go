package evidence

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/contrast"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/model/claim"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// symptom is what reproduce.sh looks for: a sign that the bug has in every repeat, or that the scenario names for it.
type symptom struct {
	// column has the bug, and cell is the repeat that is told.
	column trace.Column
	// sound is the column that it was held against, or itself.
	sound trace.Column
	cell  trace.Cell
	step  int
	// isRace is true if only some runs have the sign.
	isRace bool
	// sign has no test if no shell can see the bug.
	sign
}

func (s symptom) words() string {
	step := s.cell.Steps[s.step].Label()
	if len(s.objects) == 0 {
		return fmt.Sprintf("The %s %s.", step, s.sentence)
	}
	return fmt.Sprintf("In the %s, %s.", step, s.sentence)
}

// symptom prefers the scenario's own words for the bug, then its expectations, then anything in which a sound engine differs.
func (c Case) symptom() symptom {
	faulty := c.faulty()
	sound, hasSound := c.sound(faulty)
	found := symptom{column: faulty, sound: sound, cell: c.cells(faulty)[0]}
	written := c.Scenario.Spec
	preferences := []func(step int, s sign) bool{
		func(step int, s sign) bool {
			return c.differs(step, s, sound) && slices.Contains(written.Sentences(faulty, written.Steps[step].Label()), s.sentence)
		},
		func(step int, s sign) bool { return c.differs(step, s, sound) },
	}
	fewest := len(c.cells(faulty))
	switch {
	case written.Bug != nil && written.Bug.Tool == c.Project && len(written.Bug.Shows) > 0:
		fewest = 1
		preferences = []func(int, sign) bool{func(step int, s sign) bool { return written.Bug.Shows[written.Steps[step].Label()] == s.sentence }}
	case c.Finding != nil:
		preferences = []func(int, sign) bool{func(step int, s sign) bool {
			isHarm := found.cell.Steps[step].Broke() || strings.HasSuffix(s.sentence, " is deleted") || (hasSound && c.differs(step, s, sound))
			return written.Steps[step].Label() == c.Finding.Step && isHarm
		}}
	case !hasSound:
		preferences = []func(int, sign) bool{func(step int, _ sign) bool { return found.cell.Steps[step].Broke() }}
	}
	signs := signsOf(c.watchable())
	for _, isWanted := range preferences {
		for step := range found.cell.Steps {
			if at := slices.IndexFunc(signs, func(s sign) bool {
				return isWanted(step, s) && c.holdsIn(faulty, step, s.sentence) >= fewest
			}); at >= 0 {
				found.step, found.sign = step, signs[at]
				found.isRace = written.Race(faulty) != "" || c.holdsIn(faulty, step, found.sentence) < len(c.cells(faulty))
				return found
			}
		}
	}
	return found
}

// watchable lists the chart's objects, or the finding's. A custom kind cannot be watched before the step has defined it.
func (c Case) watchable() (ids []trace.ID) {
	for _, d := range c.Scenario.Documents {
		id := c.Scenario.Namer().Object(d.Object)
		if !d.IsCustom() && !slices.Contains(ids, id) && (c.Finding == nil || slices.Contains(c.Finding.Objects(), d.Ref)) {
			ids = append(ids, id)
		}
	}
	return ids
}

// holdsIn counts the column's repeats of which the sentence is true.
func (c Case) holdsIn(column trace.Column, step int, sentence string) (count int) {
	for _, cell := range c.cells(column) {
		if holds(sentence, cell.Views()[step]) {
			count++
		}
	}
	return count
}

func holds(sentence string, step trace.View) bool {
	parsed, err := claim.Parse(sentence)
	if err != nil {
		// A user's object may have a name that no sentence can hold.
		return false
	}
	isTrue, _ := parsed.Check(step)
	return isTrue
}

// differs is true if a shell would not see the sign under the sound engine. It cannot tell a failure from a hang.
func (c Case) differs(step int, s sign, sound trace.Column) bool {
	other := c.cells(sound)[0].Steps[step]
	isBreak := s.sentence == "fails" || s.sentence == "is stuck"
	return other.Outcome != trace.Unsupported && c.holdsIn(sound, step, s.sentence) == 0 && (!isBreak || !other.Broke())
}

// faulty is the project's column that does the most harm. Among equals it is the user's own build, or else the last.
func (c Case) faulty() trace.Column {
	ours, _ := c.sides()
	slices.Reverse(ours)
	return slices.MaxFunc(ours, func(a, b trace.Column) int { return slices.Compare(c.guilt(a), c.guilt(b)) })
}

// guilt ranks a column, by the weightiest reason first.
func (c Case) guilt(column trace.Column) []int {
	shown, own := c.Shown[column], 0
	if bug := c.Scenario.Spec.Bug; bug != nil {
		for step, written := range c.Scenario.Spec.Steps {
			shown += c.holdsIn(column, step, bug.Shows[written.Label()])
		}
	}
	for _, change := range c.Scenario.Spec.Changes {
		if column.Tool == change.Tool && column.Version == change.Before {
			shown++
		}
	}
	if column.IsLocal() {
		own++
	}
	return []int{shown, len(contrast.Harms(c.run().Scenarios[0], c.cells(column)[0])), own}
}

// sound is the column to hold the faulty one against: a release of the same tool that does better, or else any that differs.
func (c Case) sound(faulty trace.Column) (trace.Column, bool) {
	ours, theirs := c.sides()
	better := slices.DeleteFunc(slices.Clone(ours), func(other trace.Column) bool { return slices.Compare(c.guilt(other), c.guilt(faulty)) >= 0 })
	own, _ := judge.Behaviour(c.cells(faulty))
	for _, column := range slices.Concat(better, theirs, ours) {
		if other, _ := judge.Behaviour(c.cells(column)); len(judge.Diverge(own, other)) > 0 {
			return column, true
		}
	}
	return faulty, false
}
