package words

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

func explorationSummary(e results.Search) string {
	return fmt.Sprintf("%s in %s, with --seed %d", phrase.Count(len(e.Finds), "find"), phrase.Count(e.Charts, "generated chart"), e.Seed)
}

// explorationNotes says how much was covered, and what became of the divergences that are not among the finds.
func explorationNotes(run *results.Exploration) []string {
	e := run.Search
	cells := e.Cells.Exploring + e.Cells.Shrinking + e.Cells.Confirming
	percent := func(part int) int { return (200*part + cells) / max(1, 2*cells) }
	notes := []string{
		fmt.Sprintf("The charts cover %d combinations of features. Under %d of them an engine was inconclusive.", e.Combinations, e.Inconclusive),
		fmt.Sprintf("They showed %s, of which %d were recognised without shrinking. Repeats did not bear out %d of the shrunk ones.",
			phrase.Count(e.Sightings, "divergence"), e.Known, e.Unconfirmed),
		fmt.Sprintf("In %.0f s it ran %d cells: %d%% to try new charts, %d%% to shrink, and %d%% to confirm.",
			run.Seconds, cells, percent(e.Cells.Exploring), percent(e.Cells.Shrinking), percent(e.Cells.Confirming)),
	}
	if seconds := e.Seconds.Exploring + e.Seconds.Shrinking + e.Seconds.Confirming; seconds > 0 {
		notes = append(notes, fmt.Sprintf("Shrinking took %.0f%% of the time.", 100*e.Seconds.Shrinking/seconds))
	}
	if e.Breaks > 0 {
		notes = append(notes, fmt.Sprintf("A step failed or hung in %s, and the rules of `hookdiff check` name the cause in %d.", phrase.Count(e.Breaks, "run"), e.Explained))
	}
	if e.Faults.Points > 0 {
		notes = append(notes, fmt.Sprintf("Failures were tried at %d of %s.", e.Faults.Tried, phrase.Count(e.Faults.Points, "point")))
	}
	if e.Waiting > 0 {
		notes = append(notes, fmt.Sprintf("The time ran out before %s could be shrunk. To go on, run this again with the same --out.", phrase.Count(e.Waiting, "divergence")))
	}
	return notes
}

// FindDetails says what is in a find's chart, and which scenario of the catalogue it is like.
func FindDetails(find results.Find) string {
	text := fmt.Sprintf("The chart has %s.", find.Chart)
	if find.Like != "" {
		text += fmt.Sprintf(" The catalogue's %s shows the same.", find.Like)
	}
	return text
}
