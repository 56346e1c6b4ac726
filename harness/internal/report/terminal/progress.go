package terminal

import (
	"cmp"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Progress shows a run as it goes: one line that rewrites itself on a terminal, else a line for each cell.
type Progress struct {
	printer *Printer

	mu                     sync.Mutex
	planned, running, done int
	began                  time.Time
	latest                 string
	shown                  bool
	// status takes the place of the count of cells, and statusPrinted is when it last got a line of its own.
	status        string
	statusPrinted time.Time
}

// NewProgress writes to out, which should be standard error.
func NewProgress(out io.Writer) *Progress { return &Progress{printer: New(out)} }

func (p *Progress) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shown {
		fmt.Fprint(p.printer.out, "\r\x1b[K")
	}
	change()
	p.shown = p.printer.isTerminal && (p.running > 0 || p.status != "")
	if p.shown {
		status := cmp.Or(p.status, fmt.Sprintf("%d/%d cells, %d running, %.0f s  %s", p.done, p.planned, p.running, time.Since(p.began).Seconds(), p.latest))
		fmt.Fprint(p.printer.out, phrase.Shorten(phrase.Line(status), p.printer.width-1))
	}
}

// Note implements run.Progress.
func (p *Progress) Note(line string) { p.update(func() { p.printer.Println(line) }) }

// Status sets the line that rewrites itself, or with "" removes it. A log gets it twice a minute.
func (p *Progress) Status(line string) {
	p.update(func() {
		p.status = line
		if !p.printer.isTerminal && line != "" && time.Since(p.statusPrinted) >= 30*time.Second {
			p.statusPrinted = time.Now()
			p.printer.Println(line)
		}
	})
}

// Planned implements run.Progress.
func (p *Progress) Planned(cells int) {
	p.update(func() { p.planned, p.done, p.began = cells, 0, time.Now() })
}

// Started implements run.Progress.
func (p *Progress) Started(scenario string, column trace.Column) {
	p.update(func() { p.running, p.latest = p.running+1, scenario+" "+column.String() })
}

// Finished implements run.Progress.
func (p *Progress) Finished(cell trace.Cell) {
	p.update(func() {
		p.running, p.done = p.running-1, p.done+1
		if p.printer.isTerminal {
			return
		}
		line := fmt.Sprintf("[%d/%d] %s %s:", p.done, p.planned, cell.Scenario, cell.Column)
		for _, step := range cell.Steps {
			line += fmt.Sprintf(" %s %s,", step.Label(), step.Outcome)
		}
		p.printer.Println(phrase.Line(fmt.Sprintf("%s %.1f s", line, cell.Seconds)))
	})
}
