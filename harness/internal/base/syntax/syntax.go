// Package syntax reads Helm templates with Go's own parser, so that a word in a comment, a string or a README is never taken for code.
package syntax

import "text/template/parse"

// Template is one parsed file.
type Template struct {
	Text string
	// Body is what the file renders, and Helpers its named templates.
	Body    *parse.ListNode
	Helpers map[string]*parse.ListNode
}

// Parse takes any function's name, since Helm's versions have different ones.
func Parse(text string) (*Template, error) {
	const own = "hookdiff.dev/file"
	tree, trees := parse.New(own), map[string]*parse.Tree{}
	tree.Mode = parse.SkipFuncCheck | parse.ParseComments
	if _, err := tree.Parse(text, "", "", trees); err != nil {
		return nil, err
	}
	t := &Template{Text: text, Body: tree.Root, Helpers: map[string]*parse.ListNode{}}
	for name, helper := range trees {
		if name != own {
			t.Helpers[name] = helper.Root
		}
	}
	return t, nil
}

// Walk visits the nodes of the body and of every helper.
func (t *Template) Walk(visit func(parse.Node)) {
	Walk(t.Body, visit)
	for _, helper := range t.Helpers {
		Walk(helper, visit)
	}
}

// Walk visits a node and all below it, in the order of the text.
func Walk(node parse.Node, visit func(parse.Node)) {
	visit(node)
	for _, child := range children(node) {
		Walk(child, visit)
	}
}

func children(node parse.Node) (below []parse.Node) {
	if branch := branchOf(node); branch != nil {
		below = []parse.Node{branch.Pipe, branch.List}
		if branch.ElseList != nil {
			below = append(below, branch.ElseList)
		}
		return below
	}
	switch typed := node.(type) {
	case *parse.ListNode:
		return typed.Nodes
	case *parse.ActionNode:
		return []parse.Node{typed.Pipe}
	case *parse.TemplateNode:
		if typed.Pipe != nil {
			return []parse.Node{typed.Pipe}
		}
	case *parse.PipeNode:
		for _, command := range typed.Cmds {
			below = append(below, command)
		}
	case *parse.CommandNode:
		return typed.Args
	case *parse.ChainNode:
		return []parse.Node{typed.Node}
	}
	return below
}

// branchOf returns nil unless the node is an if, a with or a range.
func branchOf(node parse.Node) *parse.BranchNode {
	switch typed := node.(type) {
	case *parse.IfNode:
		return &typed.BranchNode
	case *parse.WithNode:
		return &typed.BranchNode
	case *parse.RangeNode:
		return &typed.BranchNode
	default:
		return nil
	}
}

// Fields returns the names in a chain such as $.Values.image.tag, and nil for any other node.
func Fields(node parse.Node) []string {
	switch typed := node.(type) {
	case *parse.FieldNode:
		return typed.Ident
	case *parse.VariableNode:
		return typed.Ident[1:]
	case *parse.ChainNode:
		return typed.Field
	default:
		return nil
	}
}

// Function returns the name of the function that the node is, or "".
func Function(node parse.Node) string {
	if function, ok := node.(*parse.IdentifierNode); ok {
		return function.Ident
	}
	return ""
}

// Call is an `include` or a `template`.
type Call struct {
	// Helper is "" if the name is worked out while rendering.
	Helper string
	// Position is that of the name's opening quote.
	Position int
	// Argument is what the helper gets as its dot, or nil.
	Argument parse.Node
}

// CallIn reports whether the node calls a helper.
func CallIn(node parse.Node) (Call, bool) {
	if typed, ok := node.(*parse.TemplateNode); ok {
		call := Call{Helper: typed.Name, Position: int(typed.Pos)}
		if typed.Pipe != nil {
			call.Argument = typed.Pipe
		}
		return call, true
	}
	command, ok := node.(*parse.CommandNode)
	if !ok || len(command.Args) < 2 || Function(command.Args[0]) != "include" {
		return Call{}, false
	}
	call := Call{Position: int(command.Args[1].Position())}
	if name, isLiteral := command.Args[1].(*parse.StringNode); isLiteral {
		call.Helper = name.Text
	}
	if len(command.Args) > 2 {
		call.Argument = command.Args[2]
	}
	return call, true
}
