package spec

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// StepsOf reads the steps of a check. It refuses those that Helm would, through no fault of the chart's.
func StepsOf(words []string) ([]StepSpec, error) {
	if len(words) == 0 || strings.TrimSpace(words[0]) != string(trace.Install) {
		return nil, errors.New("the steps must start with install, since the cluster is new")
	}
	var steps []StepSpec
	count, revisions := map[trace.Op]int{}, 0
	for i, word := range words {
		step := StepSpec{Op: trace.Op(strings.TrimSpace(word))}
		if !slices.Contains(trace.Ops, step.Op) {
			return nil, fmt.Errorf("unknown step %q; write a list of %v", word, trace.Ops)
		}
		if installs := step.Op == trace.Install; installs != (revisions == 0) || (step.Op == trace.Rollback && revisions < 2) {
			return nil, fmt.Errorf("%s cannot come after %s", step.Op, strings.Join(words[:i], ","))
		}
		if step.Op == trace.Uninstall {
			revisions = 0
		} else if step.Op != trace.Test {
			revisions++
		}
		count[step.Op]++
		if count[step.Op] > 1 {
			step.Name = fmt.Sprintf("%s-%d", step.Op, count[step.Op])
		}
		steps = append(steps, step)
		if problem := MisplacedAdopt(steps); problem != "" {
			return nil, errors.New(problem)
		}
	}
	NameEngines(steps)
	return steps, nil
}

// NameEngines gives each step to the engine that it names, and the others before an adopt to Helm.
func NameEngines(steps []StepSpec) {
	adopt := slices.IndexFunc(steps, func(step StepSpec) bool { return step.Op == trace.Adopt })
	for i := range max(0, adopt) {
		steps[i].By = trace.Column{Tool: trace.Helm.Name}
	}
	for i, step := range steps {
		if step.Engine != "" {
			steps[i].By = trace.ParseColumn(step.Engine)
		}
	}
}

// IsByOther is true if another engine than the column's performs the step.
func (s StepSpec) IsByOther(column trace.Column) bool {
	isAnyOfItsTool := s.By.Tool == column.Tool && s.By.Version == ""
	return s.By.Tool != "" && s.By != column && !isAnyOfItsTool
}
