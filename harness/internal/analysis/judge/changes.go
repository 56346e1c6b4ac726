package judge

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Behaviour returns what the conclusive cells did, or false if there are none.
func Behaviour(cells []trace.Cell) (expected.Recording, bool) {
	cells = slices.DeleteFunc(slices.Clone(cells), func(c trace.Cell) bool { return c.Trouble() != "" })
	if len(cells) == 0 {
		return expected.Recording{}, false
	}
	return summarize(cells), true
}

// predecessor finds the old run's column that a new one stands in for: the same version, else its line, else its tool,
// always with the same settings. It is the zero Column if there is none.
func predecessor(old, current []trace.Column, column trace.Column) trace.Column {
	gone := slices.DeleteFunc(slices.Clone(old), func(c trace.Column) bool { return c != column && slices.Contains(current, c) })
	itself := func(c trace.Column) trace.Column { return c }
	anyVersion := func(c trace.Column) trace.Column { return trace.Column{Tool: c.Tool, Settings: c.Settings} }
	for _, likeness := range []func(trace.Column) trace.Column{itself, trace.Column.Line, anyVersion} {
		if i := slices.IndexFunc(gone, func(c trace.Column) bool { return likeness(c) == likeness(column) }); i >= 0 {
			return gone[i]
		}
	}
	return trace.Column{}
}

// Changes lists what differs between two judged runs.
func Changes(earlier, later results.Result) []string {
	old, current := earlier.Whole(), later.Whole()
	var changes []string
	add := func(format string, args ...any) { changes = append(changes, fmt.Sprintf(format, args...)) }
	if old.Cluster.Type != current.Cluster.Type || old.Cluster.Kubernetes != current.Cluster.Kubernetes {
		add("The cluster was %s %s, and is %s %s.", old.Cluster.Type, old.Cluster.Kubernetes, current.Cluster.Type, current.Cluster.Kubernetes)
	}
	pairs := map[trace.Column]trace.Column{}
	for _, column := range current.Columns {
		pairs[column] = predecessor(old.Columns, current.Columns, column)
		if pairs[column] == (trace.Column{}) {
			add("%s is new.", column)
		} else if pairs[column] != column {
			add("%s takes the place of %s.", column, pairs[column])
		}
	}
	for _, column := range old.Columns {
		if !slices.Contains(slices.Collect(maps.Values(pairs)), column) {
			add("%s no longer runs.", column)
		}
	}

	oldCells, newCells, oldVerdicts := old.Repeats(), current.Repeats(), map[string]results.Verdict{}
	for _, row := range old.Matrix {
		oldVerdicts[row.Scenario] = row.Verdict
	}
	for _, row := range current.Matrix {
		verdict, known := oldVerdicts[row.Scenario]
		if delete(oldVerdicts, row.Scenario); !known {
			add("%s is new.", row.Scenario)
		} else if verdict != row.Verdict {
			add("%s was %s, and is %s.", row.Scenario, verdict, row.Verdict)
		}
		for _, square := range row.Squares {
			before, hadBefore := Behaviour(oldCells[results.Key{Scenario: row.Scenario, Column: pairs[square.Column]}])
			after, hasAfter := Behaviour(newCells[results.Key{Scenario: row.Scenario, Column: square.Column}])
			if !hadBefore || !hasAfter {
				continue
			}
			for _, d := range divergeAs(before, after, before.Column.Title()+" before", after.Column.Title()+" now") {
				add("%s, %s: %s", row.Scenario, d.Step, d.Sentence)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(oldVerdicts)) {
		add("%s no longer runs.", name)
	}
	return slices.Concat(changes, findingsOnlyIn(later, earlier, "New"), findingsOnlyIn(earlier, later, "Gone"))
}

func findingsOnlyIn(result, other results.Result, label string) []string {
	var lines []string
	others := results.FindingsOf(other)
	for _, f := range results.FindingsOf(result) {
		if !slices.ContainsFunc(others, func(o results.Finding) bool { return o.Rule == f.Rule && o.Ref == f.Ref && o.Severity == f.Severity }) {
			lines = append(lines, fmt.Sprintf("%s: %s %s on %s.", label, f.Severity, f.Rule, f.Ref))
		}
	}
	return lines
}
