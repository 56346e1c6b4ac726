package evidence

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/check"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/run"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// Request has the command's flags.
type Request struct {
	trial.Options
	// Chart brings what a saved check lacks: --set and credentials.
	Chart            check.ChartRequest
	Project, Finding string
	Minimize         bool
}

// ReadSaved refuses bad flags. It returns the judged result that the arguments name, or nil if they name only a scenario.
func (q *Request) ReadSaved(args []string) (results.Result, error) {
	if q.Project != "" && !trace.IsTool(q.Project) {
		return nil, fault.Inputf("--project is one of %v, not %q", trace.ToolNames(), q.Project)
	}
	if entries, _ := os.ReadDir(q.Out); q.Out != "" && len(entries) > 0 {
		return nil, fault.Inputf("--out %s is not empty, and what is there would be shared with the evidence", q.Out)
	}
	if _, err := os.Stat(filepath.Join(results.FolderOf(args[0]), outdir.Results)); err != nil && len(args) == 1 {
		return nil, nil
	}
	saved, err := results.Read(args[0])
	if err == nil {
		trial.Judge(saved)
	}
	return saved, err
}

// Run records the scenario or the finding again, and writes the folder.
func (q *Request) Run(ctx context.Context, saved results.Result, args []string, printer *terminal.Printer) (err error) {
	var c Case
	if checked, isCheck := saved.(*results.Repository); isCheck {
		c, err = q.ofFinding(ctx, checked, printer)
	} else {
		c, err = q.ofScenario(ctx, saved, args)
	}
	if err != nil {
		return err
	}
	if doubt := trouble(c.Result); doubt != "" {
		return fmt.Errorf("the recording is inconclusive, so it is no evidence; see %s: %s", q.Out, doubt)
	}
	c.Pace.Defaults = q.EngineDefaults
	if err := c.Write(q.Out); err != nil {
		return err
	}
	printer.Println(fmt.Sprintf("evidence for %s, recorded on %s: %s", trace.ToolNamed(c.Project).Title, c.run().Cluster.Type, filepath.Join(q.Out, "issue.md")))
	printer.Println(warning)
	return nil
}

func (q *Request) ofScenario(ctx context.Context, saved results.Result, args []string) (Case, error) {
	name := args[len(args)-1]
	switch {
	case q.Minimize || q.Finding != "":
		return Case{}, fault.Inputf("--finding and --minimize need the folder of a saved `hookdiff check`")
	case saved == nil:
	case len(args) == 2:
		name = cmp.Or(saved.Whole().Scenario(name).Argument, name)
	case len(saved.Whole().Scenarios) == 1:
		name = cmp.Or(saved.Whole().Scenarios[0].Argument, saved.Whole().Scenarios[0].Name)
	default:
		return Case{}, fault.Inputf("%s has %d scenarios: name one after it", args[0], len(saved.Whole().Scenarios))
	}
	scenarios, err := run.SelectOne(ctx, q.Options, name, "evidence")
	if err != nil {
		return Case{}, err
	}
	c := Case{Scenario: scenarios[0], Project: cmp.Or(q.Project, projectOfScenario(scenarios[0].Spec, q.Engines))}
	if c.Documented, err = catalogue.DocumentedIn(c.Scenario.Spec, c.Project); err != nil {
		return c, err
	}
	q.Engines = append(slices.Clone(q.Engines), engines.NewestLine(c.Project).String())
	if c.Result, err = run.Execute(ctx, &q.Options, scenarios); err == nil {
		trial.Judge(c.Result)
	}
	return c, err
}

// projectOfScenario is the only tool that will run, or the one whose bug it is, or that its first link leads to, or else the last of those that will run.
func projectOfScenario(written spec.Spec, list []string) string {
	// The list has been validated.
	choices, _ := engines.Parse(list)
	if isOneTool := !slices.ContainsFunc(choices, func(c engine.Choice) bool { return c.Tool != choices[0].Tool }); isOneTool {
		return choices[0].Tool
	}
	if written.Bug != nil {
		return written.Bug.Tool
	}
	for _, tool := range engines.All {
		if len(written.Links) > 0 && strings.Contains(written.Links[0], tool.Upstream) {
			return tool.Name
		}
	}
	return slices.MaxFunc(choices, func(a, b engine.Choice) int { return a.Compare(b.Column) }).Tool
}
