package results

import (
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/model/reason"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// migrate fills in what the files of earlier releases, and those with only the contract's fields, leave out.
func (f *File) migrate() {
	declared := map[string][]trace.Object{}
	for i, s := range f.Scenarios {
		declared[s.Name] = s.Objects
		f.Scenarios[i].Spec = s.Spec.Migrated()
	}
	for i, cell := range f.Cells {
		if _, isListed := declared[cell.Scenario]; !isListed {
			declared[cell.Scenario] = nil
			f.Scenarios = append(f.Scenarios, Scenario{Name: cell.Scenario})
		}
		f.Columns = union(f.Columns, cell.Column)
		// Where a file has no typed reasons, its masked messages are all there is.
		f.Cells[i] = reason.Complete(cell, declared[cell.Scenario])
	}
	if f.Check == nil {
		return
	}
	for i := range f.Check.Unknown {
		unknown := Release{Name: fmt.Sprint("unnamed-", i+1), File: f.Check.Chart}
		unknown.NotChecked = "it cannot be checked, and may have changed outside its manifest"
		f.Releases = append(f.Releases, StoredRelease{Release: unknown})
	}
}
