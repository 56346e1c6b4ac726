package template

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/template/parse"

	"github.com/hookdiff/hookdiff/harness/internal/base/syntax"
)

// FieldLines lists the lines that start with the key, the last first. Only a rendering can tell which of them is the field that is meant.
func (d *Document) FieldLines(key string) []int { return d.keyLines(key, d.start, d.end) }

// Remove takes out the field on that line, with the block below it.
func (d *Document) Remove(line int) error {
	end := d.blockEnd(line)
	if slices.ContainsFunc(d.shapes[line:end], func(shape syntax.Line) bool { return shape.HasAction }) {
		key, _ := split(d.line(line))
		return decidedElsewhere(key)
	}
	d.replace(line, end)
	return nil
}

// OmitIfEmpty puts the field on that line under the condition that it has a value, or removes one that no action fills.
func (d *Document) OmitIfEmpty(line int) error {
	actions := d.actionsOn(line)
	if len(actions) != 1 {
		return d.Remove(line)
	}
	indent := strings.Repeat(" ", indentOf(d.lines[line]))
	d.replace(line, line+1, indent+"{{- if "+unquoted(actions[0])+" }}", d.line(line), indent+"{{- end }}")
	return nil
}

// PinVersion makes the block under a key of the spec render as it does for these versions, in helpers too.
func (d *Document) PinVersion(key, version, appVersion string) error {
	blocks := d.outermost(key, d.start, d.end)
	if len(blocks) == 0 {
		return fmt.Errorf("its %s is not written out in the template", key)
	}
	if key == "selector" {
		// The Pods' labels must go on matching it.
		for _, pod := range d.outermost("template", d.start, d.end) {
			blocks = append(blocks, d.outermost("labels", pod, d.blockEnd(pod))...)
		}
	}
	var changes []syntax.Change
	for _, block := range blocks {
		for _, node := range d.nodes(block, d.blockEnd(block)) {
			changes = append(changes, pinned(node, strconv.Quote(version), strconv.Quote(appVersion))...)
		}
	}
	d.rewrite(changes)
	return nil
}

func pinned(node parse.Node, version, appVersion string) []syntax.Change {
	switch strings.Join(syntax.Fields(node), ".") {
	case "Chart.Version":
		return []syntax.Change{syntax.Replace(node, version)}
	case "Chart.AppVersion":
		return []syntax.Change{syntax.Replace(node, appVersion)}
	}
	call, _ := syntax.CallIn(node)
	if call.Argument == nil {
		return nil
	}
	var changes []syntax.Change
	syntax.Walk(call.Argument, func(below parse.Node) {
		isRoot := below.Type() == parse.NodeDot || (below.Type() == parse.NodeVariable && below.String() == "$")
		if isRoot {
			const withVersions = `(set (omit %s "Chart") "Chart" (dict "Name" $.Chart.Name "Version" %s "AppVersion" %s))`
			changes = append(changes, syntax.Replace(below, fmt.Sprintf(withVersions, below, version, appVersion)))
		}
	})
	return changes
}
