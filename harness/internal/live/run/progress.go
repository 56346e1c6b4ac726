package run

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Progress hears of a run as it goes, from many goroutines.
type Progress interface {
	// Note is a line about the run as a whole.
	Note(line string)
	// Planned comes once, before the first cell.
	Planned(cells int)
	Started(scenario string, column trace.Column)
	Finished(cell trace.Cell)
}

// NotesOnly keeps the progress of a long run to its notes, and to the cells that proved nothing.
type NotesOnly struct{ Progress }

// Started implements Progress.
func (NotesOnly) Started(string, trace.Column) {}

// Finished implements Progress.
func (p NotesOnly) Finished(cell trace.Cell) {
	if cell.Trouble() != "" && !cell.NeedsNewCluster {
		p.Note(fmt.Sprintf("%s under %s is inconclusive", cell.Scenario, cell.Column))
	}
}
