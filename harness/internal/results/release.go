package results

import (
	"cmp"
	"iter"
	"slices"
)

// Release is one row of a check of Applications, HelmReleases or several charts.
type Release struct {
	// Name is unique in the run.
	Name string `json:"name"`
	// File and Line are where the user's repository declares it.
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	// Check is nil unless it ran. Then NotChecked, BadInput or Skipped says why.
	Check      *Check `json:"check,omitempty"`
	NotChecked string `json:"notChecked,omitempty"`
	BadInput   string `json:"badInput,omitempty"`
	// HasNoChart is true for a release that is not checked because it deploys none.
	HasNoChart bool `json:"hasNoChart,omitempty"`
	// Skipped is the reason that hookdiff.yaml gives for leaving it out.
	Skipped string `json:"skipped,omitempty"`
	// Note is what else a reader must know of it.
	Note string `json:"note,omitempty"`
}

// Parts yields each release that ran, as the run that it would have had alone.
func (r *Run) Parts() iter.Seq2[string, *Run] {
	parts := map[string]*Run{}
	for _, release := range r.Releases {
		parts[release.Name] = &Run{Cluster: r.Cluster, Columns: r.Columns, Check: release.Check}
	}
	byScenario := map[string]*Run{}
	for _, s := range r.Scenarios {
		byScenario[s.Name] = cmp.Or(parts[s.Release], new(Run))
		byScenario[s.Name].Scenarios = append(byScenario[s.Name].Scenarios, s)
	}
	for _, cell := range r.Cells {
		if part := byScenario[cell.Scenario]; part != nil {
			part.Cells = append(part.Cells, cell)
		}
	}
	for _, row := range r.Matrix {
		if part := byScenario[row.Scenario]; part != nil {
			part.Matrix = append(part.Matrix, row)
		}
	}
	for _, f := range r.Findings {
		if part := parts[f.Release]; part != nil {
			part.Findings = append(part.Findings, f)
		}
	}
	return func(yield func(string, *Run) bool) {
		for _, release := range r.Releases {
			if release.Check != nil && !yield(release.Name, parts[release.Name]) {
				return
			}
		}
	}
}

// HasBadInput is true if a release could not be checked through a mistake of the user's.
func (r *Run) HasBadInput() bool {
	return slices.ContainsFunc(r.Releases, func(release Release) bool { return release.BadInput != "" })
}

// LeavesDoubt is true for a release that may have a chart, was not checked, and is not skipped with a reason.
func (r Release) LeavesDoubt() bool {
	return r.Check == nil && r.BadInput == "" && r.Skipped == "" && !r.HasNoChart
}

// HasUnchecked is true if any release leaves doubt.
func (r *Run) HasUnchecked() bool {
	return slices.ContainsFunc(r.Releases, Release.LeavesDoubt) || (r.Check != nil && r.Check.Unknown > 0)
}
