package record

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hookdiff/hookdiff/harness/internal/kube"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// Live is an object that exists, with what it takes to address it.
type Live struct {
	trace.Object
	UID      string
	Resource schema.GroupVersionResource
	// Tracked is true if an engine created it, and it is neither owned by another object nor on its way out.
	Tracked bool
}

// Live lists what the cell made and still has.
func (s *Scope) Live() []Live {
	var objects []Live
	states := s.remaining(func(*state) bool { return true })
	s.recorder.mu.Lock()
	defer s.recorder.mu.Unlock()
	for _, now := range states {
		tracked := trace.IsTool(s.creator(now)) && now.owner == "" && !now.deleting
		objects = append(objects, Live{now.Object, string(now.uid), now.key.WithVersion(now.version), tracked})
	}
	return objects
}

// IsGone reports whether the cell saw this object's deletion.
func (s *Scope) IsGone(uid string) bool {
	s.recorder.mu.Lock()
	defer s.recorder.mu.Unlock()
	l := s.lives[types.UID(uid)]
	return l != nil && l.last.gone
}

func (s *Scope) remaining(wanted func(*state) bool) []*state {
	s.recorder.mu.Lock()
	defer s.recorder.mu.Unlock()
	var states []*state
	for _, l := range s.lives {
		if now := l.last; !now.gone && l.ordinal > 0 && wanted(now) && s.touchedByParty(now) {
			states = append(states, now)
		}
	}
	return states
}

const crdFinalizer = "customresourcecleanup.apiextensions.k8s.io"

// Sweep removes what another cell could meet: everything outside home, the cell's own namespace, whatever its
// finalizers. With workloads it also stops the Pods at home. The rest stays, since deleting a namespace costs
// more than most cells do.
func (s *Scope) Sweep(ctx context.Context, home string, workloads bool) error {
	s.recorder.mu.Lock()
	custom := maps.Clone(s.recorder.custom)
	s.recorder.mu.Unlock()
	shared := func(now *state) bool { return now.Namespace != home || custom[now.key.resource] }
	background := metav1.DeletePropagationBackground
	remove := func(now *state) error {
		client := s.recorder.dynamic.Resource(now.key.WithVersion(now.version)).Namespace(now.Namespace)
		var err error
		if len(now.finalizers) > 0 {
			// A CRD's own finalizer is what removes its objects.
			kept := "null"
			if slices.Contains(now.finalizers, crdFinalizer) {
				kept = `["` + crdFinalizer + `"]`
			}
			_, err = client.Patch(ctx, now.Name, types.MergePatchType, []byte(`{"metadata":{"finalizers":`+kept+`}}`), metav1.PatchOptions{})
		}
		if err == nil || apierrors.IsInvalid(err) {
			err = client.Delete(ctx, now.Name, metav1.DeleteOptions{PropagationPolicy: &background})
		}
		if apierrors.IsNotFound(err) {
			return nil
		}
		return err
	}
	var problems []error
	for _, now := range s.remaining(func(now *state) bool { return shared(now) || (workloads && trace.RunsPods(now.Kind)) }) {
		if err := remove(now); shared(now) {
			problems = append(problems, err)
		}
	}
	if err := errors.Join(problems...); err != nil {
		return err
	}
	return kube.Until(ctx, "the cell's cluster-scoped objects to go", 2*time.Minute, func() error {
		if left := s.remaining(shared); len(left) > 0 {
			return fmt.Errorf("%s is still there", left[0].Ref)
		}
		return nil
	})
}
