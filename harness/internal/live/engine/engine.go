// Package engine is what hookdiff needs of an installer. Each has a folder below this one, and package engines lists them.
package engine

import (
	"context"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/base/workspace"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Engine is an installer whose programs are at hand.
type Engine interface {
	// Column has the version that was read from the binary.
	Column() trace.Column
	// Settings names what is not the engine's default.
	Settings(pace Pace) string
	// Caution is what the user must know before the engine starts, or "".
	Caution() string
	// HasServers is true if its processes work for every release of a cluster.
	HasServers() bool
	// Install puts the tool's own objects into a cluster, and starts none of its processes. What watches those objects ends with ctx.
	Install(ctx context.Context, site Site) (Installation, error)
}

// Site is a cluster, as an engine sees it.
type Site struct {
	Cluster *cluster.Cluster
	Secrets *redact.Set
	// AssumeHealthy lists kinds whose status only a missing controller would write.
	AssumeHealthy []schema.GroupKind
	// Settings are those that the user's own tool has.
	Settings map[string]string
	// NoConversion is true where the simulated node switches the CRDs' conversion webhooks off, which is then no drift.
	NoConversion bool
	// JustStarted leaves the engine as it is after its start, and not as one that has been running.
	JustStarted bool
}

// Launch is one start of an engine's processes.
type Launch struct {
	// Name is unique in the workspace, and starts the names of their logs.
	Name    string
	Servers *workspace.Servers
}

// SiteName starts the Name of each Launch of a column.
func SiteName(column trace.Column) string { return strings.ReplaceAll(column.String(), "@", "-") }

// AccessFile is where an engine may leave a shell script that points its command line at its servers.
func AccessFile(workspaceDir, siteName string) string {
	return filepath.Join(workspaceDir, siteName+".env")
}

// Installation is a tool's state in a cluster. It outlives the tool's processes, and so do the releases that were opened on it.
type Installation interface {
	// Start runs the processes of any engine of that tool. Those of the Launch before must have been stopped.
	Start(ctx context.Context, e Engine, launch Launch) error
	Open(ctx context.Context, target Target) (Release, error)
}

// Target is one cell's place.
type Target struct {
	Release, Namespace string
	// Application is the name of Argo CD's, which is the release's unless the user's own has another.
	Application string
	// Others names the Applications of the cell's other releases.
	Others []string
	// Identity is the installer's user.
	Identity       *rest.Config
	NamespaceAdmin bool
	// BringsNoKinds is true for a release that has no CRD, so that what an engine has cached of the kinds cannot matter to it.
	BringsNoKinds bool
	// FollowsOthers is true if objects of the same names have just been removed from the cluster.
	FollowsOthers bool
	// Dir is the cell's own folder.
	Dir string
	// Log masks each write by itself, so a message goes in as one.
	Log    io.Writer
	Record Witness
	Pace
}

// Pace is what is changed for speed.
type Pace struct {
	Timeout time.Duration
	// Defaults turns an engine's other shortcuts off.
	Defaults bool
}

// Witness is the record so far. An engine consults it only to tell a hang from slowness, and when to start a step.
type Witness interface {
	record.Record
	Snapshot() snapshot.Snapshot
	Exists(trace.Ref) bool
	IsGone(uid string) bool
	Live() []record.Live
	Drain(context.Context) (record.Revision, error)
}

// Release is one cell's installation.
type Release interface {
	// Do performs a step. What the engine made of the chart is a Result; an error means that we cannot tell.
	Do(ctx context.Context, request Request) (Result, error)
	// Crash is called during Do. It kills the process that writes, and starts it again if it is a server.
	Crash() error
	// Revise is called during Do. It hands the engine another revision, as a second user would.
	Revise(ctx context.Context, request Request) error
	// Close makes the engine let go of the release, without uninstalling it.
	Close(ctx context.Context) error
}

// Comparer is a Release whose engine keeps comparing the cluster with the chart.
type Comparer interface {
	// OutOfSync makes it compare again, and lists the objects that differ.
	OutOfSync(ctx context.Context) ([]trace.Drift, error)
}

// Undoer is a Release whose user clears the way by hand before another attempt.
type Undoer interface {
	// WayBack is the operation that undoes a request which broke, or "" if none is needed.
	WayBack(ctx context.Context, broke Request) (trace.Op, error)
}

// Expander is an Installation that can make Applications of an ApplicationSet.
type Expander interface {
	Expand(context.Context, spec.ApplicationSet) ([]json.RawMessage, error)
}

// Request is one step.
type Request struct {
	Op trace.Op
	// Release is the Target's, unless the user's manifest has given it another name or namespace since.
	Release scenario.Release
	Chart   *chart.Chart
	Values  chart.Values
	// SkipSchema keeps the engine from following a values schema's references.
	SkipSchema bool
	spec.Options
	spec.Deployment
	// TakesOver is true if the release was deployed by a tool that keeps no record of Helm's.
	TakesOver bool
	// IsRetry is true for an attempt that follows one which broke. An uninstall then has its aim if the release is gone.
	IsRetry bool
	// IsRefused is true if one of its writes is refused on purpose.
	IsRefused bool
	// Interrupt is closed when the user would press Ctrl-C. It is nil if that never happens.
	Interrupt <-chan struct{}
}

// NewRequest is the step as an engine is given it.
func NewRequest(s scenario.Step) Request {
	return Request{Op: s.Op.ToEngine(), Release: s.Release, Chart: s.Chart, Values: s.Values, SkipSchema: s.SkipSchema, Options: s.Options, Deployment: s.Deployment}
}

// Result is how a step ended.
type Result struct {
	Outcome   trace.Outcome
	Message   string
	How       string
	TimedOut  bool
	Automated bool
	Blockers  []trace.Blocker
	// Excluded lists the objects that the engine left out by its settings.
	Excluded []trace.Ref
}
