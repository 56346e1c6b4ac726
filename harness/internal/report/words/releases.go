package words

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

// ReleaseRow is a release's line in the summary of several.
type ReleaseRow struct {
	results.Release
	// Verdict is one word or two, and Detail the rest.
	Verdict, Detail string
}

// The verdicts on a release that did not run.
const (
	NotChecked = "NOT CHECKED"
	BadInput   = "BAD INPUT"
	Skipped    = "SKIPPED"
	NoChart    = "NO CHART"
	Untouched  = "UNTOUCHED"
)

// ReleaseRows has one for each, in the order of the input. One chart by itself needs none.
func ReleaseRows(r *results.Repository) []ReleaseRow {
	if r.IsOneChart() {
		return nil
	}
	var rows []ReleaseRow
	for _, release := range r.Releases {
		row := ReleaseRow{Release: release}
		switch {
		case release.BadInput != "":
			row.Verdict, row.Detail = BadInput, release.BadInput
		case release.Skipped != "":
			row.Verdict, row.Detail = Skipped, release.Skipped
		case release.IsUntouched:
			row.Verdict, row.Detail = Untouched, release.NotChecked
		case release.HasNoChart:
			row.Verdict, row.Detail = NoChart, release.NotChecked
		case row.Check == nil:
			row.Verdict, row.Detail = NotChecked, cmp.Or(release.NotChecked, "the run ended before its turn")
		default:
			row.Verdict = verdictWord(row.Check.ExitCode())
			row.Detail = strings.Join(FindingCounts(row.Check.Findings), ", ") + notRunSentence(row.Check)
		}
		if release.Note != "" {
			row.Detail += "; " + release.Note
		}
		rows = append(rows, row)
	}
	return rows
}

// WorstFirst sorts the rows in place.
func WorstFirst(rows []ReleaseRow) []ReleaseRow {
	order := []string{"FAIL", BadInput, "INCONCLUSIVE", NotChecked, "PASS", Untouched, Skipped, NoChart}
	slices.SortStableFunc(rows, func(a, b ReleaseRow) int { return slices.Index(order, a.Verdict) - slices.Index(order, b.Verdict) })
	return rows
}

// releaseCounts says how many releases got each verdict, so that none passes for checked.
func releaseCounts(r *results.Repository) string {
	rows := ReleaseRows(r)
	var counts []string
	kinds := [][2]string{
		{"PASS", "passed"},
		{"FAIL", "failed"},
		{"INCONCLUSIVE", "inconclusive"},
		{BadInput, "with bad input"},
		{NotChecked, "not checked"},
		{Untouched, "untouched"},
		{Skipped, "skipped"},
		{NoChart, "with no chart"},
	}
	for _, kind := range kinds {
		count := 0
		for _, row := range rows {
			if row.Verdict == kind[0] {
				count++
			}
		}
		if count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, kind[1]))
		}
	}
	text := phrase.Count(len(rows), "release")
	if since := r.ChangedSince; since != "" {
		text += fmt.Sprintf(" changed since %s and %d did not", since, r.Unchanged)
	}
	if len(counts) > 0 {
		text += " (" + strings.Join(counts, ", ") + ")"
	}
	return text
}

// releaseNotes names an acceptance only if it matched nothing in any release that it was for.
func releaseNotes(r *results.Repository) []string {
	var accepted []results.Acceptance
	used := map[results.Acceptance]bool{}
	for _, part := range r.Checks() {
		unused := results.Unused(part.Request.Accepted, part.Findings)
		for _, entry := range part.Request.Accepted {
			used[entry] = used[entry] || !slices.Contains(unused, entry)
			if !slices.Contains(accepted, entry) {
				accepted = append(accepted, entry)
			}
		}
	}
	var notes []string
	for _, entry := range r.UnusedAssumptions {
		notes = append(notes, fmt.Sprintf("The assumption about %s fits no release that was checked.", entry))
	}
	accepted = slices.DeleteFunc(accepted, func(entry results.Acceptance) bool { return used[entry] })
	notes = append(notes, UnusedAcceptances(accepted, nil)...)
	if r.HasUnchecked() {
		notes = append(notes, "A release that is NOT CHECKED keeps the check from passing. To leave it out, put `- {name: NAME, reason: ...}` under `skip` in hookdiff.yaml.")
	}
	return notes
}

// Locator returns a function that gives a finding's file, from the top of the user's repository, and its line.
// That is its template if the repository has it, and else the manifest that declares the release.
func Locator(r *results.Repository) func(results.Finding) (string, int) {
	releases := map[string]results.Release{}
	for _, release := range r.Releases {
		releases[release.Name] = release
	}
	return func(f results.Finding) (string, int) {
		release, folder := releases[f.Release], r.Request.Chart
		declared := f.Release != ""
		if declared {
			folder = release.Check.Request.Chart
		}
		template := cmp.Or(f.Template, "Chart.yaml")
		_, err := os.Stat(filepath.Join(folder, template))
		if declared && (err != nil || repositoryOf(folder) != repositoryOf(filepath.Dir(release.File))) {
			return path.Join(InRepository(filepath.Dir(release.File)), filepath.Base(release.File)), max(1, release.Line)
		}
		return path.Join(InRepository(folder), template), max(1, f.Line)
	}
}
