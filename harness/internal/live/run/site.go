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

	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster/simnode"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// site is one cluster with its recorder and engines.
type site struct {
	*cluster.Cluster
	name     string
	engines  []engine.Engine
	client   kubernetes.Interface
	node     *simnode.Node
	recorder *record.Recorder
	// place is the site as an engine sees it.
	place engine.Site
	// identities and stations are filled while no cell runs on the site.
	identities map[string]*rest.Config
	stations   map[trace.Column]*station
	turns      turns

	// mu guards the rest, which only users' charts need.
	mu      sync.Mutex
	remains []remains
	// removed holds the UIDs of the last remains.
	removed map[string]bool
	// servesSameKinds is true once it has the other engines' CRDs.
	servesSameKinds bool
	spent           bool
}

// ClusterError says that the cluster does not work, whatever the engines would have done on it.
type ClusterError struct{ error }

func (e ClusterError) Unwrap() error { return e.error }

// startSite leaves s.Cluster set even if it fails later, so that the cluster is stopped.
func (x *Session) startSite(ctx context.Context, s *site, first *scenario.Scenario) error {
	if err := x.startCluster(ctx, s, first); err != nil {
		return ClusterError{err}
	}
	var group errgroup.Group
	group.Go(func() error {
		if err := s.runFirstPod(ctx); err != nil {
			return ClusterError{err}
		}
		return nil
	})
	group.Go(func() error { return x.startEngines(s, "") })
	return group.Wait()
}

// startEngines takes a suffix that keeps the names of their logs apart from those of earlier starts.
func (x *Session) startEngines(s *site, suffix string) error {
	var group errgroup.Group
	var mu sync.Mutex
	s.stations = map[trace.Column]*station{}
	for _, e := range s.engines {
		group.Go(func() error {
			shared, err := install(x.alive, e, s.place)
			if err != nil {
				return err
			}
			mu.Lock()
			s.stations[e.Column()] = shared
			mu.Unlock()
			return shared.start(e, x.space, suffix)
		})
	}
	return group.Wait()
}

func (x *Session) newSuffix() string { return fmt.Sprint("-", x.sequence.Add(1)) }

// removeEngines stops the site's engines, and leaves nothing that any could still read. They start again in new namespaces.
func (s *site) removeEngines(ctx context.Context) error {
	for _, shared := range s.stations {
		shared.close()
	}
	s.stations = nil
	core := s.client.CoreV1()
	namespaces, err := core.Namespaces().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, namespace := range namespaces.Items {
		if !strings.HasPrefix(namespace.Name, trace.ControlPrefix+"-") || namespace.DeletionTimestamp != nil {
			continue
		}
		// Nothing new can be made in a namespace that is marked, and what is deleted cannot be changed.
		err := errors.Join(
			core.Namespaces().Delete(ctx, namespace.Name, metav1.DeleteOptions{}),
			core.Secrets(namespace.Name).DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{}),
			core.ConfigMaps(namespace.Name).DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{}))
		if err != nil {
			return err
		}
	}
	return nil
}

// assumesWork is true where the simulated node stands in for what a user's chart would do. s may be nil.
func (x *Session) assumesWork(s *scenario.Scenario) bool {
	return s != nil && s.IsUsers() && x.setup.Cluster.Type == results.EmbeddedCluster
}

func (x *Session) startCluster(ctx context.Context, s *site, first *scenario.Scenario) (err error) {
	if s.Cluster, err = x.setup.Provider.Start(ctx, x.space, s.name); err != nil {
		return err
	}
	x.secrets.Hide(s.Admin.BearerToken)
	s.client = kubernetes.NewForConfigOrDie(s.Admin)
	system := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: cluster.SystemNamespace}}
	if _, err := s.client.CoreV1().Namespaces().Create(ctx, system, metav1.CreateOptions{}); err != nil {
		return err
	}
	s.place = engine.Site{Cluster: s.Cluster, Secrets: x.secrets}
	s.place.AssumeHealthy = x.assumedHealthy(first)
	s.place.Settings = settingsOf(first)
	s.place.NoConversion = x.assumesWork(first)
	simulation := simnode.Options{Pods: x.setup.Cluster.Type == results.EmbeddedCluster, FailJobs: x.setup.FailJobs, Expands: x.assumesWork(first)}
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
	err := kubeapi.Until(ctx, "the controllers", 3*time.Minute, func() error {
		_, err := pods.Create(ctx, pod, metav1.CreateOptions{})
		return err
	})
	if err != nil || s.node.Pods {
		return err
	}
	return kubeapi.Until(ctx, "the node to run a busybox Pod", 5*time.Minute, func() error {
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
