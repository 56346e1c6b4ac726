// Package trace holds the record of a cell: what the API server saw, step by step. It imports nothing of ours.
package trace

import (
	"cmp"
	"fmt"
)

// Op is what a step does.
type Op string

// The operations of a release's life.
const (
	Install   Op = "install"
	Upgrade   Op = "upgrade"
	Rollback  Op = "rollback"
	Test      Op = "test"
	Uninstall Op = "uninstall"
	// Adopt takes over a release that Helm has installed.
	Adopt Op = "adopt"
	// Wait lets time pass. Only a probe has it, so it is not among Ops.
	Wait Op = "wait"
)

// Ops lists the operations that a user can ask for.
var Ops = []Op{Install, Upgrade, Rollback, Test, Adopt, Uninstall}

// Deploys is true for the operations that take a chart.
func (op Op) Deploys() bool { return op == Install || op == Upgrade || op == Adopt }

// ToEngine is the operation that an engine is asked for. To it an adopt is an upgrade of what it finds.
func (op Op) ToEngine() Op {
	if op == Adopt {
		return Upgrade
	}
	return op
}

// Outcome is how a step ended.
type Outcome string

// The outcomes of the contract.
const (
	Succeeded    Outcome = "succeeded"
	Failed       Outcome = "failed"
	Stuck        Outcome = "stuck"
	Unsupported  Outcome = "unsupported"
	Skipped      Outcome = "skipped"
	Inconclusive Outcome = "inconclusive"
)

// Action is what happened to an object.
type Action string

// The actions of the contract. Completed and Crashed are a Job's or Pod's end.
const (
	Created   Action = "created"
	Updated   Action = "updated"
	Deleting  Action = "deleting"
	Deleted   Action = "deleted"
	Completed Action = "succeeded"
	Crashed   Action = "failed"
	Rejected  Action = "rejected"
)

// ControlPrefix starts the name of every namespace that is hookdiff's own, and no chart's.
const ControlPrefix = "hookdiff-system"

// ActorUser acts for a scenario's setup and deleteFirst. An engine acts under its tool's name.
const ActorUser = "user"

// Cell is one scenario under one column.
type Cell struct {
	Scenario  string `json:"scenario"`
	Column    Column `json:"engine"`
	Repeat    int    `json:"repeat,omitempty"`
	Release   string `json:"release,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	// SharedKinds is that of the cell's Namer.
	SharedKinds []string `json:"sharedKinds,omitempty"`
	// Setup holds what was applied before the first step.
	Setup   []Event  `json:"setup,omitempty"`
	Steps   []Step   `json:"steps"`
	Objects []Object `json:"objects,omitempty"`
	// Assumptions say what the embedded cluster took for granted.
	Assumptions []string `json:"assumptions,omitempty"`
	// Problem is why the cell is inconclusive.
	Problem string `json:"problem,omitempty"`
	// NeedsNewCluster is true if it did not begin, since a cell before it had changed the cluster for good.
	NeedsNewCluster bool `json:"-"`
	// Log is the cell's log file, relative to the run's folder.
	Log     string  `json:"log,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`
}

// Step is one operation and all that it caused.
type Step struct {
	Op      Op      `json:"op"`
	Name    string  `json:"name,omitempty"`
	Outcome Outcome `json:"outcome"`
	// Message is the engine's own words.
	Message string `json:"message"`
	// How says what the operation was under this engine.
	How      string `json:"how,omitempty"`
	TimedOut bool   `json:"timedOut,omitempty"`
	// By is the engine that performed the step, unless that is the cell's own.
	By *Column `json:"by,omitempty"`
	// Release is the step's, unless that is the cell's own.
	Release string `json:"release,omitempty"`
	// Earlier holds the attempts that broke before the last one, whose result is the step's. Events has those of all.
	Earlier []Attempt `json:"earlier,omitempty"`
	// Fault is what was done to the first attempt.
	Fault *Injection `json:"fault,omitempty"`
	// Automated is true if the engine decided by itself whether to act.
	Automated bool `json:"automated,omitempty"`
	// Failure is set if the step failed or is stuck. Runs that were saved without it have only Message.
	Failure  *Failure  `json:"failure,omitempty"`
	Events   []Event   `json:"events"`
	Blockers []Blocker `json:"blockers,omitempty"`
	// Excluded names the chart's objects that the engine's settings keep it from applying, without their namespace.
	Excluded []Ref `json:"excluded,omitempty"`
	// OutOfSync names what Argo CD found different from the chart, when it compared again after the step. Only a check asks it to.
	OutOfSync []Ref `json:"outOfSync,omitempty"`
	// Drift says in what each of those differs, where Argo CD tells.
	Drift   []Drift `json:"drift,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`
}

