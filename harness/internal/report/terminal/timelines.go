package terminal

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

func (p *Printer) heading(s results.Scenario) {
	p.line()
	p.line(span{bold, "== " + phrase.Line(s.Name)})
	if s.Spec.Claim != "" {
		p.wrapped(faint, "   ", s.Spec.Claim)
	}
}

// divergences gives each step in which two engines part its first sentence, which is the weightiest, and its timelines.
func (p *Printer) divergences(s results.Scenario, row results.Row, shown shownCell, draw bool) {
	p.heading(s)
	for i, d := range row.Divergences {
		if i > 0 && row.Divergences[i-1].Between == d.Between && row.Divergences[i-1].Step == d.Step {
			continue
		}
		if draw {
			p.line()
			p.timelines(d.Step, shown(d.Between[0]), shown(d.Between[1]))
		}
		p.wrapped(plain, "   "+d.Step+": ", d.Sentence)
	}
}

func (p *Printer) allTimelines(s results.Scenario, row results.Row, shown shownCell) {
	p.heading(s)
	for pair := range slices.Chunk(row.Squares, 2) {
		cells := []trace.Cell{shown(pair[0].Column)}
		if len(pair) > 1 {
			cells = append(cells, shown(pair[1].Column))
		}
		for _, step := range cells[0].Steps {
			p.line()
			p.timelines(step.Label(), cells...)
		}
	}
	for _, d := range row.Divergences {
		p.wrapped(plain, "   "+d.Step+": ", d.Sentence)
	}
}

func (p *Printer) timelines(step string, cells ...trace.Cell) {
	var rows [][]span
	var notes [][2]string
	for column, cell := range cells {
		views := cell.Views()
		at := slices.IndexFunc(views, func(v trace.View) bool { return v.Label() == step })
		if at < 0 {
			continue
		}
		view := views[at]
		lines := []span{{bold, fmt.Sprintf("%s: %s %s", cell.Column.Title(), step, words.Ending(view.Step))}}
		for _, line := range words.Timeline(view) {
			lines = append(lines, span{plain, line})
		}
		for i, line := range lines {
			if i == len(rows) {
				rows = append(rows, []span{{plain, " "}, {}, {faint, "|"}, {}})
			}
			line.text = phrase.Shorten(line.text, max(30, p.width/2-4))
			rows[i][1+2*column] = line
		}
		if view.Outcome != trace.Succeeded && view.Message != "" {
			notes = append(notes, [2]string{cell.Column.Title(), phrase.Shorten(view.Namer.Text(view.Message), 600)})
		}
		for _, blocker := range view.Blockers {
			notes = append(notes, [2]string{cell.Column.Title(), phrase.Blocker(view.Namer, blocker)})
		}
	}
	p.table(rows)
	for _, note := range notes {
		p.wrapped(faint, "   "+note[0]+": ", note[1])
	}
}
