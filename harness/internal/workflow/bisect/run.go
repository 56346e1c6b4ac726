package bisect

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/compare"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/run"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// Run runs the named scenario under releases of one tool. Each is compared with the first, in a folder of its own in the run's.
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
	return Search(versions, func(base, head string) ([]results.Divergence, error) {
		return between(ctx, *options, scenarios, trace.Column{Tool: from.Tool, Version: base}, trace.Column{Tool: from.Tool, Version: head})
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

func between(ctx context.Context, options trial.Options, scenarios []*scenario.Scenario, base, head trace.Column) ([]results.Divergence, error) {
	options.Progress.Note("trying " + head.String())
	options.Engines, options.Out = []string{base.String(), head.String()}, filepath.Join(options.Out, head.Version)
	if err := options.PrepareOut(); err != nil {
		return nil, err
	}
	c, err := compare.Builds(ctx, options, scenarios)
	if err != nil {
		return nil, err
	}
	trial.Judge(c)
	if err := report.Write(c, options.Out); err != nil {
		return nil, err
	}
	if c.ExitCode() == fault.ExitInconclusive {
		return nil, fmt.Errorf("%s against %s gives no result: %s", head, base, strings.Join(c.Troubles(), "; "))
	}
	if row := c.Matrix[0]; row.Verdict == results.Skipped {
		return nil, errors.New(row.Squares[0].Problem)
	}
	return c.Matrix[0].Divergences, nil
}
