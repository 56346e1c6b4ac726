package probe

import (
	"fmt"
	"slices"
	"strings"
	"text/template/parse"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/base/syntax"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// aYearOn moves every field of a date.
const aYearOn = 9529*time.Hour + time.Minute + time.Second

// withLaterClock is the chart as it will render in a year or so, with the clock standing still. It is the chart itself if that never reads the clock.
func withLaterClock(c *chart.Chart) *chart.Chart {
	later := fmt.Sprintf("(toDate %q %q)", time.RFC3339, time.Now().Add(aYearOn).Format(time.RFC3339))
	return c.Rewritten(func(_ int, template *syntax.Template) (changes []syntax.Change) {
		template.Walk(func(node parse.Node) {
			if syntax.Function(node) == "now" {
				changes = append(changes, syntax.Replace(node, later))
			}
		})
		return changes
	})
}

// timePassing is for the tools that keep comparing the cluster with the chart.
func (p planner) timePassing() []Probe {
	var expiring, renamed []string
	for _, d := range p.Documents {
		switch {
		case d.Hook() != "" || d.Is(trace.Dropped):
		case d.Is(trace.UnstableName):
			renamed = append(renamed, d.String())
		case d.Is(trace.HasTTL):
			expiring = append(expiring, d.String())
		}
	}
	var about []string
	wait := p.Newest().As(trace.Wait)
	if len(expiring) > 0 {
		about = append(about, "hookdiff deletes "+phrase.List(expiring)+" as the TTL controller will, without waiting for the TTL")
	}
	if len(renamed) > 0 {
		wait.Chart = withLaterClock(wait.Chart)
		about = append(about, "Argo CD renders the chart again with `now` moved on by a year, since the name of "+phrase.List(renamed)+" is not the same in each rendering")
	}
	if len(about) == 0 && !p.repeats(results.TimePassing) {
		return nil
	} else if len(about) == 0 {
		about = []string{"Argo CD renders the chart again"}
	}
	probe := p.newProbe("time passing", results.TimePassing, "After an install, "+strings.Join(about, ", and ")+".", p.install(), wait)
	probe.Columns = slices.DeleteFunc(p.unbroken(trace.Install), func(c trace.Column) bool {
		return !slices.Contains(trace.ToolNamed(c.Tool).Steps, trace.Wait)
	})
	return []Probe{probe}
}
