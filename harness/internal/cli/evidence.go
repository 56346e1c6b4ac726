package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/engine"
	"github.com/hookdiff/hookdiff/harness/internal/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/evidence"
	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/run"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/spec"
	"github.com/hookdiff/hookdiff/harness/internal/suite"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

type evidenceFlags struct {
	run.Options
	request          suite.ChartRequest
	project, finding string
	minimize         bool
}

func (a *app) evidenceCommand() *cobra.Command {
	var f evidenceFlags
	command := &cobra.Command{
		Use:   "evidence SCENARIO | RUN_DIR [SCENARIO]",
		Short: "Make a folder for an upstream bug report",
		Long: `Record a scenario, or a finding of a saved check, again and several times, also under the project's newest
pinned line. Write an issue to paste, the chart, the traces, the logs, and a script that needs nothing of hookdiff's.
A saved run holds no values: run this where you ran check, and repeat any --set.
On kind a chart's Pods really run: for a chart that you do not trust, pass --cluster embedded.`,
		Example: `  hookdiff evidence hook-succeeded-scope --out evidence
  hookdiff evidence hookdiff-out/RUN --finding state-recreated:Secret/db --minimize`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completeScenarios,
		RunE:              func(command *cobra.Command, args []string) error { return a.evidence(command, args, f) },
	}
	engineFlag(command, &f.Options, engines.Default())
	a.clusterFlags(command, &f.Options, cluster.Auto)
	valueFlags(command, &f.request)
	logsFlag(command, &f.Options)
	flags := command.Flags()
	flags.IntVar(&f.Repeat, "repeat", 3, "runs under each engine")
	flags.StringVar(&f.project, "project", "", "whose bug template to follow: "+strings.Join(trace.ToolNames(), ", ")+" (default: by the links, or by who shows the finding)")
	flags.StringVar(&f.finding, "finding", "", "the finding of a saved check, as `RULE` or RULE:Kind/name (default: the gravest)")
	flags.BoolVar(&f.minimize, "minimize", false, "drop the chart's objects for as long as the finding stays")
	complete(command, "project", trace.ToolNames()...)
	return command
}

func (a *app) evidence(command *cobra.Command, args []string, f evidenceFlags) (err error) {
	if f.project != "" && !trace.IsTool(f.project) {
		return fault.Inputf("--project is one of %v, not %q", trace.ToolNames(), f.project)
	}
	if entries, _ := os.ReadDir(f.Out); f.Out != "" && len(entries) > 0 {
		return fault.Inputf("--out %s is not empty, and what is there would be shared with the evidence", f.Out)
	}
	var saved *results.Run
	if _, statErr := os.Stat(filepath.Join(runFolder(args[0]), results.FileName)); statErr == nil || len(args) == 2 {
		if saved, err = results.Read(args[0]); err != nil {
			return err
		}
		suite.Judge(saved)
		f.adopt(command, saved)
	}
	if err := validate(command, f.Options); err != nil {
		return err
	}
	var c evidence.Case
	if saved != nil && saved.Check != nil {
		c, err = a.findingEvidence(command, saved, &f)
	} else {
		c, err = a.scenarioEvidence(command.Context(), saved, args, &f)
	}
	if err != nil {
		return err
	}
	if doubts := evidence.Trouble(c.Run); doubts != "" {
		return fmt.Errorf("the recording is inconclusive, so it is no evidence; see %s: %s", f.Out, doubts)
	}
	c.Pace.Defaults = f.EngineDefaults
	if err := c.Write(f.Out); err != nil {
		return err
	}
	a.printer.Println(fmt.Sprintf("evidence for %s, recorded on %s: %s", trace.ToolNamed(c.Project).Title, c.Run.Cluster.Type, filepath.Join(f.Out, "issue.md")))
	a.printer.Println(evidence.Warning)
	return nil
}

// adopt takes the saved run's versions, unless flags name others.
func (f *evidenceFlags) adopt(command *cobra.Command, saved *results.Run) {
	released := slices.DeleteFunc(slices.Clone(saved.Columns), trace.Column.IsLocal)
	if !command.Flags().Changed("engine") && len(released) > 0 {
		f.Engines = trace.Names(released)
	}
	if version, _, _ := strings.Cut(saved.Cluster.Kubernetes, ","); !command.Flags().Changed("kubernetes") && version != "" {
		f.Kubernetes = version
	}
}

