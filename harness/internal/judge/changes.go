package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/expected"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// Behaviour returns what the conclusive cells did, or false if there are none.
func Behaviour(cells []trace.Cell) (expected.Recording, bool) {
	cells = slices.DeleteFunc(slices.Clone(cells), func(c trace.Cell) bool { return c.Trouble() != "" })
	if len(cells) == 0 {
		return expected.Recording{}, false
	}
	return summarize(cells), true
}

// predecessor finds the old run's engine that a new one stands in for: the same version, else its line, else its tool.
func predecessor(old, current []string, engine string) string {
	gone := slices.DeleteFunc(slices.Clone(old), func(e string) bool { return e != engine && slices.Contains(current, e) })
	for _, likeness := range []func(string) string{strings.TrimSpace, trace.EngineLine, trace.EngineName} {
		if i := slices.IndexFunc(gone, func(e string) bool { return likeness(e) == likeness(engine) }); i >= 0 {
			return gone[i]
		}
	}
	return ""
}

// Changes lists what differs between two judged runs.
func Changes(old, current *results.Run) []string {
	var changes []string
	add := func(format string, args ...any) { changes = append(changes, fmt.Sprintf(format, args...)) }
	if old.Cluster.Type != current.Cluster.Type || old.Cluster.Kubernetes != current.Cluster.Kubernetes {
		add("The cluster was %s %s, and is %s %s.", old.Cluster.Type, old.Cluster.Kubernetes, current.Cluster.Type, current.Cluster.Kubernetes)
	}
	pairs := map[string]string{}
	for _, engine := range current.Engines {
		if pairs[engine] = predecessor(old.Engines, current.Engines, engine); pairs[engine] == "" {
			add("%s is new.", engine)
		} else if pairs[engine] != engine {
			add("%s takes the place of %s.", engine, pairs[engine])
		}
	}
	for _, engine := range old.Engines {
		if !slices.Contains(slices.Collect(maps.Values(pairs)), engine) {
			add("%s no longer runs.", engine)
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
			before, hadBefore := Behaviour(oldCells[results.Key{Scenario: row.Scenario, Engine: pairs[square.Engine]}])
			after, hasAfter := Behaviour(newCells[results.Key{Scenario: row.Scenario, Engine: square.Engine}])
			if !hadBefore || !hasAfter {
				continue
			}
			before.Engine, after.Engine = before.Engine+" before", after.Engine+" now"
			for _, d := range Diverge(before, after) {
				add("%s, %s: %s", row.Scenario, d.Step, d.Sentence)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(oldVerdicts)) {
		add("%s no longer runs.", name)
	}
	return slices.Concat(changes, findingsOnlyIn(current, old, "New"), findingsOnlyIn(old, current, "Gone"))
}

func findingsOnlyIn(run, other *results.Run, label string) []string {
	var lines []string
	for _, f := range run.Findings {
		if !slices.ContainsFunc(other.Findings, func(o results.Finding) bool { return o.Rule == f.Rule && o.Ref == f.Ref && o.Severity == f.Severity }) {
			lines = append(lines, fmt.Sprintf("%s: %s %s on %s.", label, f.Severity, f.Rule, f.Ref))
		}
	}
	return lines
}
