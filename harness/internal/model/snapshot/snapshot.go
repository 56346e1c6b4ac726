// Package snapshot is what the record holds of a cell at one moment, and what that means.
package snapshot

import (
	"regexp"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Snapshot is what the record holds of a cell at one moment.
type Snapshot struct {
	Progress
	// Objects holds every incarnation that the cell has seen, the oldest first.
	Objects []Object
	// Store holds those of the objects' Wants that exist, in the cell or outside it.
	Store map[trace.Ref]Stored
	// Assumed holds those whose absence holds no Pod back.
	Assumed map[trace.Ref]bool
	// Behaviours is what the simulated node acts out.
	Behaviours trace.Behaviours
}

// Progress is how far a cell's record has come.
type Progress struct {
	// Activity grows with every change.
	Activity int
	// Newest is the highest revision among the changes.
	Newest uint64
	// Begun is true once the running step has changed anything, Helm's release record included.
	Begun bool
}

// Object is the newest state of one UID.
type Object struct {
	trace.Ref
	UID, Owner string
	IsHook     bool
	// GenerateName is the prefix of a name that was made up for it, or "".
	GenerateName string
	// Fresh is true if the running step made it.
	Fresh bool
	// Creations counts how often the running step has made its name. It is set on the newest of that name only.
	Creations int
	// Born and Changed are the revisions of its first write and of its last.
	Born, Changed uint64

	Gone, Deleting bool
	Finalizers     []string
	// MayYetGo is true while a controller of the chart's own has had too little time to take its finalizer off.
	MayYetGo bool

	Phase string
	// Ended is true for a Job or Pod that has a result, and Expires for a Job that its TTL removes at once.
	Ended, Expires bool
	Succeeded      bool
	// Suspension is the field that keeps a workload from making Pods, or "".
	Suspension string
	// Crashing is true for a Pod whose command the simulated node reads as failing.
	Crashing bool
	// Unready is true for a workload that lacks ready Pods.
	Unready bool
	Needs   []trace.Need
	// Refusal is the API server's answer to its last Pod, if it has had none since.
	Refusal string
}

// Stored is what matters of an object that another one needs.
type Stored struct {
	Deleting bool
	Keys     []string
}

// Wants lists what a diagnosis of the object looks up in the store.
func (o Object) Wants() []trace.Ref {
	var refs []trace.Ref
	for _, need := range o.Needs {
		refs = append(refs, need.Ref)
	}
	if account, ok := o.RefusedAccount(); ok {
		refs = append(refs, account)
	}
	return refs
}

var missingAccount = regexp.MustCompile(`serviceaccount "([^"]+)" not found`)

// RefusedAccount is the ServiceAccount for want of which the object's Pods are refused.
func (o Object) RefusedAccount() (trace.Ref, bool) {
	match := missingAccount.FindStringSubmatch(o.Refusal)
	if match == nil {
		return trace.Ref{}, false
	}
	return trace.Ref{Kind: "ServiceAccount", Namespace: o.Namespace, Name: match[1]}, true
}
