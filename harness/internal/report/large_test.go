package report_test

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// runOfCells repeats a saved scenario under new names. Columns past its two are those two with a setting.
func runOfCells(cells, columns int) *results.ScenarioRun {
	one, r := savedRun(), savedRun()
	r.Scenarios, r.Cells, r.Columns = nil, nil, nil
	settings := []string{"", "", "+wait", "+ssa", "+atomic", "+auto"}
	for i := range columns {
		r.Columns = append(r.Columns, trace.ParseColumn(one.Cells[i%2].Column.String()+settings[i]))
	}
	for i := range (cells + columns - 1) / columns {
		s := one.Scenarios[0]
		s.Name = fmt.Sprint("scenario-", i)
		r.Scenarios = append(r.Scenarios, s)
		for j, column := range r.Columns {
			cell := one.Cells[j%2]
			cell.Scenario, cell.Column = s.Name, column
			r.Cells = append(r.Cells, cell)
		}
	}
	return r
}

// checkOfObjects adds objects with long names, which every column treats alike, to a saved check.
func checkOfObjects(objects int) *results.Repository {
	repository, r := savedCheck()
	for i := range objects {
		name := fmt.Sprintf("release-kube-observability-stack-component-%d", i)
		var added trace.Object
		for c := range r.Cells {
			install := &r.Cells[c].Steps[0]
			e := install.Events[len(install.Events)-1]
			e.Action, e.Kind, e.Name, e.UID, e.Hook = trace.Created, "ConfigMap", name, fmt.Sprint(i), ""
			added = trace.Object{Ref: e.Ref}
			install.Events = append(slices.Clip(install.Events), e)
			r.Cells[c].Objects = append(r.Cells[c].Objects, added)
		}
		r.Scenarios[0].Objects = append(r.Scenarios[0].Objects, added)
	}
	return repository
}
