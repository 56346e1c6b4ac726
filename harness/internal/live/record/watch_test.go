package record

import (
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestTwoWatchesOnOneKindDoubleNothing(t *testing.T) {
	gadgets := schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: "gadgets"}
	scope := &Scope{Bounds: Bounds{Whole: true}, lives: map[types.UID]*life{}, byKey: map[key]*history{}}
	r := &Recorder{
		live: map[key]*state{}, byRef: map[trace.Ref]*state{}, goneAt: map[key]Revision{},
		custom: map[resource]bool{gadgets.GroupResource(): true}, scopes: map[*Scope]bool{scope: true},
	}
	see := func(revision string, how sighting) {
		metadata := map[string]any{"name": "g", "uid": "1", "resourceVersion": revision}
		r.observe(t.Context(), gadgets, &unstructured.Unstructured{Object: map[string]any{"kind": "Gadget", "metadata": metadata}}, how)
	}
	for range 2 {
		see("10", written)
		see("11", removed)
	}
	if len(scope.changes) != 2 || len(r.live) > 0 {
		t.Errorf("%d changes, and %d objects live", len(scope.changes), len(r.live))
	}
}

func TestAControllersSecondRequestForItsOwnPodIsNoRefusal(t *testing.T) {
	pod := trace.Ref{Kind: "Pod", Namespace: "default", Name: "db-0"}
	for _, c := range []struct {
		reason   string
		podOwner types.UID
		want     bool
	}{{trace.ReasonAlreadyExists, "set", true}, {trace.ReasonAlreadyExists, "other", false}, {trace.ReasonForbidden, "set", false}} {
		scope := &Scope{recorder: &Recorder{byRef: map[trace.Ref]*state{pod: {owner: c.podOwner}}}}
		if got := scope.isRepeat(refusal{Ref: pod, owner: "set", why: &trace.Refusal{Reason: c.reason}}); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
