package trial

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/live/run"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

// MinTimeout leaves room to tell a blocked Job from a slow one.
const MinTimeout = 2 * time.Second

// MaxRepeats limits --repeat.
const MaxRepeats = 1000

// Options are the flags that `run` and `check` share. Zero values mean the defaults.
type Options struct {
	Engines    []string
	Cluster    string
	Kubernetes string
	Jobs       int
	Repeat     int
	Timeout    time.Duration
	Out        string
	Retain     bool
	Download   bool
	// Logs saves the logs of a user's release too. They are other programs' words, in which no masking is sure to find every value.
	Logs bool
	// EngineDefaults gives up the shortcuts, to show that they change nothing.
	EngineDefaults bool
	// Shuffle, if set, is the seed of the order in which cells start.
	Shuffle *uint64
	// FailJobs names Jobs that the simulated node lets fail.
	FailJobs []string
	Faults   Faults
	Progress run.Progress
	Library  *charts.Library
	// Locks holds the folders that the process writes to.
	Locks *outdir.Locks
}

// KubernetesVersion is the version without its v.
func (o Options) KubernetesVersion() string {
	return strings.TrimPrefix(cmp.Or(o.Kubernetes, tools.Pins().Kubernetes), "v")
}

// Cache holds the programs.
func (o Options) Cache() (*tools.Cache, error) { return tools.NewCache(o.Download, o.Progress.Note) }

// Validate refuses bad flags before anything is fetched or started.
func (o Options) Validate() error {
	version := "v" + o.KubernetesVersion()
	switch {
	case !slices.Contains([]string{results.AutoCluster, results.KindCluster, results.EmbeddedCluster}, o.Cluster):
		return fault.Inputf("--cluster is auto, kind or embedded, not %q", o.Cluster)
	case semver.Canonical(version) != version || semver.Major(version) != "v1":
		return fault.Inputf("--kubernetes is an exact version such as %s, not %q", tools.Pins().Kubernetes, o.Kubernetes)
	case o.Timeout != 0 && o.Timeout < MinTimeout:
		return fault.Inputf("--timeout must be at least %s", MinTimeout)
	case len(o.FailJobs) > 0 && o.Cluster != results.EmbeddedCluster:
		return fault.Inputf("--fail-job needs --cluster embedded: on kind the Jobs really run")
	}
	return engines.Check(o.Engines)
}

// A real Pod takes seconds and a simulated one a moment, so kind runs fewer cells at once and waits longer.
func (o Options) pace(clusterType string) engine.Pace {
	timeout := 15 * time.Second
	if o.EngineDefaults {
		timeout = 5 * time.Minute
	} else if clusterType == results.KindCluster {
		timeout = 45 * time.Second
	}
	return engine.Pace{Timeout: cmp.Or(o.Timeout, timeout), Defaults: o.EngineDefaults}
}

// Parallel is how many cells run at once.
func (o Options) Parallel(clusterType string) int {
	if clusterType == results.KindCluster {
		return cmp.Or(o.Jobs, min(8*runtime.NumCPU(), 48))
	}
	return cmp.Or(o.Jobs, min(16*runtime.NumCPU(), 128))
}
