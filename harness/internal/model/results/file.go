package results

import (
	"cmp"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// SchemaVersion is the format that this release writes.
const SchemaVersion = 1

// File is the format of results.json, which holds any one Result.
type File struct {
	SchemaVersion int `json:"schemaVersion" jsonschema:"enum=1"`
	Run
	Shards  []Shard `json:"shards,omitempty"`
	Partial bool    `json:"partial,omitempty"`
	// Check is set for a repository. Releases is too, unless that is one chart.
	Check    *StoredCheck    `json:"check,omitempty"`
	Releases []StoredRelease `json:"releases,omitempty"`
	// Explored is set for an exploration.
	Explored *Search `json:"explored,omitempty"`
	// Compared is set for a comparison.
	Compared *Contrast `json:"compared,omitempty"`
	Findings []Finding `json:"findings"`
}

// StoredCheck is a repository's part of a File.
type StoredCheck struct {
	Request
	Selection
	// Unknown is only in the files of commit 322ab78, which counted the releases that it could not compare, and gave them no row.
	Unknown int `json:"unknown,omitempty"`
}

// StoredRelease has its scenarios, cells and findings among the file's own.
type StoredRelease struct {
	Release
	Request *Request `json:"check,omitempty"`
}

func fileOf(result Result) File {
	file := File{SchemaVersion: SchemaVersion, Run: *result.Whole(), Findings: FindingsOf(result)}
	// The format has a list there, even an empty one.
	file.Cells = append([]trace.Cell{}, file.Cells...)
	return file
}

// File implements Result.
func (r *ScenarioRun) File() File {
	file := fileOf(r)
	file.Shards, file.Partial = r.Shards, r.Partial
	return file
}

// File implements Result.
func (e *Exploration) File() File {
	file := fileOf(e)
	file.Explored = new(e.Search)
	return file
}

// File implements Result.
func (r *Repository) File() File {
	file := fileOf(r)
	file.Check = &StoredCheck{Request: r.Request, Selection: r.Selection}
	for _, release := range r.Releases {
		stored := StoredRelease{Release: release}
		if release.Check != nil {
			stored.Request = &release.Check.Request
		}
		if r.IsOneChart() {
			file.Check.Request = *cmp.Or(stored.Request, &r.Request)
		} else {
			file.Releases = append(file.Releases, stored)
		}
	}
	return file
}

// Result is what the file holds, whichever release of hookdiff wrote it.
func (f File) Result() Result {
	f.migrate()
	switch {
	case f.Explored != nil:
		return &Exploration{Run: f.Run, Search: *f.Explored}
	case f.Compared != nil:
		return &Comparison{ScenarioRun: ScenarioRun{Run: f.Run, Shards: f.Shards, Partial: f.Partial}, Contrast: *f.Compared}
	case f.Check == nil:
		return &ScenarioRun{Run: f.Run, Shards: f.Shards, Partial: f.Partial}
	case len(f.Releases) == 0 && f.Check.ChangedSince == "":
		return OfChart(&Check{Run: f.Run, Request: f.Check.Request, Findings: f.Findings})
	default:
		return f.repository()
	}
}

func (f File) repository() *Repository {
	r := &Repository{Conditions: f.Conditions, Request: f.Check.Request, Selection: f.Check.Selection}
	byRelease, byScenario := map[string]*Check{}, map[string]*Check{}
	for _, stored := range f.Releases {
		if stored.Request != nil {
			stored.Check = &Check{Request: *stored.Request}
			stored.Check.Conditions = Conditions{Cluster: f.Cluster, Columns: f.Columns}
			byRelease[stored.Name] = stored.Check
		}
		r.Releases = append(r.Releases, stored.Release)
	}
	// What names no release that ran goes here, and so belongs to none.
	stray := new(Check)
	for _, s := range f.Scenarios {
		check := cmp.Or(byRelease[s.Release], stray)
		check.Scenarios = append(check.Scenarios, s)
		byScenario[s.Name] = check
	}
	for _, cell := range f.Cells {
		check := byScenario[cell.Scenario]
		check.Cells = append(check.Cells, cell)
	}
	for _, finding := range f.Findings {
		check := cmp.Or(byRelease[finding.Release], stray)
		check.Findings = append(check.Findings, finding)
	}
	return r
}
