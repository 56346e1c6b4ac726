package bisect

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/run"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// Run runs the named scenario under releases of one tool. Each gets a folder of its own in the run's.
func Run(ctx context.Context, options *trial.Options, name string, from, to trace.Column) (Result, error) {
	scenarios, err := run.SelectOne(ctx, *options, name, "bisect")
	if err != nil {
		return Result{}, err
	}
	versions, err := releasesBetween(ctx, engines.Named(from.Tool), from.Version, to.Version)
	if err != nil {
		return Result{}, err
	}
	if err := options.PrepareOut(); err != nil {
		return Result{}, err
	}
	return Search(versions, func(version string) (expected.Recording, error) {
		return behaviourUnder(ctx, *options, scenarios, trace.Column{Tool: from.Tool, Version: version})
	})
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

func behaviourUnder(ctx context.Context, options trial.Options, scenarios []*scenario.Scenario, column trace.Column) (expected.Recording, error) {
	options.Progress.Note("trying " + column.String())
	options.Engines, options.Out = []string{column.String()}, filepath.Join(options.Out, column.Version)
	r, err := run.Execute(ctx, &options, scenarios)
	if err != nil {
		return expected.Recording{}, err
	}
	trial.Judge(r)
	if err := report.Write(r, options.Out); err != nil {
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
