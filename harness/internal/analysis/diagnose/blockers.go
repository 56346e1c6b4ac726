package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// view indexes a snapshot.
type view struct {
	snapshot.Snapshot
	alive []*snapshot.Object
	byUID map[string]*snapshot.Object
	// consumers maps an object to a Pod that uses it.
	consumers map[trace.Ref]*snapshot.Object
	// staying holds what exists and is not marked for deletion, and succeeded the Jobs and Pods that ever have.
	staying, succeeded map[trace.Ref]bool
}

func newView(seen snapshot.Snapshot) view {
	v := view{Snapshot: seen, byUID: map[string]*snapshot.Object{}, consumers: map[trace.Ref]*snapshot.Object{}}
	v.staying, v.succeeded = map[trace.Ref]bool{}, map[trace.Ref]bool{}
	for i := range seen.Objects {
		object := &seen.Objects[i]
		v.byUID[object.UID] = object
		v.succeeded[object.Ref] = v.succeeded[object.Ref] || object.Succeeded
		if object.Gone {
			continue
		}
		v.staying[object.Ref] = !object.Deleting
		v.alive = append(v.alive, object)
		for _, need := range object.Needs {
			if !object.Deleting {
				v.consumers[need.Ref] = object
			}
		}
	}
	return v
}

// root is the topmost owner that the cell has seen. Owner references are a chart's to write, so they may form a ring.
func (v view) root(object *snapshot.Object) *snapshot.Object {
	for range 4 {
		owner := v.byUID[object.Owner]
		if owner == nil {
			break
		}
		object = owner
	}
	return object
}

func (v view) isLeaving(object *snapshot.Object) bool {
	owner := v.byUID[object.Owner]
	return object.Deleting || (object.Expires && object.Ended) || (owner != nil && owner.Gone)
}

func (v view) blocker(object *snapshot.Object) (trace.Blocker, bool) {
	if object.Deleting {
		return v.heldBy(object)
	}
	if object.Refusal != "" && !object.Ended {
		account, forAccount := object.RefusedAccount()
		if !forAccount {
			return trace.Blocker{Cause: trace.CauseRefused, Message: "its Pod is refused: " + object.Refusal}, true
		}
		if _, exists := v.Store[account]; !exists {
			return missing(account, ""), true
		}
	}
	if object.Suspension != "" && !object.Ended {
		return trace.Blocker{Cause: trace.CauseSuspended, Message: "its " + object.Suspension + " keeps it from making Pods"}, true
	}
	if object.Phase != "Pending" || object.Crashing {
		return v.heldByItsCode(object)
	}
	for _, need := range object.Needs {
		switch found, exists := v.Store[need.Ref]; {
		case v.Assumed[need.Ref]:
		case !exists || (found.Deleting && need.Kind == "PersistentVolumeClaim"):
			return missing(need.Ref, ""), true
		case need.Key != "" && !slices.Contains(found.Keys, need.Key):
			return missing(need.Ref, need.Key), true
		}
	}
	if object.Kind == "PersistentVolumeClaim" && v.consumers[object.Ref] == nil {
		return trace.Blocker{Cause: trace.CauseNoConsumer, Message: "it is not bound until a Pod uses it, and none does"}, true
	}
	return trace.Blocker{}, false
}

// heldByItsCode is for a Pod that the simulated node keeps from becoming ready or from ending.
func (v view) heldByItsCode(pod *snapshot.Object) (trace.Blocker, bool) {
	if pod.Kind != "Pod" || (pod.Phase != "Running" && !pod.Crashing) {
		return trace.Blocker{}, false
	}
	behaviour := v.Behaviours[v.root(pod).Ref]
	for _, job := range behaviour.ReadyAfter {
		if !v.succeeded[job] {
			return trace.Blocker{Cause: trace.CauseAwaitsJob, Needs: &job, Message: fmt.Sprintf("it is not ready until %s has succeeded", job)}, true
		}
	}
	if behaviour.Endless {
		return trace.Blocker{Cause: trace.CauseEndless, Message: "its Pod is assumed to run on, with no result"}, true
	}
	return trace.Blocker{Cause: trace.CauseCrashing, Message: "its command ends at every start, so it never becomes ready"}, pod.Crashing
}

// awaitsFinalizer is true until an assumed operator has put its finalizer on the object.
func (v view) awaitsFinalizer(object *snapshot.Object) bool {
	operator := v.Behaviours[object.Ref].FinalizedBy
	return operator != nil && v.staying[*operator] && !object.Deleting && !slices.Contains(object.Finalizers, trace.OperatorFinalizer)
}

func missing(needs trace.Ref, key string) trace.Blocker {
	message := fmt.Sprintf("it needs %s, which does not exist", needs)
	if key != "" {
		message = fmt.Sprintf("it needs the key %q, which %s lacks", key, needs)
	}
	return trace.Blocker{Cause: trace.CauseMissing, Needs: &needs, Key: key, Message: message}
}

func (v view) heldBy(object *snapshot.Object) (trace.Blocker, bool) {
	for _, finalizer := range object.Finalizers {
		if pod := v.consumers[object.Ref]; finalizer == "kubernetes.io/pvc-protection" && pod != nil {
			if user := v.root(pod); !user.Deleting && !user.Gone {
				return trace.Blocker{Cause: trace.CauseFinalizer, Needs: &user.Ref, Message: fmt.Sprintf("it cannot go while %s uses it", user.Ref)}, true
			}
		}
		if operator := v.Behaviours[object.Ref].FinalizedBy; operator != nil && finalizer == trace.OperatorFinalizer {
			message := fmt.Sprintf("only %s takes its finalizer off, and that is gone", operator)
			return trace.Blocker{Cause: trace.CauseOperatorGone, Needs: operator, Message: message}, !v.staying[*operator]
		}
		if !isKubernetes(finalizer) && !object.MayYetGo {
			return trace.Blocker{Cause: trace.CauseFinalizer, Message: fmt.Sprintf("nothing removes its finalizer %s", finalizer)}, true
		}
	}
	return trace.Blocker{}, false
}

// isKubernetes is true for the finalizers that Kubernetes itself removes in time.
func isKubernetes(finalizer string) bool {
	domain, _, qualified := strings.Cut(finalizer, "/")
	ownDomain := strings.HasSuffix(domain, ".k8s.io") || (qualified && strings.HasSuffix(domain, "kubernetes.io"))
	return ownDomain || finalizer == "foregroundDeletion" || finalizer == "orphan"
}
