package evidence

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/shrink"
	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/check"
)

// Goal is what must survive the minimizing.
type Goal struct {
	// Holds runs a candidate for real, and reports whether it still shows the thing.
	Holds func(candidate *check.Subject) (bool, error)
	// Essential is never dropped. With Related and what they use, it is the first candidate.
	Essential trace.Ref
	Related   []trace.Ref
}

// Minimize drops objects for as long as the goal holds. It first tries the rendered objects with their
// content scrubbed, which can be shared. If the goal needs the templates, as one about `lookup` does, it drops whole templates.
func Minimize(ctx context.Context, original *check.Subject, goal Goal, renderers chart.Renderers) (*check.Subject, error) {
	objects := func(d chart.Document) string { return d.Namespace + "/" + d.String() }
	templates := func(d chart.Document) string { return d.Template }
	for _, way := range []struct {
		unit  func(chart.Document) string
		build func(scenario.Step, func(chart.Document) bool) scenario.Step
	}{{objects, func(step scenario.Step, keep func(chart.Document) bool) scenario.Step {
		return staticStep(step, original.Home().Namespace, keep)
	}}, {templates, templatedStep}} {
		var best *check.Subject
		holds := func(units []string) (bool, error) {
			keep := func(d chart.Document) bool { return slices.Contains(units, way.unit(d)) }
			candidate := rebuild(original, func(step scenario.Step) scenario.Step { return way.build(step, keep) })
			if err := candidate.Render(ctx, renderers); fault.ExitCode(err) == fault.ExitBadInput {
				return false, nil // A chart that needs what was dropped is a candidate that does not hold.
			} else if err != nil {
				return false, err
			}
			ok, err := goal.Holds(candidate)
			if ok {
				best = candidate
			}
			return ok, err
		}
		for _, start := range startingSets(original.Scenario, goal, way.unit) {
			ok, err := holds(start)
			if ok {
				err = dropOptional(start, unitsOf(original.Scenario, way.unit, map[trace.Ref]bool{goal.Essential: true}), holds)
			}
			if ok || err != nil {
				return best, err
			}
		}
	}
	return nil, errors.New("the finding did not show again, so there is nothing to minimize")
}

// startingSets tries what the goal names and refers to before everything, since each trial is a real run.
func startingSets(s *scenario.Scenario, goal Goal, unit func(chart.Document) string) [][]string {
	related := map[trace.Ref]bool{goal.Essential: true}
	for _, ref := range goal.Related {
		related[ref] = true
	}
	for _, d := range s.Documents {
		if slices.Contains(d.Uses, goal.Essential) && len(related) == 1 {
			related[d.Ref] = true
		}
	}
	for range 2 {
		for _, d := range s.Documents {
			for _, used := range d.Uses {
				related[used] = related[used] || related[d.Ref]
			}
		}
	}
	return slices.CompactFunc([][]string{unitsOf(s, unit, related), unitsOf(s, unit, nil)}, slices.Equal)
}

// unitsOf lists the units of the given objects, or with nil of all.
func unitsOf(s *scenario.Scenario, unit func(chart.Document) string, only map[trace.Ref]bool) []string {
	var units []string
	for _, d := range s.Documents {
		if d.Template != "" && (only == nil || only[d.Ref]) && !slices.Contains(units, unit(d)) {
			units = append(units, unit(d))
		}
	}
	return units
}

// dropOptional never tries to drop the essential units.
func dropOptional(units, essential []string, holds func([]string) (bool, error)) error {
	optional := slices.DeleteFunc(slices.Clone(units), func(unit string) bool { return slices.Contains(essential, unit) })
	_, err := shrink.Subset(optional, func(rest []string) (bool, error) { return holds(slices.Concat(essential, rest)) })
	return err
}

func rebuild(original *check.Subject, change func(scenario.Step) scenario.Step) *check.Subject {
	s := *original.Scenario
	s.Steps = slices.Clone(s.Steps)
	rebuilt := map[*chart.Chart]scenario.Step{}
	for i, step := range s.Steps {
		if _, done := rebuilt[step.Chart]; !done {
			rebuilt[step.Chart] = change(step)
		}
		s.Steps[i].Chart, s.Steps[i].Values = rebuilt[step.Chart].Chart, rebuilt[step.Chart].Values
	}
	return &check.Subject{Scenario: &s, Request: original.Request, NoProbes: true}
}

// templatedStep drops the templates and CRD files that render no kept object. Helpers and values stay.
func templatedStep(step scenario.Step, keep func(chart.Document) bool) scenario.Step {
	kept := map[string]bool{}
	for _, d := range slices.Concat(step.Documents, step.OnlyOnUpgrade) {
		kept[d.Template] = kept[d.Template] || keep(d)
	}
	files := slices.DeleteFunc(slices.Clone(step.Chart.Files), func(file chart.File) bool {
		keepIt, renders := kept[file.Name]
		defines := strings.HasPrefix(path.Base(file.Name), "_") || strings.Contains(string(file.Data), "define ")
		return (renders && !keepIt) || (!renders && strings.Contains(file.Name, "templates/") && !defines)
	})
	step.Chart = &chart.Chart{Origin: step.Chart.Origin, Files: files}
	return step
}
