package record

import (
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
)

// watchEverything returns when every built-in kind is listed. Its watch goes on from that list's revision.
func (r *Recorder) watchEverything(ctx context.Context) error {
	lists, err := r.client.Discovery().ServerPreferredResources()
	if err != nil {
		return fmt.Errorf("listing the cluster's kinds: %w", err)
	}
	crds, err := r.dynamic.Resource(crdResource.WithVersion("v1")).List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	var group errgroup.Group
	for _, list := range lists {
		groupVersion, err := schema.ParseGroupVersion(list.GroupVersion)
		if err != nil {
			return err
		}
		for _, kind := range list.APIResources {
			from := groupVersion.WithResource(kind.Name)
			custom := slices.ContainsFunc(crds.Items, func(crd unstructured.Unstructured) bool { return crd.GetName() == from.GroupResource().String() })
			if custom || kind.Name == "events" || !slices.Contains(kind.Verbs, "watch") {
				continue
			}
			r.mu.Lock()
			r.kinds[from.GroupResource()] = kind.Kind
			r.mu.Unlock()
			group.Go(func() error {
				revision, err := r.list(ctx, from)
				if err == nil {
					go r.follow(ctx, from, revision)
				}
				return err
			})
		}
	}
	return group.Wait()
}

const retryPause = 100 * time.Millisecond

// selectorOf leaves out our own objects, but not the engines' CRDs: a chart may hold an Application or a HelmRelease.
func selectorOf(from schema.GroupVersionResource) string {
	if from.GroupResource() == crdResource {
		return ""
	}
	return "!" + cluster.ControlLabel
}

// list brings the live state up to date. What it finds changed it reports as events: if that hides a write,
// the audit log has a write with no event, and the cell is inconclusive.
func (r *Recorder) list(ctx context.Context, from schema.GroupVersionResource) (string, error) {
	list, err := r.dynamic.Resource(from).List(ctx, metav1.ListOptions{LabelSelector: selectorOf(from)})
	if err != nil {
		return "", fmt.Errorf("listing %s: %w", from.GroupResource(), err)
	}
	listed := map[types.UID]bool{}
	for i := range list.Items {
		listed[list.Items[i].GetUID()] = true
	}
	r.mu.Lock()
	for _, old := range r.live {
		if old.key.resource == from.GroupResource() && !listed[old.uid] && old.revision <= parseRevision(list.GetResourceVersion()) {
			r.forget(old)
			r.markLost(old, "was deleted")
		}
	}
	r.mu.Unlock()
	for i := range list.Items {
		r.observe(ctx, from, &list.Items[i], fromList)
	}
	return list.GetResourceVersion(), nil
}

// follow resumes a broken watch where it broke, and lists again when history has been compacted.
func (r *Recorder) follow(ctx context.Context, from schema.GroupVersionResource, revision string) {
	for ctx.Err() == nil {
		if revision != "" {
			r.watchFrom(ctx, from, revision)
		}
		var err error
		if revision, err = r.list(ctx, from); err != nil {
			// A kind that stays unreadable shows as writes with no events.
			_ = kubeapi.Sleep(ctx, retryPause)
		}
	}
}

// watchFrom returns when history no longer reaches back to where the watch broke. client-go's RetryWatcher
// waits a second before it resumes, and so falls behind a busy kind whose watch is cut often.
func (r *Recorder) watchFrom(ctx context.Context, from schema.GroupVersionResource, revision string) {
	for ctx.Err() == nil {
		reached, err := r.watchOnce(ctx, from, revision)
		if apierrors.IsResourceExpired(err) || apierrors.IsGone(err) {
			return
		}
		if reached == revision {
			_ = kubeapi.Sleep(ctx, retryPause)
		}
		revision = reached
	}
}

// watchOnce follows one connection, and returns the last revision that it showed.
func (r *Recorder) watchOnce(ctx context.Context, from schema.GroupVersionResource, revision string) (string, error) {
	watcher, err := r.dynamic.Resource(from).Watch(ctx, metav1.ListOptions{LabelSelector: selectorOf(from), ResourceVersion: revision, AllowWatchBookmarks: true})
	if err != nil {
		return revision, err
	}
	defer watcher.Stop()
	for event := range watcher.ResultChan() {
		object, ok := event.Object.(*unstructured.Unstructured)
		switch {
		case !ok || event.Type == watch.Error:
			return revision, apierrors.FromObject(event.Object)
		case event.Type == watch.Deleted:
			r.observe(ctx, from, object, removed)
		case event.Type != watch.Bookmark:
			r.observe(ctx, from, object, written)
		}
		revision = object.GetResourceVersion()
	}
	return revision, nil
}

type sighting int

const (
	written sighting = iota
	removed
	fromList
)

func (r *Recorder) observe(ctx context.Context, from schema.GroupVersionResource, u *unstructured.Unstructured, how sighting) {
	s := newState(from, u)
	s.gone = how == removed
	r.mu.Lock()
	defer r.mu.Unlock()
	if s.key == (key{secretsResource, cluster.SystemNamespace, sentinelName}) {
		r.sentinelSeen = max(r.sentinelSeen, s.revision)
	}
	r.watchedUpTo = max(r.watchedUpTo, s.revision)
	if _, control := u.GetLabels()[cluster.ControlLabel]; control {
		r.followCRD(ctx, u, s)
		return
	}
	previous := r.live[s.key]
	if (previous != nil && previous.revision >= s.revision) || r.goneAt[s.key] >= s.revision {
		return
	}
	if s.gone {
		if r.forget(s); r.custom[s.key.resource] {
			r.goneAt[s.key] = s.revision
		}
	} else {
		r.live[s.key], r.byRef[s.Ref] = s, s
	}
	if how == fromList && s.key.resource == secretsResource {
		// The audit log has no revision by which to tell whether this state is the only one missed.
		r.markLost(s, "changed")
	}
	if s.key.resource == crdResource {
		r.followCRD(ctx, u, s)
	}
	for scope := range r.scopes {
		if !scope.covers(s.Ref) {
			continue
		}
		scope.addState(previous, s)
		if s.key.resource == secretsResource && !s.bookkeeping {
			for _, value := range secretValues(u) {
				r.secrets.Hide(value)
			}
		}
	}
}

func (r *Recorder) forget(s *state) {
	delete(r.live, s.key)
	delete(r.byRef, s.Ref)
}

func (r *Recorder) markLost(s *state, what string) {
	for scope := range r.scopes {
		if scope.covers(s.Ref) && scope.lost == nil {
			scope.lost = fmt.Errorf("%s %s while the watch on %s was broken", s.Ref, what, s.key.resource)
		}
	}
}
