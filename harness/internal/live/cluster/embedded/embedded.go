// Package embedded runs real etcd, kube-apiserver and kube-controller-manager as child processes.
// It needs no root and no container engine; package simnode stands in for the node.
package embedded

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
	"github.com/hookdiff/hookdiff/harness/internal/base/workspace"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
)

// Provider holds the programs' places.
type Provider struct {
	Etcd            string
	ControlPlaneDir string
	// APIServerFlags are added last. The recorder's tests use them to compact history.
	APIServerFlags map[string]string
}

// Start implements cluster.Provider.
func (p Provider) Start(ctx context.Context, space *workspace.Workspace, name string) (*cluster.Cluster, error) {
	dir, dirErr := space.Sub(name)
	port, portErr := space.FreePort()
	if err := errors.Join(dirErr, portErr); err != nil {
		return nil, err
	}
	flags, err := cluster.PrepareAudit(dir, dir)
	if err != nil {
		return nil, err
	}
	admin, err := writeCredentials(dir, port)
	if err != nil {
		return nil, err
	}
	serve := func(program, path string, flags ...map[string]string) error {
		return space.Serve(ctx, name+"-"+program, proc.Spec{Path: path, Dir: dir, Env: []string{"GOGC=400"}, Args: arguments(flags...)})
	}

	// Sockets in a private folder stand in for etcd's credentials. Relative, they stay within the limit on a socket's path.
	const clients, peers = "unix://etcd-client:1", "unix://etcd-peer:2"
	err = serve("etcd", p.Etcd, map[string]string{
		"data-dir": "etcd", "unsafe-no-fsync": "true", "log-level": "warn", "heartbeat-interval": "10", "election-timeout": "100",
		"listen-client-urls": clients, "advertise-client-urls": clients,
		"listen-peer-urls": peers, "initial-advertise-peer-urls": peers, "initial-cluster": "default=" + peers,
	})
	if err != nil {
		return nil, err
	}
	err = kubeapi.Until(ctx, "etcd", time.Minute, func() error {
		_, err := os.Stat(filepath.Join(dir, "etcd-client:1"))
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := serve("kube-apiserver", filepath.Join(p.ControlPlaneDir, "kube-apiserver"), flags.APIServer, apiServerFlags(clients, port), p.APIServerFlags); err != nil {
		return nil, err
	}
	client := kubernetes.NewForConfigOrDie(admin)
	// These two hooks sleep for a second before they begin, in which the engines can start.
	if err := awaitReady(ctx, client, "poststarthook/rbac/bootstrap-roles", "poststarthook/scheduling/bootstrap-system-priority-classes"); err != nil {
		return nil, err
	}
	ready := sync.OnceValue(func() error {
		if err := awaitReady(ctx, client); err != nil {
			return err
		}
		return serve("kube-controller-manager", filepath.Join(p.ControlPlaneDir, "kube-controller-manager"), flags.ControllerManager, controllerManagerFlags)
	})
	// Whoever needs the controllers asks Ready for the error.
	go func() { _ = ready() }()
	return &cluster.Cluster{
		Admin:      admin,
		Kubeconfig: filepath.Join(dir, "admin.kubeconfig"),
		AuditLog:   filepath.Join(dir, cluster.AuditLogName),
		Ready:      ready,
		Stop:       func() error { return nil },
	}, createAdminRole(ctx, client)
}

func awaitReady(ctx context.Context, client kubernetes.Interface, except ...string) error {
	return kubeapi.Until(ctx, "kube-apiserver", 3*time.Minute, func() error {
		request := client.Discovery().RESTClient().Get().AbsPath("/readyz")
		for _, check := range except {
			request.Param("exclude", check)
		}
		return request.Do(ctx).Error()
	})
}

// createAdminRole makes the stock role early. The API server then finds it, and adds its labels.
func createAdminRole(ctx context.Context, client kubernetes.Interface) error {
	all := []string{"*"}
	_, err := client.RbacV1().ClusterRoles().Create(ctx, &rbacv1.ClusterRole{
		ObjectMeta: metav1.ObjectMeta{Name: "cluster-admin"},
		Rules:      []rbacv1.PolicyRule{{APIGroups: all, Resources: all, Verbs: all}, {NonResourceURLs: all, Verbs: all}},
	}, metav1.CreateOptions{})
	if apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}

func apiServerFlags(etcd, port string) map[string]string {
	return map[string]string{
		"etcd-servers": etcd, "secure-port": port, "bind-address": "127.0.0.1", "advertise-address": "127.0.0.1",
		"endpoint-reconciler-type": "none", "service-cluster-ip-range": "10.96.0.0/16", "allow-privileged": "true",
		"tls-cert-file": "server.crt", "tls-private-key-file": "server.key", "cert-dir": ".", "profiling": "false",
		"anonymous-auth": "false", "token-auth-file": "tokens.csv", "authorization-mode": "RBAC",
		"service-account-issuer":   "https://kubernetes.default.svc.cluster.local",
		"service-account-key-file": "accounts.key", "service-account-signing-key-file": "accounts.key",
		// No Pod runs, so a chart's fail-closed webhook would block its own install.
		"disable-admission-plugins":   "MutatingAdmissionWebhook,ValidatingAdmissionWebhook",
		"egress-selector-config-file": "egress.yaml",
	}
}

var controllerManagerFlags = map[string]string{
	"kubeconfig": "controllers.kubeconfig", "secure-port": "0", "use-service-account-credentials": "true",
	"service-account-private-key-file": "accounts.key", "root-ca-file": "server.crt", "flex-volume-plugin-dir": "flex",
	// The simulated node sends no heartbeat and no metrics, and attaches nothing.
	"controllers": "*,-nodelifecycle,-horizontalpodautoscaling,-attachdetach",
}

func arguments(sets ...map[string]string) []string {
	merged := map[string]string{}
	for _, set := range sets {
		maps.Copy(merged, set)
	}
	var args []string
	for _, name := range slices.Sorted(maps.Keys(merged)) {
		args = append(args, "--"+name+"="+merged[name])
	}
	return args
}
