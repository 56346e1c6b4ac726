// Package template edits the text of one object in a Helm template, and leaves every other line as it is.
// It cannot know what an action will print, so its callers render the result to see whether an edit took.
package template

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/hookdiff/hookdiff/harness/internal/base/syntax"
)

// Document is the lines of a template that render one object, or those of one helper.
type Document struct {
	lines []string
	// The object's lines are those from start up to end.
	start, end int
	// cr is "\r" in a file with Windows line ends.
	cr string

	parsed *syntax.Template
	shapes []syntax.Line
	err    error
}

var topLevelKey = regexp.MustCompile(`^[A-Za-z]\w*:`)

func newDocument(text string) (*Document, error) {
	d := &Document{lines: strings.Split(text, "\n")}
	if strings.HasSuffix(d.lines[0], "\r") {
		d.cr = "\r"
	}
	d.parse()
	return d, d.err
}

// parse follows each edit. After one that breaks the template every line counts as text, and Text reports it.
func (d *Document) parse() {
	parsed, err := syntax.Parse(strings.Join(d.lines, "\n"))
	if err != nil {
		d.err = err
		d.shapes = slices.Repeat([]syntax.Line{{StartsWithText: true}}, len(d.lines))
		return
	}
	d.parsed, d.shapes = parsed, parsed.Lines()
}

func (d *Document) nesting(i int) int { return d.shapes[i].Nesting }

// isBoundary is true for a line that separates two documents, or two branches of a structure that holds whole documents.
func (d *Document) isBoundary(i, depth int) bool {
	return (d.shapes[i].StartsWithText && strings.HasPrefix(d.lines[i], "---")) || (depth == 0 && d.shapes[i].Divides)
}

// At finds the object whose `kind:` is on that line, counted from 0.
func At(text string, kindLine int) (*Document, error) {
	d, err := newDocument(text)
	d.start, d.end = kindLine, kindLine
	holdsKey := false
	for i, depth := kindLine-1, 0; i >= 0 && !d.isBoundary(i, depth); i-- {
		if depth -= d.nesting(i); depth < 0 {
			break
		}
		isKey := d.shapes[i].StartsWithText && topLevelKey.MatchString(d.lines[i])
		holdsKey = holdsKey || isKey
		if depth == 0 && holdsKey && (isKey || d.nesting(i) > 0) {
			d.start, holdsKey = i, false
		}
	}
	for i, depth := kindLine, 0; i < len(d.lines) && !d.isBoundary(i, depth); i++ {
		if depth += d.nesting(i); depth < 0 {
			break
		}
		if depth == 0 && strings.TrimSpace(d.lines[i]) != "" {
			d.end = i + 1
		}
	}
	return d, err
}

// Text is the whole template, with the edits so far.
func (d *Document) Text() (string, error) { return strings.Join(d.lines, "\n"), d.err }

// line is without its carriage return.
func (d *Document) line(i int) string { return strings.TrimSuffix(d.lines[i], "\r") }

// replace puts lines in the place of those from one index up to another, which are inside the document or at its end.
func (d *Document) replace(from, to int, lines ...string) {
	ended := make([]string, len(lines))
	for i, line := range lines {
		ended[i] = strings.TrimSuffix(line, "\r") + d.cr
	}
	d.lines = slices.Replace(d.lines, from, to, ended...)
	d.end += len(lines) - (to - from)
	d.parse()
}

// rewrite makes changes that add no line.
func (d *Document) rewrite(changes []syntax.Change) {
	d.lines = strings.Split(syntax.Apply(d.parsed.Text, changes), "\n")
	d.parse()
}

// nodes lists the parsed nodes that start on the lines from one index up to another, in the order of the text.
func (d *Document) nodes(from, to int) (found []parse.Node) {
	start, end := len(strings.Join(d.lines[:from], "\n")), len(strings.Join(d.lines[:to], "\n"))
	d.parsed.Walk(func(node parse.Node) {
		if position := int(node.Position()); start <= position && position < end {
			found = append(found, node)
		}
	})
	slices.SortStableFunc(found, func(a, b parse.Node) int { return int(a.Position() - b.Position()) })
	return found
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// isContent is false for a line whose indentation says nothing: an empty one, a comment, or one that starts with an action.
func (d *Document) isContent(i int) bool {
	return d.shapes[i].StartsWithText && !strings.HasPrefix(strings.TrimSpace(d.lines[i]), "#")
}

// blockEnd is the index after the last line below the key on that line.
func (d *Document) blockEnd(key int) int {
	end, depth := key+1, 0
	for i := key + 1; i < d.end; i++ {
		line := d.line(i)
		isItem := indentOf(line) == indentOf(d.lines[key]) && strings.HasPrefix(strings.TrimSpace(line), "- ")
		depth += d.nesting(i)
		if depth < 0 || (d.isContent(i) && indentOf(line) <= indentOf(d.lines[key]) && !isItem) {
			break
		}
		if depth == 0 && strings.TrimSpace(line) != "" {
			end = i + 1
		}
	}
	return end
}

// keyLines returns the lines between two indexes that start with the key, at any depth, the last first.
// In that order an edit of one line moves none of those still to come.
func (d *Document) keyLines(key string, from, to int) []int {
	pattern := regexp.MustCompile(`^\s*["']?` + regexp.QuoteMeta(key) + `["']?\s*:(\s|$)`)
	var found []int
	for i := to - 1; i >= from; i-- {
		if d.isContent(i) && pattern.MatchString(d.line(i)) {
			found = append(found, i)
		}
	}
	return found
}

// outermost is keyLines with only the least indented of them.
func (d *Document) outermost(key string, from, to int) []int {
	found := d.keyLines(key, from, to)
	least := math.MaxInt
	for _, i := range found {
		least = min(least, indentOf(d.lines[i]))
	}
	return slices.DeleteFunc(found, func(i int) bool { return indentOf(d.lines[i]) > least })
}

// split cuts a key's line after its colon.
func split(line string) (key, value string) {
	at := keyEnd.FindStringIndex(line)[0] + 1
	return line[:at], strings.TrimSpace(line[at:])
}

var keyEnd = regexp.MustCompile(`:(\s|$)`)

// openMetadata returns the line of `metadata:`, and writes what is in braces there as a block.
func (d *Document) openMetadata() (int, error) {
	found := d.outermost("metadata", d.start, d.end)
	if len(found) == 0 || indentOf(d.lines[found[0]]) > 0 {
		return 0, errors.New("its metadata is not written out in the template")
	}
	d.openBraces(found[0])
	return found[0], nil
}

var flowToken = regexp.MustCompile(`\{\{.*?\}\}|"(?:\\.|[^"\\])*"|'[^']*'|.`)

// openBraces turns `key: {a: b, c: d}` into one line for each entry.
func (d *Document) openBraces(at int) {
	key, value := split(d.line(at))
	if !strings.HasPrefix(value, "{") || strings.HasPrefix(value, "{{") || !strings.HasSuffix(value, "}") {
		return
	}
	lines, entry, depth := []string{key}, "", 0
	for _, token := range flowToken.FindAllString(value[1:len(value)-1]+",", -1) {
		switch token {
		case "{", "[":
			depth++
		case "}", "]":
			depth--
		}
		if token != "," || depth > 0 {
			entry += token
		} else if strings.TrimSpace(entry) != "" {
			lines = append(lines, strings.Repeat(" ", indentOf(key)+2)+strings.TrimSpace(entry))
			entry = ""
		}
	}
	d.replace(at, at+1, lines...)
}
