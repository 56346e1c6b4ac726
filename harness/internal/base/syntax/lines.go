package syntax

import (
	"strings"
	"text/template/parse"
)

// Line is what the parser makes of one line of a template.
type Line struct {
	// Nesting is how many control structures it opens, less those that it ends.
	Nesting int
	// Divides is true if it starts with an else.
	Divides bool
	// StartsWithText is false for an empty line, and for one that starts inside an action or a comment.
	StartsWithText bool
	HasAction      bool
}

// Lines has an entry for each line of the text.
func (t *Template) Lines() []Line {
	isText := make([]bool, len(t.Text))
	t.Walk(func(node parse.Node) {
		if text, ok := node.(*parse.TextNode); ok {
			for i := range text.Text {
				isText[int(text.Pos)+i] = true
			}
		}
	})
	controls := map[int]Control{}
	for _, control := range t.Controls() {
		controls[control.Start] = control
	}
	var lines []Line
	start := 0
	for text := range strings.SplitSeq(t.Text, "\n") {
		var line Line
		isFirst := true
		for i, character := range text {
			if strings.ContainsRune(" \t\r", character) {
				continue
			}
			control, isControl := controls[start+i]
			line.Nesting += control.Depth
			line.HasAction = line.HasAction || !isText[start+i]
			if isFirst {
				line.StartsWithText, line.Divides = isText[start+i], isControl && control.Depth == 0
			}
			isFirst = false
		}
		lines = append(lines, line)
		start += len(text) + 1
	}
	return lines
}
