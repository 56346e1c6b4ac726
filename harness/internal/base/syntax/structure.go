package syntax

import (
	"regexp"
	"strings"
	"text/template/parse"
)

// Control is an action that opens, divides or ends a block.
type Control struct {
	// Start and End enclose its keyword and the braces before it.
	Start, End int
	// Depth is 1 for an if, with, range or define, 0 for an else, and -1 for an end.
	Depth int
}

// The parser keeps no node for an else or an end. Each is the first such action after the last node before it.
var closing = regexp.MustCompile(`\{\{-?\s*(?:end|else(\s+(?:if|with))?)\b`)

// Controls lists them all, in no order.
func (t *Template) Controls() []Control {
	reader := &controlReader{text: t.Text}
	reader.list(t.Body)
	for name := range t.Helpers {
		start, _ := t.Span(name)
		reader.controls = append(reader.controls, Control{Start: start, End: start + len("{{"), Depth: 1})
		reader.position = 0
		reader.list(t.Helpers[name])
		reader.close(-1)
	}
	return reader.controls
}

// Span encloses a helper's definition, from the braces of its define to those of its end.
func (t *Template) Span(helper string) (start, end int) {
	body := t.Helpers[helper]
	reader := &controlReader{text: t.Text}
	reader.list(body)
	reader.close(-1)
	start = strings.LastIndex(t.Text[:body.Pos], "{{")
	return max(0, start), reader.position + strings.Index(t.Text[reader.position:], "}}") + len("}}")
}

type controlReader struct {
	text     string
	position int
	controls []Control
}

func (r *controlReader) list(list *parse.ListNode) {
	r.position = max(r.position, int(list.Pos))
	for _, node := range list.Nodes {
		branch := branchOf(node)
		if branch == nil {
			r.pass(node)
			continue
		}
		start := strings.LastIndex(r.text[:branch.Pos], "{{")
		r.controls = append(r.controls, Control{Start: start, End: int(branch.Pos), Depth: 1})
		r.branch(branch)
	}
}

func (r *controlReader) branch(branch *parse.BranchNode) {
	r.pass(branch.Pipe)
	r.list(branch.List)
	if branch.ElseList != nil {
		if isChained := r.close(0); isChained {
			// `else if` is parsed as an if inside the else, and the two have one end.
			r.branch(branchOf(branch.ElseList.Nodes[0]))
			return
		}
		r.list(branch.ElseList)
	}
	r.close(-1)
}

// pass moves beyond all that could hold the text of an end without being one.
func (r *controlReader) pass(node parse.Node) {
	Walk(node, func(below parse.Node) {
		end := int(below.Position())
		switch typed := below.(type) {
		case *parse.TextNode:
			end += len(typed.Text)
		case *parse.StringNode:
			end += len(typed.Quoted)
		case *parse.CommentNode:
			end += len(typed.Text)
		}
		r.position = max(r.position, end)
	})
}

func (r *controlReader) close(depth int) (isChained bool) {
	match := closing.FindStringSubmatchIndex(r.text[r.position:])
	if match == nil {
		return false
	}
	r.controls = append(r.controls, Control{Start: r.position + match[0], End: r.position + match[1], Depth: depth})
	r.position += match[1]
	return match[2] >= 0
}
