// Package words holds the phrases that every report shares, so that all say the same.
package words

import (
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Verdict is a verdict in plain words.
func Verdict(v results.Verdict) string { return strings.ReplaceAll(string(v), "-", " ") }

// Seen is a square in a few words, such as "install hangs".
func Seen(square results.Square) string {
	switch {
	case square.Verdict == results.Skipped:
		return "skipped, since it needs kind"
	case square.Seen == "":
		return "inconclusive"
	default:
		return square.Seen
	}
}

// Alike is the columns of a row that a user would see do the same.
type Alike struct {
	Titles  string
	Seen    string
	Verdict results.Verdict
}

// GroupAlike keeps the order of the squares.
func GroupAlike(row results.Row) (groups []Alike) {
	var titles [][]string
	for _, square := range row.Squares {
		at := slices.IndexFunc(groups, func(g Alike) bool { return g.Seen == Seen(square) && g.Verdict == square.Verdict })
		if at < 0 {
			at = len(groups)
			groups = append(groups, Alike{Seen: Seen(square), Verdict: square.Verdict})
			titles = append(titles, nil)
		}
		titles[at] = append(titles[at], square.Column.Title())
		groups[at].Titles = phrase.List(titles[at])
	}
	return groups
}

// Steps says how each step of a cell ended.
func Steps(cell trace.Cell) string {
	var endings []string
	steps := map[string][]string{}
	for _, step := range cell.Steps {
		ending := Ending(step)
		if steps[ending] == nil {
			endings = append(endings, ending)
		}
		steps[ending] = append(steps[ending], step.Label())
	}
	for i, ending := range endings {
		endings[i] = phrase.List(steps[ending]) + " " + ending
	}
	return strings.Join(endings, "; ")
}

// Ending is how a step ended, to follow its name.
func Ending(step trace.Step) string {
	switch {
	case step.Outcome == trace.Failed && step.TimedOut:
		return "timed out"
	case step.Outcome == trace.Stuck:
		return "hung"
	case step.Outcome == trace.Skipped:
		return "did not run"
	case step.Outcome == trace.Unsupported:
		return "cannot be done with this tool"
	case step.Outcome == trace.Inconclusive:
		return "gave no result that can be trusted"
	default:
		return string(step.Outcome)
	}
}

// FindingCounts counts findings by severity.
func FindingCounts(findings []results.Finding) []string {
	count, accepted, compared := map[results.Severity]int{}, 0, 0
	for _, f := range findings {
		if f.Accepted != "" {
			accepted++
		} else if f.OnlyCompared && f.Severity != results.Info {
			compared++
		} else {
			count[f.Severity]++
		}
	}
	parts := []string{phrase.Count(count[results.Error], "error"), phrase.Count(count[results.Warning], "warning"), fmt.Sprintf("%d info", count[results.Info])}
	if compared > 0 {
		parts = append(parts, fmt.Sprintf("%d only under a tool that does not deploy it", compared))
	}
	if accepted > 0 {
		parts = append(parts, fmt.Sprintf("%d accepted", accepted))
	}
	return parts
}

// commandFor is the command line of run or evidence for one scenario.
func commandFor(command string, run *results.Run, s results.Scenario, columns []trace.Column) string {
	list := make([]string, len(columns))
	for i, column := range columns {
		list[i] = column.String()
		if column.IsLocal() {
			list[i] = column.Tool + string(column.Settings) + "=PATH"
		}
	}
	clusterType, _, _ := strings.Cut(run.Cluster.Type, ",")
	argument := s.Argument
	if argument == "" {
		argument = s.Name
	}
	return shellescape.QuoteCommand([]string{"hookdiff", command, argument, "--engine", strings.Join(list, ","), "--cluster", clusterType})
}

// Place is a finding's file and line.
func Place(f results.Finding) string {
	if f.Template == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", f.Template, max(1, f.Line))
}
