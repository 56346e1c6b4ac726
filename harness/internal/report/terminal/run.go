package terminal

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

// drawnScenarios is the most scenarios whose divergences get timelines unasked.
const drawnScenarios = 20

var verdictStyles = map[results.Verdict]style{results.AsExpected: green, results.NotAsExpected: red, results.Inconclusive: yellow, results.Skipped: faint}

// Result prints a judged result, and last its summary. With everything set, it draws every step of every engine and unfolds harmless findings.
func (p *Printer) Result(result results.Result, everything bool) {
	o := words.OverviewOf(result)
	switch r := result.(type) {
	case *results.ScenarioRun:
		p.scenarioRun(o, everything)
	case *results.Repository:
		p.repository(r, o, everything)
	case *results.Comparison:
		p.comparison(r, o, everything)
	case *results.Exploration:
		p.finds(r.Search.Finds, o)
	}
	p.line()
	for _, note := range o.Notes {
		p.wrapped(yellow, "note: ", note)
	}
	for _, doubt := range o.Doubts {
		p.wrapped(yellow, "inconclusive: ", doubt)
	}
	p.line(span{exitStyle(o), phrase.Line(o.Summary())})
}

func exitStyle(o words.Overview) style { return []style{green, red, red, yellow}[o.ExitCode] }

func (p *Printer) scenarioRun(o words.Overview, everything bool) {
	if len(o.Matrix) > 0 {
		p.matrix(o.Run)
	}
	eachRow(o.Run, func(s results.Scenario, row results.Row, shown shownCell) {
		if everything {
			p.allTimelines(s, row, shown)
		} else if len(row.Divergences) > 0 {
			p.divergences(s, row, shown, len(o.Matrix) <= drawnScenarios)
		}
	})
	p.allTroubles(o)
}

func (p *Printer) repository(r *results.Repository, o words.Overview, everything bool) {
	if everything {
		eachRow(o.Run, p.allTimelines)
	}
	rows := words.ReleaseRows(r)
	if len(rows) > 1 {
		p.releaseFindings(rows, everything)
	} else if len(o.Cells) > 0 {
		p.Findings(o.Findings, everything)
		p.steps(o.Run)
		p.assumptions(o.Run)
	}
	p.allTroubles(o)
	p.releaseTable(rows)
	p.closing(o, r.Request.FailOn)
}

// shownCell returns the repeat of a column that is worth drawing.
type shownCell func(trace.Column) trace.Cell

func eachRow(run *results.Run, visit func(results.Scenario, results.Row, shownCell)) {
	repeats := run.Repeats()
	for i, row := range run.Matrix {
		visit(run.Scenarios[i], row, func(column trace.Column) trace.Cell {
			square := row.Squares[slices.IndexFunc(row.Squares, func(s results.Square) bool { return s.Column == column })]
			return repeats[results.Key{Scenario: row.Scenario, Column: column}][square.Shown]
		})
	}
}

func (p *Printer) allTroubles(o words.Overview) {
	eachRow(o.Run, func(s results.Scenario, row results.Row, shown shownCell) { p.troubles(o, s, row, shown) })
}

func (p *Printer) troubles(o words.Overview, s results.Scenario, row results.Row, shown shownCell) {
	for _, square := range row.Squares {
		for _, variant := range square.Race {
			p.wrapped(yellow, fmt.Sprintf("race: %s under %s, %d of %d: ", phrase.Line(s.Name), square.Column, variant.Count, square.Repeats), variant.Result)
		}
		// When the whole run broke, its one cause says it all.
		if square.Verdict == results.AsExpected || (square.Verdict == results.Inconclusive && o.Problem != "") {
			continue
		}
		p.line()
		p.line(span{verdictStyles[square.Verdict], fmt.Sprintf("%s: %s under %s", words.Verdict(square.Verdict), phrase.Line(s.Name), square.Column)})
		if square.Problem != "" {
			p.wrapped(plain, "   because:  ", square.Problem)
		}
		p.mismatches(square.Mismatches, square.Repeats)
		if log := shown(square.Column).Log; log != "" {
			p.wrapped(plain, "   log:      ", log)
		}
		if o.Rerun != nil && square.Verdict != results.Skipped {
			p.line(span{faint, "   rerun:    "}, span{plain, phrase.Line(o.Rerun(s, square.Column))})
		}
	}
	if len(row.Mismatches) > 0 {
		p.line()
		p.line(span{red, "the divergences of " + phrase.Line(s.Name) + " are not the recorded ones"})
		p.mismatches(row.Mismatches, 1)
		p.line(span{faint, "   if that is right: "}, span{plain, phrase.Line(o.Rerun(s, o.Columns...)) + " --update"})
	}
}

func (p *Printer) mismatches(mismatches []results.Mismatch, repeats int) {
	for _, m := range mismatches {
		expected, seen := m.Expected, phrase.Shorten(m.Seen, 600)
		if m.Step != "" {
			expected = m.Step + ": " + expected
		}
		if repeats > 1 {
			seen += fmt.Sprintf(" (in %d of %d repeats)", m.Count, repeats)
		}
		p.wrapped(plain, "   expected: ", expected)
		p.wrapped(red, "   seen:     ", seen)
	}
}
