// Package compare is the loop of `hookdiff compare`: it holds two builds against each other.
package compare

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/explore"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/run"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// ExploredDir is the folder of a run's that holds a folder for each exploration.
const ExploredDir = "explored"

// Request is one comparison. The options name the two builds.
type Request struct {
	trial.Options
	// Names are scenarios' names, patterns or folders. With none, it is the whole catalogue.
	Names, Tags []string
	Shard       results.Shard
	// Budget is how long to explore, and Seed what the charts are drawn from, or nil for a new one.
	Budget time.Duration
	Seed   *uint64
	Status func(string)
}

// Run also sets Out to the run's folder. Only bad input is an error.
func (q *Request) Run(ctx context.Context) (*results.Comparison, error) {
	known := catalogue.Open(q.Renderers())
	scenarios, err := known.Select(ctx, q.Names, q.Tags)
	if err != nil {
		return nil, err
	}
	scenarios, leftOut := q.withoutFurtherTools(run.Share(scenarios, q.Shard))
	if err := q.PrepareOut(); err != nil {
		return nil, err
	}
	explored, found, err := q.explore(ctx, known)
	if err != nil {
		return nil, err
	}
	c, err := Builds(ctx, q.Options, slices.Concat(scenarios, found))
	if err != nil {
		return nil, err
	}
	c.Contrast.LeftOut = leftOut
	if explored != nil {
		c.Contrast.Charts, c.Contrast.Undecided = explored.Search.Charts, explored.Search.Undecided
		for _, doubt := range explored.Doubts() {
			c.AddProblem("exploring: " + doubt)
		}
	}
	run.MarkShard(&c.ScenarioRun, q.Shard)
	return c, nil
}

// withoutFurtherTools spares Helm's maintainers a build of Argo CD for the few scenarios that hand a release over. Every tool brings a Helm.
func (q *Request) withoutFurtherTools(scenarios []*scenario.Scenario) (kept []*scenario.Scenario, leftOut []string) {
	// The list has been validated.
	builds, _ := engines.Parse(q.Engines)
	isFurther := func(step scenario.Step) bool {
		isCompared := slices.ContainsFunc(builds, func(build engine.Choice) bool { return build.Tool == step.By.Tool })
		return !isCompared && step.By.Tool != "" && step.By.Tool != trace.Helm.Name
	}
	for _, s := range scenarios {
		if len(q.Names) == 0 && slices.ContainsFunc(s.Steps, isFurther) {
			leftOut = append(leftOut, s.Name)
		} else {
			kept = append(kept, s)
		}
	}
	return kept, leftOut
}

// explore returns its finds as scenarios, which then have to differ as any other does.
func (q *Request) explore(ctx context.Context, known catalogue.Catalogue) (*results.Exploration, []*scenario.Scenario, error) {
	if q.Budget == 0 {
		return nil, nil, nil
	}
	request := explore.Request{Options: q.Options, Seed: q.Seed, Shard: q.Shard, Budget: q.Budget, Status: q.Status}
	// An earlier exploration was of other builds, whatever they call themselves.
	request.Options.Out = trial.NewFolder(filepath.Join(q.Out, ExploredDir))
	explored, out, err := explore.Run(ctx, request)
	q.Status("")
	if err != nil || len(explored.Search.Finds) == 0 || ctx.Err() != nil {
		return explored, nil, err
	}
	found, err := known.InFolder(ctx, filepath.Join(out, explore.FoundDir))
	return explored, found, err
}
