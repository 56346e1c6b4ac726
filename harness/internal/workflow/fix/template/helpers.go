package template

import (
	"strconv"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/syntax"
)

// Helper finds the lines of a named template, which the text must define.
func Helper(text, name string) (*Document, error) {
	d, err := newDocument(text)
	if err != nil {
		return nil, err
	}
	start, end := d.parsed.Span(name)
	d.start, d.end = d.parsed.LineOf(start), d.parsed.LineOf(end)+1
	return d, nil
}

// Calls names a helper for each call of one.
func (d *Document) Calls() (helpers []string) {
	for _, node := range d.nodes(d.start, d.end) {
		if call, _ := syntax.CallIn(node); call.Helper != "" {
			helpers = append(helpers, call.Helper)
		}
	}
	return helpers
}

// Redirect makes the calls of one helper call another.
func (d *Document) Redirect(from, to string) {
	var changes []syntax.Change
	for _, node := range d.nodes(d.start, d.end) {
		if call, _ := syntax.CallIn(node); call.Helper == from {
			changes = append(changes, syntax.Change{Start: call.Position, End: call.Position + len(strconv.Quote(from)), Text: strconv.Quote(to)})
		}
	}
	d.rewrite(changes)
}

// CopyHelper defines the helper once more after itself, under another name.
func (d *Document) CopyHelper(name, newName string) {
	start, end := d.parsed.Span(name)
	definition := strings.Replace(d.parsed.Text[start:end], strconv.Quote(name), strconv.Quote(newName), 1)
	d.replace(d.end, d.end, strings.Split("\n"+definition, "\n")...)
}
