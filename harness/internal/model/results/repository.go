package results

import (
	"cmp"
	"iter"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Repository is what `hookdiff check` comes to. That of one chart has one release, which no file declares.
type Repository struct {
	Conditions
	// Request is what was asked of all the releases.
	Request Request
	Selection
	Releases []Release
}

// Selection says how a repository's releases were chosen.
type Selection struct {
	// ChangedSince is the revision of --changed-since.
	ChangedSince string `json:"changedSince,omitempty"`
	// Only holds the patterns of --only.
	Only []string `json:"only,omitempty"`
	// Unchanged counts the releases that it left out since they are the same.
	Unchanged int `json:"unchanged,omitempty"`
	// UnusedAssumptions names the objects of those for all releases that fit none.
	UnusedAssumptions []trace.ID `json:"unusedAssumptions,omitempty"`
}

// Release is one row of a repository.
type Release struct {
	// Name is unique in the repository.
	Name string `json:"name"`
	// File and Line are where the user's repository declares it.
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	// Check is nil unless it ran. Then NotChecked, BadInput or Skipped says why.
	Check      *Check `json:"-"`
	NotChecked string `json:"notChecked,omitempty"`
	BadInput   string `json:"badInput,omitempty"`
	// HasNoChart is true for a release that is not checked because it deploys none.
	HasNoChart bool `json:"hasNoChart,omitempty"`
	// IsUntouched is true for one that is not checked because no tool acts on it.
	IsUntouched bool `json:"isUntouched,omitempty"`
	// Skipped is the reason that hookdiff.yaml gives for leaving it out.
	Skipped string `json:"skipped,omitempty"`
	// Note is what else a reader must know of it.
	Note string `json:"note,omitempty"`
}

// LeavesDoubt is true for a release that may have a chart, was not checked, and is not skipped with a reason.
func (r Release) LeavesDoubt() bool {
	return r.Check == nil && r.BadInput == "" && r.Skipped == "" && !r.HasNoChart && !r.IsUntouched
}

// OfChart is the repository whose one release is the check's.
func OfChart(check *Check) *Repository {
	return &Repository{Conditions: check.Conditions, Request: check.Request, Releases: []Release{{Check: check}}}
}

// IsOneChart is true if the user named a chart, and no files that declare releases.
func (r *Repository) IsOneChart() bool { return len(r.Releases) == 1 && r.Releases[0].File == "" }

// Checks yields each release that ran, with the name that findings and scenarios have for it.
func (r *Repository) Checks() iter.Seq2[string, *Check] {
	return func(yield func(string, *Check) bool) {
		for _, release := range r.Releases {
			if r.IsOneChart() {
				release.Name = ""
			}
			if release.Check != nil && !yield(release.Name, release.Check) {
				return
			}
		}
	}
}

// Whole implements Result. The scenarios and their rows are sorted by name.
func (r *Repository) Whole() *Run {
	whole := &Run{Conditions: r.Conditions}
	for name, check := range r.Checks() {
		for _, s := range check.Scenarios {
			s.Release = name
			whole.Scenarios = append(whole.Scenarios, s)
		}
		whole.Cells = append(whole.Cells, check.Cells...)
		whole.Matrix = append(whole.Matrix, check.Matrix...)
	}
	slices.SortStableFunc(whole.Scenarios, func(a, b Scenario) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortStableFunc(whole.Matrix, func(a, b Row) int { return cmp.Compare(a.Scenario, b.Scenario) })
	return whole
}

// FindingsOf returns those of all releases. Only a repository has any.
func FindingsOf(result Result) []Finding {
	findings := []Finding{}
	repository, isRepository := result.(*Repository)
	if !isRepository {
		return findings
	}
	for name, check := range repository.Checks() {
		for _, f := range check.Findings {
			f.Release = name
			findings = append(findings, f)
		}
	}
	return findings
}

// Doubts implements Result. A change may well touch no release that can be checked.
func (r *Repository) Doubts() []string {
	isSkipped := func(release Release) bool { return release.Skipped != "" }
	if r.Problem == "" && (r.ChangedSince != "" || slices.ContainsFunc(r.Releases, isSkipped)) {
		return nil
	}
	return r.Whole().Doubts()
}

// HasUnchecked is true if any release leaves doubt.
func (r *Repository) HasUnchecked() bool { return slices.ContainsFunc(r.Releases, Release.LeavesDoubt) }

func (r *Repository) hasBadInput() bool {
	return slices.ContainsFunc(r.Releases, func(release Release) bool { return release.BadInput != "" })
}

// IsWhole is true if nothing that ran is inconclusive, and no release has bad input or leaves doubt.
func (r *Repository) IsWhole() bool {
	hasTrouble := func(cell trace.Cell) bool { return cell.Trouble() != "" }
	return len(r.Doubts()) == 0 && !r.hasBadInput() && !r.HasUnchecked() && !slices.ContainsFunc(r.Whole().Cells, hasTrouble)
}

// ExitCode implements Result.
func (r *Repository) ExitCode() int {
	fails := slices.ContainsFunc(FindingsOf(r), func(f Finding) bool { return f.Fails(r.Request.FailOn) })
	if r.Problem == "" && !fails && r.hasBadInput() {
		return fault.ExitBadInput
	}
	return r.Whole().exitCode(fails, len(r.Doubts()) > 0 || r.HasUnchecked())
}
