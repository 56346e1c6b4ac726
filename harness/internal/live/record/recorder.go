// Package record follows a cluster through two witnesses, its watches and its audit log, and turns what
// both saw into events. When they disagree it says so, and the cell is inconclusive.
package record

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Revision is a resourceVersion. On a single etcd they are one sequence across all kinds, which Start checks.
type Revision uint64

// Now is later than every revision.
const Now = Revision(1 << 62)

func parseRevision(resourceVersion string) Revision {
	// An empty or foreign value reads as 0, which no watch event has, so the witnesses then disagree.
	number, _ := strconv.ParseUint(resourceVersion, 10, 64)
	return Revision(number)
}

const sentinelName = "sentinel"

// Recorder follows one cluster for all its cells.
type Recorder struct {
	client  kubernetes.Interface
	dynamic dynamic.Interface
	secrets *redact.Set
	marks   atomic.Uint64
	// witnessLimit is how long one witness may lag behind the other before the record counts as broken.
	witnessLimit time.Duration

	mu sync.Mutex
	// live holds the newest state of everything that exists.
	live   map[key]*state
	byRef  map[trace.Ref]*state
	kinds  map[resource]string
	custom map[resource]bool
	scopes map[*Scope]bool
	// goneAt holds each custom resource's last deletion. A CRD that is made anew has two watches for a moment, which both show it.
	goneAt map[key]Revision
	// followers ends the watch on a CRD's kind.
	followers map[resource]follower
	// sentinelSeen is how far the watch on Secrets has come, and auditedMarks which sentinel writes the audit log has shown.
	sentinelSeen Revision
	auditedMarks map[string]bool
	auditedUpTo  Revision
	watchedUpTo  Revision
	broken       error
}

// Start opens the watches and the audit log, and follows both until ctx ends.
// The data of every Secret that a cell writes is added to secrets.
func Start(ctx context.Context, config *rest.Config, auditLog string, secrets *redact.Set) (*Recorder, error) {
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	r := &Recorder{
		client: client, dynamic: dynamic.NewForConfigOrDie(config), secrets: secrets, witnessLimit: 30 * time.Second,
		live: map[key]*state{}, byRef: map[trace.Ref]*state{}, kinds: map[resource]string{}, scopes: map[*Scope]bool{},
		custom: map[resource]bool{}, followers: map[resource]follower{}, auditedMarks: map[string]bool{}, goneAt: map[key]Revision{},
	}
	if err := r.checkOneSequence(ctx); err != nil {
		return nil, err
	}
	if err := r.followAudit(ctx, auditLog); err != nil {
		return nil, err
	}
	return r, r.watchEverything(ctx)
}

func (r *Recorder) checkOneSequence(ctx context.Context) error {
	object, core := metav1.ObjectMeta{Name: sentinelName}, r.client.CoreV1()
	first, err := core.Secrets(cluster.SystemNamespace).Create(ctx, &corev1.Secret{ObjectMeta: object}, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	second, err := core.ConfigMaps(cluster.SystemNamespace).Create(ctx, &corev1.ConfigMap{ObjectMeta: object}, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	_, third, err := r.writeSentinel(ctx)
	if err != nil {
		return err
	}
	if between := parseRevision(second.ResourceVersion); parseRevision(first.ResourceVersion) >= between || between >= third {
		return errors.New("this cluster's resourceVersions are not one sequence across kinds, so the order of events cannot be known")
	}
	return nil
}

// writeSentinel marks a point in both the store and the audit log. It is a Secret because the audit log
// has no revisions for Secrets: their watch can only be drained by a write of their own kind.
func (r *Recorder) writeSentinel(ctx context.Context) (mark string, at Revision, err error) {
	mark = strconv.FormatUint(r.marks.Add(1), 10)
	patch := fmt.Appendf(nil, `{"metadata":{"annotations":{"mark":%q}}}`, mark)
	result := new(corev1.Secret)
	err = r.client.CoreV1().RESTClient().Patch(types.MergePatchType).Namespace(cluster.SystemNamespace).Resource("secrets").Name(sentinelName).
		Param(markParameter, mark).Body(patch).Do(ctx).Into(result)
	return mark, parseRevision(result.ResourceVersion), err
}

func (r *Recorder) fail(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.broken == nil {
		r.broken = err
	}
}
