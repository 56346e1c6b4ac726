package diagnose

import (
	"slices"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func ref(kind, name string) trace.Ref { return trace.Ref{Kind: kind, Namespace: "ns", Name: name} }

func TestOf(t *testing.T) {
	secret, claim, account := ref("Secret", "db"), ref("PersistentVolumeClaim", "data"), ref("ServiceAccount", "runner")
	job := snapshot.Object{Ref: ref("Job", "migrate"), UID: "job", Fresh: true}
	with := func(object snapshot.Object, change func(*snapshot.Object)) snapshot.Object {
		change(&object)
		return object
	}
	pod := func(phase string, needs ...trace.Need) snapshot.Object {
		return snapshot.Object{Ref: ref("Pod", "migrate-x"), UID: "pod", Owner: "job", Fresh: true, Phase: phase, Needs: needs}
	}
	refused := func(message string) snapshot.Object {
		return with(job, func(o *snapshot.Object) { o.Refusal = message })
	}
	held := func(what trace.Ref, finalizer string) snapshot.Object {
		return snapshot.Object{Ref: what, UID: "held", Deleting: true, Finalizers: []string{finalizer}}
	}
	for _, test := range []struct {
		name           string
		snapshot       snapshot.Snapshot
		blockers       []string
		busy, settling bool
	}{
		{name: "nothing"},
		{name: "a running Job", snapshot: snapshot.Snapshot{Objects: []snapshot.Object{job, pod("Running")}}, busy: true},
		{name: "a Job of an earlier step", snapshot: snapshot.Snapshot{Objects: []snapshot.Object{with(job, func(o *snapshot.Object) { o.Fresh = false })}}},
		{name: "a Job that its TTL will remove", busy: true, settling: true,
			snapshot: snapshot.Snapshot{Objects: []snapshot.Object{with(job, func(o *snapshot.Object) { o.Ended, o.Expires = true, true })}}},
		{name: "a missing Secret blocks the Pod's Job", blockers: []string{"Job/migrate missing Secret/db"},
			snapshot: snapshot.Snapshot{Objects: []snapshot.Object{job, pod("Pending", trace.Need{Ref: secret})}}},
		{name: "a missing key", blockers: []string{"Job/migrate missing Secret/db"}, snapshot: snapshot.Snapshot{
			Objects: []snapshot.Object{job, pod("Pending", trace.Need{Ref: secret, Key: "password"})}, Store: map[trace.Ref]snapshot.Stored{secret: {Keys: []string{"user"}}}}},
		{name: "a Secret that is there", busy: true, snapshot: snapshot.Snapshot{
			Objects: []snapshot.Object{job, pod("Pending", trace.Need{Ref: secret})}, Store: map[trace.Ref]snapshot.Stored{secret: {}}}},
		{name: "a Secret that is assumed", busy: true, snapshot: snapshot.Snapshot{
			Objects: []snapshot.Object{job, pod("Pending", trace.Need{Ref: secret})}, Assumed: map[trace.Ref]bool{secret: true}}},
		{name: "a Pod that has started needs nothing", busy: true, snapshot: snapshot.Snapshot{Objects: []snapshot.Object{job, pod("Running", trace.Need{Ref: secret})}}},
		{name: "a missing account", blockers: []string{"Job/migrate missing ServiceAccount/runner"},
			snapshot: snapshot.Snapshot{Objects: []snapshot.Object{refused(`serviceaccount "runner" not found`)}}},
		{name: "an account that has come since", busy: true,
			snapshot: snapshot.Snapshot{Objects: []snapshot.Object{refused(`serviceaccount "runner" not found`)}, Store: map[trace.Ref]snapshot.Stored{account: {}}}},
		{name: "a refused Pod", blockers: []string{"Job/migrate refused"}, snapshot: snapshot.Snapshot{Objects: []snapshot.Object{refused("exceeded quota")}}},
		{name: "a claim with no Pod", blockers: []string{"PersistentVolumeClaim/data no-consumer"},
			snapshot: snapshot.Snapshot{Objects: []snapshot.Object{{Ref: claim, UID: "claim", Phase: "Pending"}}}},
		{name: "a chart's finalizer", blockers: []string{"Secret/db finalizer"}, snapshot: snapshot.Snapshot{Objects: []snapshot.Object{held(secret, "example.com/hold")}}},
		{name: "a finalizer of Kubernetes", busy: true, settling: true, snapshot: snapshot.Snapshot{Objects: []snapshot.Object{held(secret, "foregroundDeletion")}}},
		{name: "a claim in use", busy: true, blockers: []string{"PersistentVolumeClaim/data finalizer Job/migrate"},
			snapshot: snapshot.Snapshot{Objects: []snapshot.Object{job, pod("Running", trace.Need{Ref: claim}), held(claim, "kubernetes.io/pvc-protection")}}},
		{name: "a Namespace waits with what it holds", blockers: []string{"Secret/db finalizer"},
			snapshot: snapshot.Snapshot{Objects: []snapshot.Object{held(secret, "example.com/hold"), {Ref: trace.Ref{Kind: "Namespace", Name: "ns"}, UID: "ns", Deleting: true}}}},
		{name: "a Pod whose Job is gone", busy: true, settling: true,
			snapshot: snapshot.Snapshot{Objects: []snapshot.Object{with(job, func(o *snapshot.Object) { o.Gone = true }), pod("Succeeded")}}},
		{name: "three creations", snapshot: snapshot.Snapshot{Objects: []snapshot.Object{{Ref: secret, UID: "s", Creations: 3}}}},
		{name: "a loop", blockers: []string{"Secret/db loop"}, snapshot: snapshot.Snapshot{Objects: []snapshot.Object{{Ref: secret, UID: "s", Gone: true, Creations: 4}}}},
		{name: "owners in a circle", snapshot: snapshot.Snapshot{Objects: []snapshot.Object{{Ref: secret, UID: "a", Owner: "b"}, {Ref: account, UID: "b", Owner: "a"}}}},
	} {
		status := Of(test.snapshot)
		var blockers []string
		for _, b := range status.Blockers {
			text := b.String() + " " + string(b.Cause)
			if b.Needs != nil {
				text += " " + b.Needs.String()
			}
			blockers = append(blockers, text)
		}
		if !slices.Equal(blockers, test.blockers) || status.Busy != test.busy || status.Settling != test.settling {
			t.Errorf("%s: blockers %q, busy %t, settling %t", test.name, blockers, status.Busy, status.Settling)
		}
	}
}
