package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/cluster/simnode"
	"github.com/hookdiff/hookdiff/harness/internal/engine"
	"github.com/hookdiff/hookdiff/harness/internal/kube"
	"github.com/hookdiff/hookdiff/harness/internal/record"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/tools"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// site is one cluster with its recorder and engines.
type site struct {
	*cluster.Cluster
	name     string
	engines  []engine.Engine
	client   kubernetes.Interface
	node     *simnode.Node
	recorder *record.Recorder
	// place is the site as an engine sees it, but for its name.
	place engine.Site
	// identities and installers are filled while no cell runs on the site.
	identities  map[string]*rest.Config
	installers  map[trace.Column]engine.Installer
	stopEngines context.CancelFunc
	turns       turns

	// mu guards the rest, which only users' charts need.
	mu      sync.Mutex
	remains []remains
	// removed holds the UIDs of the last remains.
	removed map[string]bool
	// servesSameKinds is true once it has the other engines' CRDs.
	servesSameKinds bool
	spent           bool
}

// clusterError says that the cluster does not work, whatever the engines would have done on it.
type clusterError struct{ error }

func (e clusterError) Unwrap() error { return e.error }

// startSite leaves s.Cluster set even if it fails later, so that the cluster is stopped.
func (x *Session) startSite(ctx context.Context, s *site, stranger *scenario.Scenario) error {
	if err := x.startCluster(ctx, s, stranger); err != nil {
		return clusterError{err}
	}
	var group errgroup.Group
	group.Go(func() error {
		if err := s.runFirstPod(ctx); err != nil {
			return clusterError{err}
		}
		return nil
	})
	group.Go(func() error { return s.startEngines(ctx, "") })
	return group.Wait()
}

// startEngines takes a suffix that keeps the names of their logs apart from those of earlier starts.
func (s *site) startEngines(ctx context.Context, suffix string) error {
	// The engines keep ctx for their servers and watches, so the group's own context is of no use.
	ctx, s.stopEngines = context.WithCancel(ctx)
	var group errgroup.Group
	var mu sync.Mutex
	s.installers = map[trace.Column]engine.Installer{}
	for _, e := range s.engines {
		place := s.place
		place.Name = engine.SiteName(e.Column()) + suffix
		group.Go(func() error {
			installer, err := e.Start(ctx, place)
			if err != nil {
				return fmt.Errorf("starting %s: %w", e.Column(), err)
			}
			mu.Lock()
			defer mu.Unlock()
			s.installers[e.Column()] = installer
			return nil
		})
	}
	return group.Wait()
}

// assumesWork is true where the simulated node stands in for what a user's chart would do. s may be nil.
func (x *Session) assumesWork(s *scenario.Scenario) bool {
	return s != nil && s.Policy.AssumeWork && x.cluster.Type == cluster.Embedded
}

func (x *Session) startCluster(ctx context.Context, s *site, stranger *scenario.Scenario) (err error) {
	if s.Cluster, err = x.provider.Start(ctx, x.space, s.name); err != nil {
		return err
	}
	x.secrets.Hide(s.Admin.BearerToken)
	s.client = kubernetes.NewForConfigOrDie(s.Admin)
	system := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: cluster.SystemNamespace}}
	if _, err := s.client.CoreV1().Namespaces().Create(ctx, system, metav1.CreateOptions{}); err != nil {
		return err
	}
	s.place = engine.Site{Cluster: s.Cluster, Space: x.space, Secrets: x.secrets}
	s.place.AssumeHealthy = x.assumedHealthy(stranger)
	s.place.NoConversion = x.assumesWork(stranger)
	simulation := simnode.Options{Pods: x.cluster.Type == cluster.Embedded, FailJobs: x.options.FailJobs, Expands: x.assumesWork(stranger)}
	if s.node, err = simnode.Start(ctx, s.Admin, simulation); err != nil {
		return err
	}
	if s.place.NoConversion {
		s.node.SwitchConversionsOff(ctx)
	}
	s.identities = map[string]*rest.Config{}
	actors := sets.New(trace.ActorUser)
	for _, e := range s.engines {
		actors.Insert(e.Column().Tool)
	}
	for actor := range actors {
		if s.identities[actor], err = s.Identity(ctx, actor, ""); err != nil {
			return err
		}
		x.secrets.Hide(s.identities[actor].BearerToken)
	}
	s.recorder, err = record.Start(ctx, s.Admin, s.AuditLog, x.secrets)
	return err
}

// runFirstPod proves that the controllers work. On a real node it also proves that, and pulls busybox before any timeout runs.
func (s *site) runFirstPod(ctx context.Context) error {
	if s.Ready != nil {
		if err := s.Ready(); err != nil {
			return err
		}
	}
	pods := s.client.CoreV1().Pods(cluster.SystemNamespace)
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "first"}, Spec: corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "first", Image: tools.Pins().BusyboxImage(), Command: []string{"true"}}},
	}}
	// It is refused until the controllers have made the namespace's default account.
	err := kube.Until(ctx, "the controllers", 3*time.Minute, func() error {
		_, err := pods.Create(ctx, pod, metav1.CreateOptions{})
		return err
	})
	if err != nil || s.node.Pods {
		return err
	}
	return kube.Until(ctx, "the node to run a busybox Pod", 5*time.Minute, func() error {
		pod, err := pods.Get(ctx, pod.Name, metav1.GetOptions{})
		if err != nil || pod.Status.Phase == corev1.PodSucceeded {
			return err
		}
		words := []string{string(pod.Status.Phase)}
		for _, condition := range pod.Status.Conditions {
			words = append(words, condition.Message)
		}
		for _, container := range pod.Status.ContainerStatuses {
			words = append(words, container.State.String())
		}
		return errors.New(strings.Join(slices.Compact(words), " "))
	})
}
