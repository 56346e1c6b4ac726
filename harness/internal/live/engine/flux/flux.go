// Package flux runs steps with Flux's real helm-controller, as a host process.
// source-controller is not needed: all that helm-controller takes from it is an archive's address.
package flux

import (
	"bytes"
	"context"
	"crypto/rand"
	_ "embed"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

//go:embed crds.yaml
var crds []byte

// binary is a helm-controller.
type binary struct {
	engine.Program
	helmInside string
}

func (b binary) Column() trace.Column { return trace.Column{Tool: name, Version: b.Version} }

func (b binary) Settings(pace engine.Pace) string {
	return fmt.Sprintf("helm-controller with Helm %s inside; a host process with no source-controller; timeout %s, 200 releases at once, "+
		"1000 API requests a second, DirectSourceFetch", b.helmInside, timeout(pace))
}

func (b binary) Caution() string { return "" }

func (b binary) HasServers() bool { return true }

// timeout leaves room for four of Flux's looks at a hook, which are a fixed 5 s apart. With less, a sound hook could time out.
func timeout(pace engine.Pace) time.Duration { return max(pace.Timeout, 20*time.Second) }

// instance is Flux in a cluster. Its controller watches one namespace of hookdiff's.
type instance struct {
	control   *rest.Config
	namespace string
	secrets   corev1client.SecretInterface
	source    *source
	releases  *helmReleases
	healthy   []schema.GroupKind
	// restart is that of the controller that runs now.
	restart func() error
}

func (b binary) Install(ctx context.Context, site engine.Site) (engine.Installation, error) {
	// The controller's own bookkeeping has a user of its own, so that the installer's user shows only what touches the chart.
	control, err := site.Cluster.Identity(ctx, cluster.ControlActor, "")
	if err != nil {
		return nil, err
	}
	site.Secrets.Hide(control.BearerToken)
	namespace := cluster.NewControlNamespace()
	client := kubernetes.NewForConfigOrDie(control)
	if err := configure(ctx, client, control, namespace); err != nil {
		return nil, fmt.Errorf("configuring Flux: %w", err)
	}
	objects := dynamic.NewForConfigOrDie(control)
	installed := &instance{
		control:   control,
		healthy:   site.AssumeHealthy,
		namespace: namespace,
		secrets:   client.CoreV1().Secrets(namespace),
		releases:  followHelmReleases(ctx, objects.Resource(helmReleaseResource).Namespace(namespace)),
	}
	installed.source, err = serveCharts(ctx, objects.Resource(helmChartResource).Namespace(namespace))
	return installed, err
}

func configure(ctx context.Context, client kubernetes.Interface, control *rest.Config, namespace string) error {
	home := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace, Labels: map[string]string{cluster.ControlLabel: "true"}}}
	if _, err := client.CoreV1().Namespaces().Create(ctx, home, metav1.CreateOptions{}); err != nil {
		return err
	}
	definitions, err := kube.Decode(bytes.NewReader(crds))
	if err != nil {
		return err
	}
	if err := kubeapi.Apply(ctx, control, namespace, definitions); err != nil {
		return err
	}
	// The controller exits if discovery lacks one of its kinds.
	return kubeapi.Until(ctx, "Flux's kinds", time.Minute, func() error {
		_, lists, _ := client.Discovery().ServerGroupsAndResources()
		served := 0
		for _, list := range lists {
			for _, resource := range list.APIResources {
				if strings.Contains(list.GroupVersion, ".toolkit.fluxcd.io/") && !strings.Contains(resource.Name, "/") {
					served++
				}
			}
		}
		if served < len(definitions) {
			return fmt.Errorf("%d of %d are served", served, len(definitions))
		}
		return nil
	})
}

func (i *instance) Start(ctx context.Context, e engine.Engine, launch engine.Launch) error {
	home, err := launch.Servers.Sub(launch.Name)
	if err != nil {
		return err
	}
	kubeconfig := filepath.Join(home, "kubeconfig")
	if err := cluster.WriteKubeconfig(kubeconfig, i.control, i.namespace); err != nil {
		return err
	}
	i.restart, err = launch.Servers.ServeRestartable(ctx, launch.Name+"-"+controller, proc.Spec{
		Path: e.(binary).Path,
		Dir:  home,
		Env:  append(engine.Environment(home, ""), "KUBECONFIG="+kubeconfig, "RUNTIME_NAMESPACE="+i.namespace),
		Args: []string{
			"--metrics-addr=0",
			"--health-addr=0",
			"--watch-all-namespaces=false",
			"--graceful-shutdown-timeout=1s",
			// A release holds a worker for as long as it waits, so there must be one for every cell.
			"--concurrent=200",
			"--kube-api-qps=1000",
			"--kube-api-burst=2000",
			// From its cache the controller may not find a new HelmChart, and then drops the request to upgrade.
			"--feature-gates=DirectSourceFetch=true",
		},
	})
	return err
}

func (i *instance) Crash() error { return i.restart() }

func (i *instance) Open(_ context.Context, target engine.Target) (engine.Release, error) {
	return &release{instance: i, Target: target, twin: strings.ToLower(rand.Text()[:6])}, nil
}
