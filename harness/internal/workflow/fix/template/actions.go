package template

import (
	"slices"
	"strconv"
	"strings"
	"text/template/parse"

	"github.com/hookdiff/hookdiff/harness/internal/base/syntax"
)

// callsOf lists the commands that call one of the functions, on the lines from one index up to another.
func (d *Document) callsOf(from, to int, functions ...string) (calls []*parse.CommandNode) {
	for _, node := range d.nodes(from, to) {
		if command, ok := node.(*parse.CommandNode); ok && slices.Contains(functions, syntax.Function(command.Args[0])) {
			calls = append(calls, command)
		}
	}
	return calls
}

// actionsOn lists the actions on the line that print something.
func (d *Document) actionsOn(line int) (actions []parse.Node) {
	for _, node := range d.nodes(line, line+1) {
		action, isAction := node.(*parse.ActionNode)
		if (isAction && len(action.Pipe.Decl) == 0) || node.Type() == parse.NodeTemplate {
			actions = append(actions, node)
		}
	}
	return actions
}

// unquoted is the expression whose result an action prints, without the quotes that it may put around that.
func unquoted(action parse.Node) string {
	if call, isCall := syntax.CallIn(action); isCall && call.Argument != nil {
		return "include " + strconv.Quote(call.Helper) + " " + call.Argument.String()
	}
	plain, ok := action.(*parse.ActionNode)
	if !ok {
		return `""`
	}
	pipe := plain.Pipe.CopyPipe()
	if last := len(pipe.Cmds) - 1; last > 0 && slices.Contains([]string{"quote", "squote"}, pipe.Cmds[last].String()) {
		pipe.Cmds = pipe.Cmds[:last]
	}
	return pipe.String()
}

// expression returns code that gives what a key's line renders as its value. It is false if the line has a control structure.
func (d *Document) expression(line int) (string, bool) {
	_, rest := split(d.line(line))
	rest = strings.Trim(rest, `"'`)
	var parts []string
	for _, action := range d.actionsOn(line) {
		before, after, _ := strings.Cut(rest, "{{")
		if before != "" {
			parts = append(parts, strconv.Quote(before))
		}
		parts = append(parts, "("+unquoted(action)+")")
		_, rest, _ = strings.Cut(after, "}}")
	}
	if rest != "" {
		parts = append(parts, strconv.Quote(rest))
	}
	if len(parts) == 1 {
		return parts[0], !strings.Contains(rest, "{{")
	}
	return "(print " + strings.Join(parts, " ") + ")", len(parts) > 0 && !strings.Contains(rest, "{{")
}
