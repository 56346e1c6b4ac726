package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// remains is what a user's chart left on its column's cluster. It stays until the next cell, since most such cells are the last.
type remains struct {
	// The cell's record is still open, since its engine may go on writing.
	*cellRun
}

// leave takes over a finished cell. lasting is true if it did what removing its objects would not undo.
func (s *site) leave(c *cellRun, lasting bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.remains = append(s.remains, remains{c})
	s.spent = s.spent || lasting
}

// Spent reports whether a chart has changed a cluster for good, so that the next one needs a new session.
func (x *Session) Spent() bool {
	return x.alive.Err() != nil || slices.ContainsFunc(x.sites, func(s *site) bool { return s.spent })
}

// errSpent is the problem of a cell that did not begin for that reason.
var errSpent = errors.New("a cell before this one changed the cluster for good")

// renew readies a site for another user's chart, and returns the UIDs of what was last removed from it.
func (x *Session) renew(ctx context.Context, s *site, next *scenario.Scenario) (map[string]bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.spent {
		return nil, errSpent
	}
	// It stays so if anything below fails.
	s.spent = true
	// Argo CD keeps a cluster's kinds in several caches, and reads its rules for their health as it starts.
	healthy := x.assumedHealthy(next)
	restart := !slices.Equal(healthy, s.place.AssumeHealthy) || slices.ContainsFunc(s.remains, func(r remains) bool { return r.footprint.crds })
	restart = restart || !maps.Equal(settingsOf(next), s.place.Settings)
	if len(s.remains) > 0 {
		s.removed = map[string]bool{}
	}
	for _, left := range s.remains {
		if err := left.remove(ctx); err != nil {
			return nil, fmt.Errorf("removing what %s left: %w", left.scenario.Name, err)
		}
	}
	s.remains = nil
	if err := s.node.RemoveStandIns(ctx); err != nil {
		return nil, err
	}
	if restart {
		if err := s.removeEngines(ctx); err != nil {
			return nil, err
		}
		s.place.AssumeHealthy, s.place.Settings = healthy, settingsOf(next)
	}
	if s.stations == nil {
		if err := x.startEngines(s, x.newSuffix()); err != nil {
			return nil, err
		}
	}
	if err := serveSameKinds(ctx, s, next); err != nil {
		return nil, err
	}
	lasting, err := yieldKinds(ctx, s, next)
	s.spent = lasting || err != nil
	return s.removed, err
}

func (r remains) remove(ctx context.Context) error {
	defer r.scope.Close()
	if err := r.crew.letGo(ctx); err != nil {
		return err
	}
	// The second round is for what a controller or the engine made during the first.
	for range 2 {
		if _, err := r.scope.Drain(ctx); err != nil {
			return err
		}
		objects := slices.DeleteFunc(r.scope.Made(), r.isFurniture)
		for _, object := range objects {
			r.site.removed[object.UID] = true
		}
		if err := removeAll(ctx, dynamic.NewForConfigOrDie(r.site.Admin), objects); err != nil {
			return err
		}
	}
	if err := r.finishNamespaces(ctx); err != nil {
		return err
	}
	r.site.node.Leave(r.simulated)
	return os.RemoveAll(r.dir)
}

// finishNamespaces ends the deletion of the namespaces that are empty by now. Their controller would first wait for 5 s.
func (r remains) finishNamespaces(ctx context.Context) error {
	for _, object := range r.scope.Made() {
		if object.Kind != "Namespace" {
			continue
		}
		namespaces := r.site.client.CoreV1().Namespaces()
		err := kubeapi.Until(ctx, object.String()+" to go", time.Minute, func() error {
			namespace, err := namespaces.Get(ctx, object.Name, metav1.GetOptions{})
			if err != nil {
				return kubeapi.IgnoreNotFound(err)
			}
			namespace.Spec.Finalizers = nil
			_, err = namespaces.Finalize(ctx, namespace, metav1.UpdateOptions{})
			return errors.Join(errors.New("it is still there"), err)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// isFurniture is true for what Kubernetes puts into every namespace, unless that namespace is about to go.
func (r remains) isFurniture(object record.Live) bool {
	stock := (object.Kind == "ServiceAccount" && object.Name == "default") || (object.Kind == "ConfigMap" && object.Name == kube.RootCA)
	return stock && !object.Tracked && (object.Namespace == metav1.NamespaceDefault || strings.HasPrefix(object.Namespace, "kube-"))
}

func removeAll(ctx context.Context, client dynamic.Interface, objects []record.Live) error {
	// A webhook could refuse the other deletions, nothing new is made in a Namespace that is marked, and a CRD waits for its resources.
	turn := func(live record.Live) int {
		switch {
		case intercepts(live.Kind), live.Kind == "Namespace":
			return 0
		case trace.RunsPods(live.Kind) && live.Kind != "Pod":
			return 1
		case live.Kind == "CustomResourceDefinition":
			return 3
		default:
			return 2
		}
	}
	slices.SortFunc(objects, func(a, b record.Live) int { return cmp.Compare(turn(a), turn(b)) })
	for _, live := range objects {
		if err := remove(ctx, client, live); err != nil {
			return fmt.Errorf("%s: %w", live.Ref, err)
		}
	}
	for _, live := range objects {
		if live.Kind == "Namespace" {
			continue
		}
		wake := newWaker(client)
		err := kubeapi.Until(ctx, live.String()+" to go", 2*time.Minute, func() error {
			now, err := client.Resource(live.Resource).Namespace(live.Namespace).Get(ctx, live.Name, metav1.GetOptions{})
			if err == nil && string(now.GetUID()) == live.UID {
				// A controller may have put a finalizer back.
				live.Finalizers = now.GetFinalizers()
				return errors.Join(errors.New("it is still there"), remove(ctx, client, live), wake(ctx, live))
			}
			return kubeapi.IgnoreNotFound(err)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
