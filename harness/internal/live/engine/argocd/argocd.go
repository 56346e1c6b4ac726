// Package argocd runs steps with Argo CD's real application controller, repo-server and API server.
// They run as host processes, as in Argo CD's own e2e suite, so a version is one binary and needs no registry.
package argocd

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// binary is an argocd binary, with what it needs to run.
type binary struct {
	engine.Program
	settings trace.Settings
	// helm is the one that it renders with.
	helm      engine.Program
	redisPath string
	// stock is the data of the argocd-cm that the manifests of stockRelease install.
	stock        map[string]string
	stockRelease trace.Column
}

// Column implements engine.Engine.
func (e binary) Column() trace.Column {
	return trace.Column{Tool: name, Version: e.Version, Settings: e.settings}
}

// isVersion1 is true for a release with a program for each server, and no flag that keeps them on loopback.
func (e binary) isVersion1() bool { return strings.HasPrefix(e.Version, "1.") }

// Settings implements engine.Engine.
func (e binary) Settings(pace engine.Pace) string {
	settings := []string{"200 operation and 50 status processors", "a refresh or a touch of the Application after 10 s of quiet"}
	if e.isVersion1() {
		settings = append(settings, "no argocd-server")
	} else {
		settings = append(settings, "1000 API requests a second", "no Kubernetes Events", "resource.respectRBAC normal")
	}
	settings = append(settings, "where a checked chart uses its own CRD, the write of that is answered once the kind is served")
	if !pace.Defaults {
		settings = append(settings, "Validate=false", "a hang is called as soon as it is proven")
		settings = append(settings, "1 s between the retries of an automated sync or of the Application's own policy, and at most ten of them")
	}
	return fmt.Sprintf("renders with Helm %s; host processes with miniredis; the stock argocd-cm of %s; warmed up by a dry run where a CRD could matter; %s",
		e.helm.Version, e.stockRelease.Version, strings.Join(settings, ", "))
}

// Caution implements engine.Engine.
func (e binary) Caution() string {
	if !e.isVersion1() {
		return ""
	}
	return "its repo-server listens on every network interface and asks for no credential. " +
		"Run it only on a network that you trust, or in a network namespace of its own"
}

// HasServers implements engine.Engine.
func (e binary) HasServers() bool { return true }

// instance is Argo CD in a cluster.
type instance struct {
	site engine.Site
	// control is a user for Argo CD's own bookkeeping, so that the installer's user shows only what touches the chart.
	control             *rest.Config
	namespace, password string
	// configured is the release whose stock settings it has.
	configured trace.Column
	apps       *applications
	// preparations holds the functions of once, by their keys.
	preparations sync.Map

	// The rest belongs to the processes that run now. home is a folder of their own.
	controls controls
	settings trace.Settings
	home     string
	// restart is that of the application controller.
	restart func() error
}

// Crash implements engine.Release.
func (i *instance) Crash() error { return i.restart() }

// Install implements engine.Engine.
func (e binary) Install(ctx context.Context, site engine.Site) (_ engine.Installation, err error) {
	if _, err := exec.LookPath("git"); err != nil {
		return nil, errors.New("git is not on PATH, and Argo CD's repo-server needs it")
	}
	i := &instance{site: site, namespace: cluster.NewControlNamespace(), password: rand.Text()}
	if i.control, err = site.Cluster.Identity(ctx, cluster.ControlActor, ""); err != nil {
		return nil, err
	}
	if err := i.configure(ctx, e); err != nil {
		return nil, err
	}
	go prepareSchema(ctx, i.control)
	i.apps, err = watchApplications(ctx, i.control, i.namespace)
	return i, err
}

// prepareSchema has the API server build its OpenAPI document while the rest starts. Argo CD's first comparison would wait for that.
func prepareSchema(ctx context.Context, config *rest.Config) {
	request := kubernetes.NewForConfigOrDie(config).Discovery().RESTClient().Get().AbsPath("/openapi/v2")
	// Argo CD meets any error itself.
	_, _ = request.SetHeader("Accept", "application/com.github.proto-openapi.spec.v2@v1.0+protobuf").DoRaw(ctx)
}

// Start implements engine.Installation.
func (i *instance) Start(ctx context.Context, version engine.Engine, launch engine.Launch) error {
	e := version.(binary)
	if err := i.configure(ctx, e); err != nil {
		return err
	}
	address, err := i.serve(ctx, e, launch)
	if err != nil {
		return err
	}
	i.settings, i.home = e.settings, filepath.Join(launch.Servers.Dir, launch.Name)
	if e.isVersion1() {
		i.controls, err = newDirect(i.apps, i.control, i.namespace)
	} else {
		i.controls, err = i.logIn(ctx, launch, address)
	}
	return err
}

func newDirect(apps *applications, control *rest.Config, namespace string) (controls, error) {
	client, err := kubernetes.NewForConfig(control)
	if err != nil {
		return nil, err
	}
	return direct{apps: apps, secrets: client.CoreV1().Secrets(namespace)}, nil
}

func (i *instance) logIn(ctx context.Context, launch engine.Launch, address string) (controls, error) {
	server := &apiServer{address: address}
	if err := kubeapi.Until(ctx, "Argo CD's API server", 3*time.Minute, func() error { return server.login(ctx, i.password) }); err != nil {
		return nil, err
	}
	i.site.Secrets.Hide(server.token)
	access := fmt.Appendf(nil, "export ARGOCD_SERVER=%s ARGOCD_AUTH_TOKEN=%s ARGOCD_OPTS=--plaintext\n", address, server.token)
	return server, os.WriteFile(engine.AccessFile(launch.Servers.Dir, launch.Name), access, 0o600)
}
