// Package phrase makes text safe to show, and holds the few phrases that findings and reports share.
package phrase

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Repository is where the docs and the catalogue can be read.
const Repository = "https://github.com/hookdiff/hookdiff"

// KindPage is the page of a kind of divergence.
func KindPage(kind string) string { return Repository + "/blob/main/docs/divergences/" + kind + ".md" }

// Visible writes control characters as escapes, so that a chart's text cannot move a cursor, recolour a
// terminal or reverse what follows. Line breaks stay.
func Visible(text string) string {
	var visible strings.Builder
	for _, r := range strings.ToValidUTF8(text, "\uFFFD") {
		switch {
		case r == '\t':
			visible.WriteByte(' ')
		case r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\uFFFE' || r == '\uFFFF'):
			fmt.Fprintf(&visible, `\u%04x`, r)
		default:
			visible.WriteRune(r)
		}
	}
	return visible.String()
}

// Line is Visible on one line.
func Line(text string) string { return strings.Join(strings.Fields(Visible(text)), " ") }

// Shorten cuts text to at most limit characters.
func Shorten(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}

// Count is "1 cell" or "2 cells".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Blocker is one line that says what waits for what.
func Blocker(namer trace.Namer, b trace.Blocker) string {
	if b.Kind == "" {
		return Line(namer.Text(b.Message))
	}
	return Line(fmt.Sprintf("%s is blocked: %s", namer.ID(b.Ref, ""), namer.Text(b.Message)))
}

// List is "a", "a and b", or "a, b and c".
func List(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Refs lists objects as a sentence does.
func Refs(refs []trace.Ref) string {
	var names []string
	for _, ref := range refs {
		names = append(names, ref.String())
	}
	return List(names)
}

// Titles names the columns, as a list.
func Titles(columns []trace.Column) string {
	var titles []string
	for _, column := range columns {
		titles = append(titles, column.Title())
	}
	return List(titles)
}
