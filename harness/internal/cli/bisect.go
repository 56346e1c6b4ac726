package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/mod/semver"

	"github.com/hookdiff/hookdiff/harness/internal/bisect"
	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/engine"
	"github.com/hookdiff/hookdiff/harness/internal/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/expected"
	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/judge"
	"github.com/hookdiff/hookdiff/harness/internal/report"
	"github.com/hookdiff/hookdiff/harness/internal/run"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/suite"
	"github.com/hookdiff/hookdiff/harness/internal/tools"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

type bisectFlags struct {
	run.Options
	engine, from, to string
}

func (a *app) bisectCommand() *cobra.Command {
	var f bisectFlags
	command := &cobra.Command{
		Use:   "bisect SCENARIO --engine NAME --from VERSION --to VERSION",
		Short: "Find the release in which an engine's behaviour changed",
		Long: `Run one scenario under real builds of one engine, halving the releases between two versions.
It exits 0 with the release, or a range where releases cannot be had, and 1 if both ends behave alike.`,
		Example:           "  hookdiff bisect earlier-hook-after-failure --engine helm --from 3.17.3 --to 3.19.0",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeScenarios,
		RunE:              func(command *cobra.Command, args []string) error { return a.bisect(command, args, f) },
	}
	a.clusterFlags(command, &f.Options, cluster.Auto)
	flags := command.Flags()
	flags.StringVar(&f.engine, "engine", "", "the tool: "+strings.Join(trace.ToolNames(), ", "))
	flags.StringVar(&f.from, "from", "", "the older `version`")
	flags.StringVar(&f.to, "to", "", "the newer `version`")
	flags.IntVar(&f.Repeat, "repeat", 3, "runs under each version")
	cobra.CheckErr(errors.Join(command.MarkFlagRequired("engine"), command.MarkFlagRequired("from"), command.MarkFlagRequired("to")))
	complete(command, "engine", trace.ToolNames()...)
	return command
}

func (a *app) bisect(command *cobra.Command, args []string, f bisectFlags) error {
	if !trace.IsTool(f.engine) {
		return fault.Inputf("--engine is one of %v, not %q", trace.ToolNames(), f.engine)
	}
	f.Engines = []string{f.engine + "@" + f.from, f.engine + "@" + f.to}
	if err := validate(command, f.Options); err != nil {
		return err
	}
	ends, _ := engines.Parse(f.Engines)
	if len(ends) != 2 || semver.Compare("v"+ends[0].Version, "v"+ends[1].Version) >= 0 || !semver.IsValid("v"+ends[0].Version) {
		return fault.Inputf("--from must be an older version than --to")
	}
	if ends[0].Settings != "" || ends[1].Settings != "" {
		return fault.Inputf("--from and --to take no settings: give the scenario's steps those options")
	}
	scenarios, err := scenario.OpenCatalogue(f.Renderers()).Select(command.Context(), args, nil)
	if err != nil {
		return err
	}
	if len(scenarios) != 1 {
		return fault.Inputf("%s names %d scenarios, and bisect takes one", args[0], len(scenarios))
	}
	ctx := command.Context()
	versions, err := releasesBetween(ctx, engines.Named(f.engine), ends[0].Version, ends[1].Version)
	if err != nil {
		return err
	}
	if f.Out, err = suite.PrepareOut(&a.locks, f.Out); err != nil {
		return err
	}
	result, err := bisect.Search(versions, func(version string) (expected.Recording, error) { return a.probe(ctx, f, scenarios, version) })
	if err != nil {
		return err
	}
	a.printer.Println(result.Sentence(trace.ToolNamed(f.engine).Title))
	for _, d := range result.Divergences {
		a.printer.Println("  " + d.Step + ": " + d.Sentence)
	}
	if a.printer.Println("each version's reports: " + f.Out); len(result.Divergences) == 0 {
		a.exitCode = fault.ExitUnexpected
	}
	return nil
}

func releasesBetween(ctx context.Context, tool engine.Tool, from, to string) ([]string, error) {
	major := func(version string) int {
		number, _ := strconv.Atoi(strings.TrimPrefix(semver.Major("v"+version), "v"))
		return number
	}
	versions := []string{from}
	for line := major(from); line <= major(to); line++ {
		// Of a line that hookdiff does not run as a whole, only an end can be had.
		if tool.CheckVersion(fmt.Sprintf("%d.999.0", line)) != nil {
			continue
		}
		releases, err := tools.Releases(ctx, tool.Module(strconv.Itoa(line)))
		if err != nil {
			return nil, err
		}
		for _, version := range releases {
			if semver.Compare("v"+from, "v"+version) < 0 && semver.Compare("v"+version, "v"+to) < 0 {
				versions = append(versions, version)
			}
		}
	}
	return append(versions, to), nil
}

func (a *app) probe(ctx context.Context, f bisectFlags, scenarios []*scenario.Scenario, version string) (expected.Recording, error) {
	column := f.engine + "@" + version
	a.progress.Note("trying " + column)
	f.Engines = []string{column}
	var err error
	if f.Out, err = suite.PrepareOut(&a.locks, filepath.Join(f.Out, version)); err != nil {
		return expected.Recording{}, err
	}
	r, err := suite.Execute(ctx, f.Options, scenarios)
	if err != nil {
		return expected.Recording{}, err
	}
	suite.Judge(r)
	if err := report.Write(r, f.Out); err != nil {
		return expected.Recording{}, err
	}
	behaviour, conclusive := judge.Behaviour(r.Cells)
	switch {
	case r.Problem != "":
		return behaviour, errors.New(r.Problem)
	case !conclusive || r.Matrix[0].Squares[0].Problem != "":
		return behaviour, fmt.Errorf("%s gives no result: %s", column, r.Matrix[0].Squares[0].Problem)
	case len(behaviour.Race) > 0:
		return behaviour, fmt.Errorf("%s races (%s; or %s), so no one run can place it", column, behaviour.Race[0].Result, behaviour.Race[1].Result)
	}
	return behaviour, nil
}
