package syntax

import (
	"slices"
	"strings"
	"text/template/parse"
)

// Change puts Text in the place of the bytes from Start up to End.
type Change struct {
	Start, End int
	Text       string
}

// Replace is the change of a function's name, a dot, or a chain of fields.
func Replace(node parse.Node, text string) Change {
	start := int(node.Position())
	// The parser places a chain at its second part.
	if field, ok := node.(*parse.FieldNode); ok && len(field.Ident) > 1 {
		start -= len("." + field.Ident[0])
	}
	if variable, ok := node.(*parse.VariableNode); ok && len(variable.Ident) > 1 {
		start -= len(variable.Ident[0])
	}
	return Change{Start: start, End: start + len(node.String()), Text: text}
}

// Apply makes changes that do not overlap.
func Apply(text string, changes []Change) string {
	slices.SortStableFunc(changes, func(a, b Change) int { return a.Start - b.Start })
	var changed strings.Builder
	done := 0
	for _, change := range changes {
		changed.WriteString(text[done:change.Start])
		changed.WriteString(change.Text)
		done = change.End
	}
	return changed.String() + text[done:]
}

// LineOf counts from 0.
func (t *Template) LineOf(position int) int { return strings.Count(t.Text[:position], "\n") }

// IsText reports whether the byte is printed as it stands, and so is no part of an action or a comment.
func (t *Template) IsText(position int) (found bool) {
	t.Walk(func(node parse.Node) {
		if text, ok := node.(*parse.TextNode); ok {
			found = found || (int(text.Pos) <= position && position < int(text.Pos)+len(text.Text))
		}
	})
	return found
}

// Written is an action's text, with its braces.
func (t *Template) Written(action parse.Node) string {
	reader := &controlReader{text: t.Text}
	reader.pass(action)
	start := strings.LastIndex(t.Text[:action.Position()], "{{")
	return t.Text[start : reader.position+strings.Index(t.Text[reader.position:], "}}")+len("}}")]
}
