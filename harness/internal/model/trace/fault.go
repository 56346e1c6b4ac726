package trace

import (
	"cmp"
	"fmt"
	"strings"
)

// FaultKind is a way to disturb a step at one of the engine's writes.
type FaultKind string

// The failures of the contract, and then what a user may do meanwhile.
const (
	Crash  FaultKind = "crash"
	Refuse FaultKind = "refuse"
	Drop   FaultKind = "drop"
	Lag    FaultKind = "lag"
	Edit   FaultKind = "edit"
	Revise FaultKind = "revise"
	// FailOnce lets the Job that the write creates fail. Only a probe has it, since it needs the simulated node.
	FailOnce FaultKind = "fail"
)

// Failures are the kinds that --faults can name.
var Failures = []FaultKind{Crash, Refuse, Drop, Lag}

// The values of a crash's `when`.
const (
	BeforeWrite = "before"
	AfterWrite  = "after"
)

// The HTTP statuses with which a write can be refused.
const (
	StatusConflict        = 409
	StatusTooManyRequests = 429
	StatusServerError     = 500
)

// Fault is what is done to a step. docs/scenarios.md explains each key.
type Fault struct {
	Kind FaultKind `json:"kind" yaml:"kind"`
	// At names the write, as `expect` would.
	At     string   `json:"at" yaml:"at"`
	When   string   `json:"when,omitempty" yaml:"when,omitempty" jsonschema:"enum=before,enum=after"`
	Status int      `json:"status,omitempty" yaml:"status,omitempty"`
	Until  string   `json:"until,omitempty" yaml:"until,omitempty"`
	Object ID       `json:"object,omitempty" yaml:"object,omitempty"`
	Patch  string   `json:"patch,omitempty" yaml:"patch,omitempty"`
	Set    []string `json:"set,omitempty" yaml:"set,omitempty"`
}

// Injection is a fault in a trace.
type Injection struct {
	Fault
	// Fired is false if the engine never made that write.
	Fired bool `json:"fired"`
}

// RefusalStatus is the HTTP status with which a write is refused.
func (f Fault) RefusalStatus() int { return cmp.Or(f.Status, StatusServerError) }

// String is a clause, such as "the engine is killed after Job/x is created".
func (f Fault) String() string {
	switch f.Kind {
	case Crash:
		return fmt.Sprintf("the engine is killed %s %s", f.When, f.At)
	case Refuse:
		return fmt.Sprintf("the write by which %s gets status %d", f.At, f.RefusalStatus())
	case Drop:
		return fmt.Sprintf("the answer is lost when %s", f.At)
	case Lag:
		return fmt.Sprintf("the engine's watch is late from when %s until %s", f.At, f.Until)
	case Edit:
		return fmt.Sprintf("a user edits %s when %s", f.Object, f.At)
	case Revise:
		return fmt.Sprintf("a user deploys a new revision when %s", f.At)
	default:
		job, _, _ := strings.Cut(f.At, " ")
		return job + " fails once"
	}
}
