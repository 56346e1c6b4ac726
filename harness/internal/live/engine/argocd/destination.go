package argocd

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Open implements engine.Installation.
func (i *instance) Open(ctx context.Context, target engine.Target) (engine.Release, error) {
	entry := newClusterEntry(target)
	err := i.once("add "+entry.Server, func() error {
		if err := i.controls.addCluster(ctx, entry); err != nil {
			return fmt.Errorf("adding the cluster to Argo CD: %w", asTrouble(err))
		}
		return nil
	})
	if err == nil && !i.site.JustStarted && !target.BringsNoKinds {
		err = i.once("warm up "+entry.Server, func() error {
			if err := i.warmUp(ctx, entry.Server, target); err != nil {
				return fmt.Errorf("warming Argo CD up: %w", asTrouble(err))
			}
			return nil
		})
	}
	return i.newRelease(entry.Server, target), err
}

// once lets the cells that share a destination wait for the first one to make it ready.
func (i *instance) once(key string, prepare func() error) error {
	shared, _ := i.preparations.LoadOrStore(key, sync.OnceValue(prepare))
	return shared.(func() error)()
}

func (i *instance) newRelease(server string, target engine.Target) *release {
	return &release{instance: i, Target: target, server: server, repo: repository{home: target.Dir}}
}

// newClusterEntry is the cluster under the installer's identity, as `argocd cluster add` registers it.
func newClusterEntry(target engine.Target) clusterEntry {
	entry := clusterEntry{
		Name:   "hookdiff at " + target.Identity.Host,
		Server: target.Identity.Host,
		Config: clusterConfig{
			BearerToken:        target.Identity.BearerToken,
			DisableCompression: true,
			TLS:                tlsConfig{CAData: target.Identity.CAData},
		},
	}
	if target.NamespaceAdmin {
		// Argo CD keeps one identity for each URL. Kubernetes' client drops the query.
		entry.Name = target.Namespace
		entry.Server += "?as=" + target.Namespace
		entry.Namespaces = []string{target.Namespace}
	}
	return entry
}

var warmUpChart = &chart.Chart{Files: []chart.File{
	{Name: "Chart.yaml", Data: []byte("apiVersion: v2\nname: warm-up\nversion: 0.1.0\n")},
	{Name: "templates/map.yaml", Data: []byte("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\n")},
}}

// warmUp brings Argo CD to the state of one that has been running, with a dry run of a sync, which writes nothing.
//
// Argo CD applies objects with kubectl's code, which keeps the cluster's kinds in a cache on disk. When it meets a kind that
// it does not know, it asks the API server again only if it had read that cache. The sync that fills the cache has not, and so
// cannot apply a resource whose CRD it has just made: see RESTMapping in client-go's restmapper/discovery.go.
//
// It follows the first cell's setup, so that Argo CD has the setup's CRDs in its own cache from the start.
func (i *instance) warmUp(ctx context.Context, server string, target engine.Target) error {
	target.Application = "warm-up-" + strings.ToLower(rand.Text()[:8])
	target.Dir = filepath.Join(target.Dir, "warm-up")
	target.Log = io.Discard
	r := i.newRelease(server, target)
	request := engine.Request{Op: trace.Install, Chart: warmUpChart}
	if r.controls.lacks(request, target) != "" {
		return nil
	}
	if err := os.Mkdir(target.Dir, 0o700); err != nil {
		return err
	}
	if err := r.point(ctx, request, true); err != nil {
		return err
	}
	// Argo CD cannot fill its cache while another cell's CRD is being removed, and tries again after ten seconds.
	err := kubeapi.Until(ctx, "Argo CD's cache", time.Minute, func() error {
		if app := r.app(); app != nil && app.condition("ComparisonError") != "" {
			return errors.Join(errors.New(lastWords(app)), kubeapi.Sleep(ctx, time.Second), r.refresh(ctx))
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := r.controls.sync(ctx, r.Application, syncRequest{DryRun: true}); err != nil {
		return err
	}
	err = r.until(ctx, "the dry run", func(app *application) bool { return app != nil && app.operations > 0 && !app.operating() })
	if err != nil {
		return err
	}
	if app := r.app(); app == nil || app.Status.OperationState.Phase != "Succeeded" {
		return errors.New(lastWords(app))
	}
	return r.Close(ctx)
}
