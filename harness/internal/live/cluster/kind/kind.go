// Package kind makes clusters with kind's library, on Docker or podman.
package kind

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/template"
	"time"

	"golang.org/x/mod/semver"
	"k8s.io/client-go/tools/clientcmd"
	kindcluster "sigs.k8s.io/kind/pkg/cluster"
	kindexec "sigs.k8s.io/kind/pkg/exec"

	"github.com/hookdiff/hookdiff/fixtures"
	"github.com/hookdiff/hookdiff/harness/internal/base/workspace"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
)

// Provider is a container engine that answers and a node image that it has. Probe makes one.
type Provider struct {
	Engine, Image, Kubernetes string
	// Offline is true for the image of `make node-image`.
	Offline bool
}

func library(engine string) *kindcluster.Provider {
	if engine == podman {
		return kindcluster.NewProvider(kindcluster.ProviderWithPodman())
	}
	return kindcluster.NewProvider(kindcluster.ProviderWithDocker())
}

// Delete removes a cluster. dir is any folder of ours: without a kubeconfig path kind would edit the user's.
func Delete(c workspace.KindCluster, dir string) error {
	return library(c.Engine).Delete(c.Name, filepath.Join(dir, "deleted.kubeconfig"))
}

// Start implements cluster.Provider.
func (p Provider) Start(ctx context.Context, space *workspace.Workspace, name string) (*cluster.Cluster, error) {
	auditDir, err := space.Sub(name, "audit")
	if err != nil {
		return nil, err
	}
	config, err := p.config(auditDir)
	if err != nil {
		return nil, err
	}
	made := workspace.KindCluster{Name: "hookdiff-" + strings.ToLower(rand.Text()[:8]), Engine: p.Engine}
	if err := space.NoteCluster(made); err != nil {
		return nil, err
	}
	kubeconfig := filepath.Join(space.Dir, name, "admin.kubeconfig")
	stop := func() error { return Delete(made, space.Dir) }

	halfMade := &cluster.Cluster{Stop: stop}

	done := make(chan error, 1)
	go func() {
		done <- library(p.Engine).Create(made.Name, kindcluster.CreateWithRawConfig(config), kindcluster.CreateWithNodeImage(p.Image),
			kindcluster.CreateWithKubeconfigPath(kubeconfig), kindcluster.CreateWithDisplayUsage(false))
	}()
	select {
	case err = <-done:
	case <-ctx.Done():
		abort(done, stop)
		return halfMade, context.Cause(ctx)
	}
	if err != nil {
		return halfMade, saveFailure(space, name, err)
	}
	admin, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return halfMade, err
	}
	auditLog := filepath.Join(auditDir, cluster.AuditLogName)
	// kubeadm has written much by now.
	if info, err := os.Stat(auditLog); err != nil || info.Size() == 0 {
		return halfMade, errors.New("the node's audit log does not reach this machine, so " + p.Engine + " does not share its temporary folder")
	}
	return &cluster.Cluster{Admin: cluster.Unthrottled(admin), Kubeconfig: kubeconfig, AuditLog: auditLog, Stop: stop}, nil
}

// abort ends a Create, which takes no context, by removing its node until it gives up.
func abort(done <-chan error, stop func() error) {
	for {
		_ = stop()
		select {
		case <-done:
			return
		case <-time.After(time.Second):
		}
	}
}

func saveFailure(space *workspace.Workspace, name string, cause error) error {
	log := []byte(cause.Error() + "\n")
	if failed := kindexec.RunErrorForError(cause); failed != nil {
		log = append(log, failed.Output...)
	}
	err := os.WriteFile(filepath.Join(space.LogDir(), name+"-kind.log"), log, 0o600)
	return errors.Join(fmt.Errorf("kind could not make the cluster; its log is logs/%s-kind.log: %w", name, cause), err)
}

func (p Provider) config(auditDir string) ([]byte, error) {
	flags, err := cluster.PrepareAudit(auditDir, "/audit")
	if err != nil {
		return nil, err
	}
	// A merge patch replaces v1beta4's lists whole, so the flag that kind itself sets is repeated.
	flags.ControllerManager["enable-hostpath-provisioner"] = "true"
	text, err := template.New("kind.yaml.tmpl").Funcs(template.FuncMap{"args": p.extraArgs}).ParseFS(fixtures.FS, "cluster/kind.yaml.tmpl")
	if err != nil {
		return nil, err
	}
	var config bytes.Buffer
	err = text.Execute(&config, struct {
		cluster.Flags
		Scheduler, Etcd map[string]string
		AuditDir        string
		Offline         bool
	}{flags, map[string]string{"leader-elect": "false"}, map[string]string{"unsafe-no-fsync": "true"}, auditDir, p.Offline})
	return config.Bytes(), err
}

// extraArgs writes flags as kubeadm wants them. kind uses v1beta3, with maps, before Kubernetes 1.36, and then v1beta4, with lists.
func (p Provider) extraArgs(flags map[string]string) (string, error) {
	if semver.Compare("v"+p.Kubernetes, "v1.36.0") < 0 {
		text, err := json.Marshal(flags)
		return string(text), err
	}
	type argument struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	}
	var list []argument
	for name, value := range flags {
		list = append(list, argument{name, value})
	}
	text, err := json.Marshal(list)
	return string(text), err
}
