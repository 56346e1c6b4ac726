package trace

// Behaviour is what the code of one object is assumed to do. The simulated node acts it out, and a diagnosis counts on it.
type Behaviour struct {
	// ReadyAfter lists the Jobs that must succeed before its Pods become ready.
	ReadyAfter []Ref
	// Fails makes its Pods fail. Endless makes them run on, and never be ready.
	Fails, Endless bool
	// FinalizedBy is the workload that keeps OperatorFinalizer on it, or nil.
	FinalizedBy *Ref
	// Deletes and Writes are what a Job does to other objects before it succeeds.
	Deletes []Ref
	Writes  []Write
}

// Write is a change to one field of an object.
type Write struct {
	Ref
	Field string
}

// Behaviours holds a cell's.
type Behaviours map[Ref]Behaviour

const (
	// OperatorFinalizer is the finalizer of an assumed operator.
	OperatorFinalizer = "hookdiff.dev/assumed-operator"
	// SimulatedCrash is the status reason of a Pod whose command the simulated node reads as failing again and again.
	SimulatedCrash = "SimulatedCrashLoop"
	// SimulatedRefusal is that of a Pod which a scheduler or a kubelet would hold back. Its message says why.
	SimulatedRefusal = "SimulatedRefusal"
)
