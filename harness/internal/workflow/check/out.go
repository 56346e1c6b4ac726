package check

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// PrepareOut is that of the options, but never inside the user's chart.
func (q ChartRequest) PrepareOut(options *trial.Options) error {
	if !q.Contains(cmp.Or(options.Out, trial.DefaultOut)) {
		return options.PrepareOut(outdir.SARIF)
	}
	if options.Out != "" {
		return fault.Inputf("--out %s is inside the chart's folder, which hookdiff never writes to", options.Out)
	}
	cache, err := tools.NewCache(false, nil)
	if err != nil {
		return errors.Join(fault.Inputf("name a folder outside the chart with --out"), err)
	}
	options.Out = trial.NewFolder(filepath.Join(cache.Dir, "runs"))
	return options.PrepareOut()
}

// Contains reports whether the path is inside the folder of a chart that was given.
func (q ChartRequest) Contains(path string) bool {
	path, err := filepath.Abs(path)
	for ; err == nil && path != filepath.Dir(path); path = filepath.Dir(path) {
		here, statErr := os.Stat(path)
		for _, folder := range []string{q.Chart, q.From} {
			if chartDir, err := os.Stat(folder); err == nil && statErr == nil && os.SameFile(here, chartDir) {
				return true
			}
		}
	}
	return false
}