// Attempt is one try of a step.
type Attempt struct {
	// Undo is set if this is no try, but the operation with which a user clears the way for the next.
	Undo    Op      `json:"undo,omitempty"`
	Outcome Outcome `json:"outcome"`
	Message string  `json:"message"`
	// EndsAt is a resourceVersion that follows its events, and precedes those of the next.
	EndsAt string `json:"endsAt"`
}

// Drift is how an object in the cluster differs from the chart.
type Drift struct {
	Ref
	Fields []string `json:"fields,omitempty"`
	// Extra is true if the chart no longer has the object, so that it waits to be pruned.
	Extra bool `json:"extra,omitempty"`
}

// Ref names an object. Namespace is empty for a cluster-scoped one.
type Ref struct {
	// Group is that of a custom resource. It is empty for Kubernetes' own kinds, whose names are unique.
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

func (r Ref) String() string { return r.Kind + "/" + r.Name }

// Event is one change in the store, or one refused request.
type Event struct {
	Action Action `json:"action"`
	Ref
	GenerateName    string `json:"generateName,omitempty"`
	UID             string `json:"uid,omitempty"`
	ResourceVersion string `json:"resourceVersion,omitempty"`
	Actor           string `json:"actor,omitempty"`
	// Hook is the object's hook annotation: Argo CD's if it has one, else Helm's.
	Hook string `json:"hook,omitempty"`
	// PlainToHelm is true for a hook that has only Argo CD's annotation.
	PlainToHelm bool `json:"plainToHelm,omitempty"`
	// Changed lists the fields that differ from what an engine last wrote under this name.
	Changed []string `json:"changed,omitempty"`
	// Copied lists the fields of a Secret's data that are new or changed, and hold a value that some Secret held before.
	Copied  []string `json:"copied,omitempty"`
	Message string   `json:"message,omitempty"`
	// Refusal is set for a rejected event. Runs that were saved without it have only Message.
	Refusal *Refusal `json:"refusal,omitempty"`
	// Attempt counts the entries of the step's Earlier that had ended by then.
	Attempt int `json:"attempt,omitempty"`
	// Millis is the time since the cell began. It never decides order.
	Millis int64 `json:"millis,omitempty"`
}

// Need is an object without which a kubelet holds a Pod back. Key, if set, must be in its data.
type Need struct {
	Ref
	Key string
}

// Cause is a reason for which an object cannot make progress.
type Cause string

// The causes that a record can show.
const (
	CauseMissing    Cause = "missing"
	CauseNoConsumer Cause = "no-consumer"
	CauseFinalizer  Cause = "finalizer"
	CauseRefused    Cause = "refused"
	CauseVanished   Cause = "vanished"
	CauseLoop       Cause = "loop"
	CauseFailed     Cause = "failed"
	CauseIdle       Cause = "idle"
	CauseSuspended  Cause = "suspended"
	CauseCrashing   Cause = "crashing"
	// These three follow from an assumption.
	CauseAwaitsJob    Cause = "awaits-job"
	CauseEndless      Cause = "endless"
	CauseOperatorGone Cause = "operator-gone"
)

// Blocker is the record's reason for a wait that does not end.
type Blocker struct {
	Ref
	Cause Cause `json:"cause"`
	// Needs is the missing object, or the one that holds this one back.
	Needs *Ref `json:"needs,omitempty"`
	// Key is set if Needs exists and lacks that key.
	Key     string `json:"key,omitempty"`
	Message string `json:"message"`
	// Incidental is true if the object was blocked when the step ended, but the engine did not wait for it.
	Incidental bool `json:"incidental,omitempty"`
}

// Label is the step's name in expectations and reports.
func (s Step) Label() string {
	if s.Name != "" {
		return s.Name
	}
	return string(s.Op)
}

// Under is the column that did one of the cell's steps.
func (c Cell) Under(step Step) Column { return *cmp.Or(step.By, &c.Column) }

// Broke is true if the step failed or is stuck.
func (s Step) Broke() bool { return s.Outcome.Broke() }

// Broke is true for Failed and Stuck.
func (o Outcome) Broke() bool { return o == Failed || o == Stuck }

// ByEngine reports whether an installer asked for the event.
func (e Event) ByEngine() bool { return IsTool(e.Actor) }

// Trouble is why the cell proves nothing, or "" if it is conclusive.
func (c Cell) Trouble() string {
	if c.Problem != "" {
		return c.Problem
	}
	if len(c.Steps) == 0 {
		return "it has no steps"
	}
	for _, step := range c.Steps {
		switch step.Outcome {
		case Succeeded, Failed, Stuck, Unsupported, Skipped:
		case Inconclusive:
			return step.Label() + " is inconclusive: " + step.Message
		default:
			return fmt.Sprintf("%s has the unknown outcome %q", step.Label(), step.Outcome)
		}
	}
	return ""
}

// HoldsDeletion is true for a blocker that keeps an object from going.
func (b Blocker) HoldsDeletion() bool {
	return b.Cause == CauseFinalizer || b.Cause == CauseOperatorGone
}
