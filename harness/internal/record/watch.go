package record

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"

	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/kube"
)

var crdResource = resource{Group: "apiextensions.k8s.io", Resource: "customresourcedefinitions"}

type follower struct {
	crd     types.UID
	version string
	stop    context.CancelFunc
}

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

const notControl = "!" + cluster.ControlLabel

// list brings the live state up to date. What it finds changed it reports as events: if that hides a write,
// the audit log has a write with no event, and the cell is inconclusive.
func (r *Recorder) list(ctx context.Context, from schema.GroupVersionResource) (string, error) {
	list, err := r.dynamic.Resource(from).List(ctx, metav1.ListOptions{LabelSelector: notControl})
	if err != nil {
		return "", fmt.Errorf("listing %s: %w", from.GroupResource(), err)
	}
	listed := map[types.UID]bool{}
	for i := range list.Items {
		listed[list.Items[i].GetUID()] = true
	}
	r.mu.Lock()
	for _, old := range r.live {
		if old.key.resource == from.GroupResource() && !listed[old.uid] {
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
			_ = kube.Sleep(ctx, 100*time.Millisecond)
		}
	}
}

func (r *Recorder) watchFrom(ctx context.Context, from schema.GroupVersionResource, revision string) {
	watcher, err := watchtools.NewRetryWatcherWithContext(ctx, revision, &cache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			options.LabelSelector = notControl
			opened, err := r.dynamic.Resource(from).Watch(ctx, options)
			if apierrors.IsResourceExpired(err) || apierrors.IsGone(err) {
				return expired(err), nil
			}
			return opened, err
		},
	})
	if err != nil {
		r.fail(fmt.Errorf("watching %s: %w", from.GroupResource(), err))
		return
	}
	defer watcher.Stop()
	for event := range watcher.ResultChan() {
		object, ok := event.Object.(*unstructured.Unstructured)
		switch {
		case !ok || event.Type == watch.Error:
			return
		case event.Type == watch.Deleted:
			r.observe(ctx, from, object, removed)
		default:
			r.observe(ctx, from, object, written)
		}
	}
}

// expired turns a refusal to open a watch into the event that ends a RetryWatcher, which would else retry for ever.
func expired(err error) watch.Interface {
	events := watch.NewFakeWithChanSize(1, false)
	events.Error(&apierrors.NewResourceExpired(err.Error()).ErrStatus)
	return events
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
	previous := r.live[s.key]
	if previous != nil && previous.revision >= s.revision {
		return
	}
	if s.gone {
		r.forget(s)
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

// followCRD keeps one watch on each served CRD's kind. The API server holds back creations for 2 s after
// a CRD is established, which is the time that this watch has to open.
func (r *Recorder) followCRD(ctx context.Context, crd *unstructured.Unstructured, s *state) {
	plural, group, _ := strings.Cut(s.Name, ".")
	custom := resource{Group: group, Resource: plural}
	version := ""
	if !s.gone && condition(crd, "Established") {
		version = watchedVersion(crd)
	}
	current, following := r.followers[custom]
	if following && current.crd == s.uid && (current.version == version || s.gone) {
		if s.gone {
			// Its last objects' deletions may still be on their way.
			time.AfterFunc(5*time.Second, current.stop)
			delete(r.followers, custom)
		}
		return
	}
	if following {
		current.stop()
		delete(r.followers, custom)
	}
	if version == "" {
		return
	}
	r.kinds[custom], _, _ = unstructured.NestedString(crd.Object, "spec", "names", "kind")
	r.custom[custom] = true
	followCtx, stop := context.WithCancel(ctx)
	r.followers[custom] = follower{crd: s.uid, version: version, stop: stop}
	go r.follow(followCtx, custom.WithVersion(version), "")
}

// watchedVersion prefers the stored version, which needs no conversion webhook.
func watchedVersion(crd *unstructured.Unstructured) string {
	field, _, _ := unstructured.NestedFieldNoCopy(crd.Object, "spec", "versions")
	versions, _ := field.([]any)
	chosen := ""
	for _, entry := range versions {
		if version, _ := entry.(map[string]any); version["served"] == true && (chosen == "" || version["storage"] == true) {
			chosen, _ = version["name"].(string)
		}
	}
	return chosen
}
