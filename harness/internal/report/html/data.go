package html

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

// pageData is what the page's script reads.
type pageData struct {
	Summary, Headline, Coverage, Cluster, Next        string
	Subject                                           string
	ExitCode                                          int
	IsCheck, IsExploration, IsComparison              bool
	Doubts, Notes, Settings, Assumptions, Tags, Kinds []string
	Engines                                           []engine
	Rows                                              []row
	Findings                                          []findingCard
	Releases                                          []release
	Finds                                             []find
}

type engine struct{ Name, Title string }

type release struct {
	Name, File, Verdict, Detail, Next string
	HasRun                            bool
}

type find struct {
	Name, Harm, Sentence, Details, Rerun string
	Columns                              []string
}

func newPageData(result results.Result) pageData {
	o := words.OverviewOf(result)
	data := pageData{
		Summary:     o.Summary(),
		Headline:    o.Headline,
		Subject:     o.Subject,
		Coverage:    strings.TrimPrefix(o.Coverage, ". "),
		Cluster:     o.Cluster.String(),
		Next:        o.Next,
		ExitCode:    o.ExitCode,
		Doubts:      o.Doubts,
		Notes:       o.Notes,
		Settings:    o.Settings,
		Assumptions: words.Assumptions(o.Run),
	}
	switch r := result.(type) {
	case *results.Repository:
		data.IsCheck, data.Findings, data.Releases = true, newFindings(o, r), newReleases(r)
	case *results.Comparison:
		data.IsComparison, data.Finds = true, newDifferences(r)
	case *results.Exploration:
		data.IsExploration, data.Finds = true, newFinds(o, r.Search.Finds)
	}
	for _, column := range o.Columns {
		data.Engines = append(data.Engines, engine{Name: column.String(), Title: column.Title()})
	}
	if len(o.Columns) > 0 {
		data.Subject += " under " + phrase.Titles(o.Columns)
	}
	repeats := o.Repeats()
	for i, judged := range o.Matrix {
		r := newRow(o, o.Scenarios[i], judged, repeats)
		data.Rows = append(data.Rows, r)
		data.Tags = append(data.Tags, r.Tags...)
		if r.Kind != "" {
			data.Kinds = append(data.Kinds, r.Kind)
		}
	}
	data.Tags, data.Kinds = sets.List(sets.New(data.Tags...)), sets.List(sets.New(data.Kinds...))
	return data
}

func newReleases(repository *results.Repository) (releases []release) {
	findings := results.FindingsOf(repository)
	for _, r := range words.WorstFirst(words.ReleaseRows(repository)) {
		shown := release{Name: r.Name, File: r.File, Verdict: r.Verdict, Detail: r.Detail, HasRun: r.Check != nil}
		if shown.HasRun {
			shown.Next = words.FixHint(repository, slices.DeleteFunc(slices.Clone(findings), func(f results.Finding) bool { return f.Release != r.Name }))
		}
		releases = append(releases, shown)
	}
	return releases
}

func newFinds(o words.Overview, found []results.Find) (finds []find) {
	for _, f := range found {
		shown := find{
			Name:     f.Name,
			Harm:     "At worst, " + string(f.Harm),
			Sentence: f.Sentence,
			Details:  words.FindDetails(f),
			Rerun:    o.Rerun(o.Scenario(f.Name), f.Columns...),
		}
		for _, column := range f.Columns {
			shown.Columns = append(shown.Columns, column.String())
		}
		finds = append(finds, shown)
	}
	return finds
}

func newDifferences(c *results.Comparison) (finds []find) {
	for _, d := range words.Differences(c) {
		finds = append(finds, find{
			Name:     d.Scenario,
			Harm:     "What it means: " + d.Title,
			Sentence: strings.Join(d.Sentences, " "),
			Details:  d.Others,
			Rerun:    d.Evidence,
			Columns:  trace.Names(c.Columns),
		})
	}
	return finds
}
