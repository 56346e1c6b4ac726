// Package terminal prints progress and results as text: in colour on a terminal, and as plain lines elsewhere.
package terminal

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
)

// Printer writes to one stream.
type Printer struct {
	out        io.Writer
	isTerminal bool
	colour     bool
	width      int
}

// New looks at what out is. It honours NO_COLOR.
func New(out io.Writer) *Printer {
	p := &Printer{out: out, width: 120}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		p.isTerminal, p.colour = true, os.Getenv("NO_COLOR") == ""
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width >= 40 {
			p.width = width
		}
	}
	return p
}

type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

// span is text in one style. Every span passes through phrase.Visible on its way out.
type span struct {
	style style
	text  string
}

func (p *Printer) line(spans ...span) {
	var line strings.Builder
	for _, s := range spans {
		text := phrase.Visible(s.text)
		if p.colour && s.style != plain {
			text = "\x1b[" + string(s.style) + "m" + text + "\x1b[0m"
		}
		line.WriteString(text)
	}
	fmt.Fprintln(p.out, phrase.Inert(strings.TrimRight(line.String(), " ")))
}

// Println prints one plain line.
func (p *Printer) Println(text string) { p.line(span{plain, text}) }

// Heading prints an empty line, and then text in bold.
func (p *Printer) Heading(text string) {
	p.line()
	p.wrapped(bold, "", text)
}

// Item prints text after a label, folded at word breaks.
func (p *Printer) Item(label, text string) { p.wrapped(plain, label, text) }

// JSON prints the value on one line. The escapes of phrase.Inert are JSON's too.
func (p *Printer) JSON(value any) error {
	text, err := json.Marshal(value)
	if err == nil {
		_, err = fmt.Fprintln(p.out, phrase.Inert(string(text)))
	}
	return err
}

// wrapped prints text after a label, folded at word breaks.
func (p *Printer) wrapped(s style, label, text string) {
	indent, line := strings.Repeat(" ", width(label)), ""
	for _, word := range strings.Fields(phrase.Line(text)) {
		if line != "" && width(label)+width(line)+width(word) >= p.width {
			p.line(span{faint, label}, span{s, line})
			label, line = indent, ""
		}
		line = strings.TrimLeft(line+" "+word, " ")
	}
	p.line(span{faint, label}, span{s, line})
}

func width(text string) int { return utf8.RuneCountInString(text) }

func pad(text string, to int) string { return text + strings.Repeat(" ", max(0, to-width(text))) }

// table lines up columns. A row of one span is a heading, and sets no width.
func (p *Printer) table(rows [][]span) {
	var widths []int
	for _, row := range rows {
		for i := range row {
			if row[i].text = strings.ReplaceAll(phrase.Visible(row[i].text), "\n", " "); len(row) == 1 {
				continue
			}
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], width(row[i].text))
		}
	}
	for _, row := range rows {
		for i := range len(row) - 1 {
			row[i].text = pad(row[i].text, widths[i]+2)
		}
		p.line(row...)
	}
}
