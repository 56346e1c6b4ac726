package template

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/hookdiff/hookdiff/harness/internal/base/syntax"
)

// RenderAlways adds an `else` to the condition around the object, which renders it with the data that `lookup` finds.
func (d *Document) RenderAlways() error {
	calls := d.callsOf(0, d.start, "lookup")
	closing := d.end + slices.IndexFunc(d.lines[d.end:], func(line string) bool { return strings.TrimSpace(line) != "" })
	if len(calls) == 0 || closing < d.end || d.nesting(closing) >= 0 {
		return errors.New("it is not inside one `if` that follows a `lookup`")
	}
	live := slices.Clone(d.lines[d.start:d.end])
	blocks := slices.Concat(d.FieldLines("data"), d.FieldLines("stringData"))
	for _, at := range slices.Backward(slices.Sorted(slices.Values(blocks))) {
		if indentOf(d.lines[at]) == 0 {
			live = slices.Delete(live, at-d.start, d.blockEnd(at)-d.start)
		}
	}
	data := fmt.Sprintf("data: {{ (%s).data | toJson }}", calls[len(calls)-1])
	d.replace(d.end, d.end, slices.Concat([]string{"{{- else }}"}, live, []string{data})...)
	return nil
}

var generators = []string{"randAlphaNum", "randAlpha", "randNumeric", "randAscii", "randBytes", "uuidv4"}

// KeepLive puts the live value of a Secret's key in the place of the call that generates it. A value that the user gives still wins.
func (d *Document) KeepLive(key string) error {
	name, namespace, err := d.identity()
	if err != nil {
		return err
	}
	var calls []*parse.CommandNode
	for _, line := range d.FieldLines(key) {
		calls = append(calls, d.generatorsBehind(line)...)
	}
	if len(calls) == 0 {
		return fmt.Errorf("the call that generates its %s is not in its template", key)
	}
	var changes []syntax.Change
	for _, call := range calls {
		const keep = `(dig "data" %q "" (lookup "v1" "Secret" %s %s) | b64dec | default (%s))`
		end := syntax.Replace(call.Args[len(call.Args)-1], "").End
		change := syntax.Change{Start: int(call.Pos), End: end, Text: fmt.Sprintf(keep, key, namespace, name, call)}
		if !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	d.rewrite(changes)
	return nil
}

// generatorsBehind lists the calls on the line, and on the earlier lines that set its variables.
func (d *Document) generatorsBehind(line int) []*parse.CommandNode {
	calls := d.callsOf(line, line+1, generators...)
	var variables []string
	for _, node := range d.nodes(line, line+1) {
		if variable, ok := node.(*parse.VariableNode); ok {
			variables = append(variables, variable.Ident[0])
		}
	}
	for _, node := range d.nodes(0, line) {
		if pipe, ok := node.(*parse.PipeNode); ok && len(pipe.Decl) == 1 && slices.Contains(variables, pipe.Decl[0].Ident[0]) {
			calls = append(calls, d.generatorsBehind(d.parsed.LineOf(int(pipe.Pos)))...)
		}
	}
	return calls
}

// identity returns code that gives the object's name, and its namespace.
func (d *Document) identity() (name, namespace string, err error) {
	metadata, err := d.openMetadata()
	if err != nil {
		return "", "", err
	}
	names := d.outermost("name", metadata, d.blockEnd(metadata))
	if len(names) != 1 {
		return "", "", errors.New("its name is not on one line of the template")
	}
	name, isWhole := d.expression(names[0])
	namespace = "$.Release.Namespace"
	if found := d.outermost("namespace", metadata, d.blockEnd(metadata)); len(found) > 0 && isWhole {
		namespace, isWhole = d.expression(found[0])
	}
	if !isWhole {
		return "", "", errors.New("a condition decides its name")
	}
	return name, namespace, nil
}