func (a *app) scenarioEvidence(ctx context.Context, saved *results.Run, args []string, f *evidenceFlags) (evidence.Case, error) {
	name := args[len(args)-1]
	switch {
	case f.minimize || f.finding != "":
		return evidence.Case{}, fault.Inputf("--finding and --minimize need the folder of a saved `hookdiff check`")
	case saved != nil && len(args) == 2:
		name = cmp.Or(saved.Scenario(name).Argument, name)
	case saved != nil && len(saved.Scenarios) == 1:
		name = cmp.Or(saved.Scenarios[0].Argument, saved.Scenarios[0].Name)
	case saved != nil:
		return evidence.Case{}, fault.Inputf("%s has %d scenarios: name one after it", args[0], len(saved.Scenarios))
	}
	scenarios, err := scenario.OpenCatalogue(f.Renderers()).Select(ctx, []string{name}, nil)
	if err != nil {
		return evidence.Case{}, err
	}
	if len(scenarios) != 1 {
		return evidence.Case{}, fault.Inputf("%s names %d scenarios, and evidence takes one", name, len(scenarios))
	}
	c := evidence.Case{Scenario: scenarios[0], Project: cmp.Or(f.project, projectOfScenario(scenarios[0].Spec, f.Engines))}
	f.Engines = append(slices.Clone(f.Engines), engines.NewestLine(c.Project).String())
	if f.Out, err = suite.PrepareOut(&a.locks, f.Out); err != nil {
		return c, err
	}
	if c.Run, err = suite.Execute(ctx, f.Options, scenarios); err == nil {
		suite.Judge(c.Run)
	}
	return c, err
}

// projectOfScenario is the one that its first link leads to, or else the tool that is listed last among those that will run.
func projectOfScenario(written spec.Spec, list []string) string {
	for _, tool := range engines.All {
		if len(written.Links) > 0 && strings.Contains(written.Links[0], tool.Upstream) {
			return tool.Name
		}
	}
	// The list has been validated.
	choices, _ := engines.Parse(list)
	return slices.MaxFunc(choices, func(a, b engine.Choice) int { return a.Compare(b.Column) }).Tool
}

// projectOfFinding is the first tool that shows it. A finding of the annotations alone is about the tool that defines them.
func projectOfFinding(f results.Finding) string {
	if len(f.Columns) == 0 || !trace.IsTool(f.Columns[0].Tool) {
		return engines.All[0].Name
	}
	return f.Columns[0].Tool
}

func (a *app) findingEvidence(command *cobra.Command, saved *results.Run, f *evidenceFlags) (evidence.Case, error) {
	rule, object, _ := strings.Cut(f.finding, ":")
	i := slices.IndexFunc(saved.Findings, func(found results.Finding) bool {
		named := slices.ContainsFunc(found.Objects(), func(ref trace.Ref) bool { return ref.String() == object })
		return (rule == "" || found.Rule == rule || slices.Contains(found.SplitFrom, rule)) && (object == "" || named)
	})
	if i >= 0 && saved.Findings[i].Probe != "" {
		return evidence.Case{}, fault.Inputf("%s %s was shown by a probe, and evidence repeats only the steps that were asked for. "+
			"Check again with --from or --assume, or name another finding with --finding", saved.Findings[i].Rule, saved.Findings[i].Ref)
	} else if i < 0 {
		return evidence.Case{}, fault.Inputf("the saved run has no such finding; `hookdiff report DIR --timelines` lists them")
	}
	wanted := saved.Findings[i]
	c := evidence.Case{Finding: &wanted, Project: cmp.Or(f.project, projectOfFinding(wanted)), Shown: map[trace.Column]int{}}
	request, err := f.request.Repeat(saved)
	if err != nil {
		return c, err
	}
	subject, err := request.Load(command.Context(), f.Renderers(), a.progress.Note)
	if err != nil {
		return c, err
	}
	if f.Out, err = request.PrepareOut(&a.locks, f.Out); err != nil {
		return c, err
	}
	if f.FailJobs = saved.Check.FailJobs; len(f.FailJobs) > 0 || len(subject.Spec.Assume) > 0 {
		f.Cluster = cluster.Embedded
	}
	if f.minimize {
		if subject, err = a.minimize(command.Context(), subject, wanted, f.Options); err != nil {
			return c, err
		}
	}
	c.Scenario, f.Engines = subject.Scenario, append(slices.Clone(f.Engines), engines.NewestLine(c.Project).String())
	err = c.RecordFinding(command.Context(), subject, f.Options)
	return c, err
}

// minimize runs its trials on the embedded cluster. The result is then recorded like any other, on new clusters.
func (a *app) minimize(ctx context.Context, subject *suite.Subject, wanted results.Finding, options run.Options) (_ *suite.Subject, err error) {
	options.Cluster, options.Repeat, options.Out = cluster.Embedded, 1, ""
	trials := suite.Trials{Options: options}
	defer func() { err = errors.Join(err, trials.Close()) }()
	goal := evidence.Goal{Essential: wanted.Ref}
	for _, proof := range wanted.Proof {
		goal.Related = append(goal.Related, proof.Ref)
	}
	goal.Holds = func(candidate *suite.Subject) (bool, error) {
		a.progress.Note(fmt.Sprintf("minimizing: trying %d of %d objects", len(candidate.Documents), len(subject.Documents)))
		r, err := trials.Run(ctx, candidate)
		if err != nil {
			return false, err
		} else if r.Problem != "" {
			return false, errors.New(r.Problem)
		}
		_, ok := evidence.Shows(r, wanted)
		return ok, nil
	}
	smallest, err := evidence.Minimize(ctx, subject, goal, options.Renderers())
	if err == nil {
		a.printer.Println(fmt.Sprintf("minimized from %d objects to %d", len(subject.Documents), len(smallest.Documents)))
	}
	return smallest, err
}
