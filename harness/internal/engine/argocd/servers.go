// Package argocd runs steps with Argo CD's real application controller, repo-server and API server.
// They run as host processes, as in Argo CD's own e2e suite, so a version is one binary and needs no registry.
package argocd

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"

	"golang.org/x/crypto/bcrypt"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/hookdiff/hookdiff/fixtures"
	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/engine"
	"github.com/hookdiff/hookdiff/harness/internal/kube"
	"github.com/hookdiff/hookdiff/harness/internal/proc"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workspace"
)

// Engine is an argocd binary, with the Helm that it renders with.
type Engine struct{ Path, Version, HelmPath, HelmVersion, RedisPath string }

// ID implements engine.Engine.
func (e Engine) ID() string { return trace.ArgoCD + "@" + e.Version }

// Settings implements engine.Engine.
func (e Engine) Settings(pace engine.Pace) string {
	settings := "renders with Helm " + e.HelmVersion + "; host processes with miniredis; 200 operation and 50 status processors, " +
		"1000 API requests a second, no Kubernetes Events, a refresh or a touch of the Application after 10 s of quiet, resource.respectRBAC normal"
	if !pace.Defaults {
		settings += ", Validate=false, a hang is called as soon as it is proven"
	}
	return settings
}

// Instance is a running Argo CD.
type Instance struct {
	// Address is the API server's host and port, and Token a session of its admin.
	Address, Token string

	apps *applications
	// destinations holds the server URLs that are registered.
	destinations destinations
}

// Start implements engine.Engine.
func (e Engine) Start(ctx context.Context, site engine.Site) (engine.Installer, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return nil, errors.New("git is not on PATH, and Argo CD's repo-server needs it")
	}
	// Argo CD's own bookkeeping has a user of its own, so that the installer's user shows only what touches the chart.
	control, err := site.Cluster.Identity(ctx, "argocd-control", "")
	if err != nil {
		return nil, err
	}
	// The name cannot be guessed, so no chart can aim at it.
	namespace, password := cluster.ControlPrefix+"-"+strings.ToLower(rand.Text()[:10]), rand.Text()
	if err := configure(ctx, site, control, namespace, password); err != nil {
		return nil, fmt.Errorf("configuring Argo CD: %w", err)
	}
	instance := &Instance{}
	if instance.Address, err = e.serve(ctx, site, control, namespace); err != nil {
		return nil, err
	}
	if instance.apps, err = watchApplications(ctx, control, namespace); err != nil {
		return nil, err
	}
	err = kube.Until(ctx, "Argo CD's API server", 3*time.Minute, func() (err error) {
		instance.Token, err = instance.login(ctx, password)
		return err
	})
	if err != nil {
		return nil, err
	}
	site.Secrets.Hide(instance.Token)
	access := fmt.Appendf(nil, "export ARGOCD_SERVER=%s ARGOCD_AUTH_TOKEN=%s ARGOCD_OPTS=--plaintext\n", instance.Address, instance.Token)
	return instance, os.WriteFile(AccessFile(site.Space.Dir, e.ID()), access, 0o600)
}

// AccessFile is a shell script in the workspace that points the argocd CLI at the engine's API server.
func AccessFile(workspaceDir, engineID string) string {
	return filepath.Join(workspaceDir, engineID+".env")
}

func configure(ctx context.Context, site engine.Site, control *rest.Config, namespace, password string) error {
	manifest, crdErr := fixtures.FS.ReadFile("argocd/crds.yaml")
	settings, settingsErr := template.ParseFS(fixtures.FS, "argocd/settings.yaml.tmpl")
	hash, hashErr := bcrypt.GenerateFromPassword([]byte(password), bcrypt.MinCost)
	if err := errors.Join(crdErr, settingsErr, hashErr); err != nil {
		return err
	}
	text := bytes.NewBuffer(append(manifest, "---\n"...))
	err := settings.Execute(text, struct {
		Namespace, SigningKey, PasswordHash string
		AssumeHealthy                       []schema.GroupKind
	}{namespace, rand.Text(), string(hash), site.AssumeHealthy})
	if err != nil {
		return err
	}
	objects, err := kube.Decode(text)
	if err != nil {
		return err
	}
	return kube.Apply(ctx, control, namespace, objects)
}

// serve starts the four servers and returns the API server's address.
func (e Engine) serve(ctx context.Context, site engine.Site, control *rest.Config, namespace string) (string, error) {
	var redisPort, repoPort, apiPort string
	for _, port := range []*string{&redisPort, &repoPort, &apiPort} {
		var err error
		if *port, err = workspace.FreePort(); err != nil {
			return "", err
		}
	}
	env, err := e.prepareHome(site, control, namespace)
	if err != nil {
		return "", err
	}
	redis, repo := "127.0.0.1:"+redisPort, "127.0.0.1:"+repoPort
	serve := func(program string, args ...string) error {
		return site.Space.Serve(site.Name+"-"+program, proc.Spec{
			Path: e.Path, Env: slices.Concat(env, []string{"ARGOCD_BINARY_NAME=argocd-" + program}), Dir: site.Space.Dir,
			Args: append(args, "--redis", redis, "--metrics-port", "0"),
		})
	}
	clientFlags := []string{"--namespace", namespace, "--repo-server", repo, "--repo-server-plaintext"}
	repoFlags := []string{"--address", "127.0.0.1", "--metrics-address", "127.0.0.1", "--port", repoPort, "--disable-tls"}
	if e.repoServerHasFlag(ctx, env, "--client-ca-path") {
		repoFlags = append(repoFlags, "--client-ca-path=")
	}
	err = errors.Join(
		site.Space.Serve(site.Name+"-redis", proc.Spec{Path: e.RedisPath, Args: []string{redis}, Env: env}),
		serve("repo-server", repoFlags...),
		// The 2 s between waves is slept inside an operation processor, so there must be one for every cell.
		serve("application-controller", append([]string{"--operation-processors", "200", "--status-processors", "50", "--kubectl-parallelism-limit", "200"}, clientFlags...)...),
		serve("server", append([]string{"--insecure", "--address", "127.0.0.1", "--metrics-address", "127.0.0.1", "--port", apiPort}, clientFlags...)...))
	if err != nil {
		return "", err
	}
	return "127.0.0.1:" + apiPort, kube.Until(ctx, "Argo CD's repo-server", 3*time.Minute, func() error {
		connection, err := net.Dial("tcp", repo)
		if err != nil {
			return err
		}
		return connection.Close()
	})
}

// repoServerHasFlag asks the binary, since a maintainer's own build has no telling version.
func (e Engine) repoServerHasFlag(ctx context.Context, env []string, flag string) bool {
	if strings.HasPrefix(e.Version, "2.") {
		return false
	}
	help, _ := proc.Output(ctx, proc.Spec{Path: e.Path, Args: []string{"--help"}, Env: slices.Concat(env, []string{"ARGOCD_BINARY_NAME=argocd-repo-server"})})
	return strings.Contains(help, flag)
}

// Some releases call this script of Argo CD's image for every commit. Ours are unsigned, for which it prints nothing.
const verifyScript = "#!/bin/sh\nexit 0\n"

func (e Engine) prepareHome(site engine.Site, control *rest.Config, namespace string) ([]string, error) {
	bin, err := site.Space.Sub(site.Name, "bin")
	if err != nil {
		return nil, err
	}
	home, redisPassword := filepath.Dir(bin), rand.Text()
	site.Secrets.Hide(redisPassword)
	site.Secrets.Hide(control.BearerToken)
	env := append(engine.Environment(home, bin),
		"KUBECONFIG="+filepath.Join(home, "kubeconfig"), "ARGOCD_FAKE_IN_CLUSTER=true", "REDIS_PASSWORD="+redisPassword, "ARGOCD_GPG_ENABLED=false",
		"ARGOCD_K8S_CLIENT_QPS=1000", "ARGOCD_K8S_CLIENT_BURST=2000", "ARGOCD_LOG_FORMAT=text", "ARGOCD_ENABLE_K8S_EVENT=none")
	// The default is one fixed path for every user of the machine. Relative to the workspace, ours stays within the limit on a socket's path.
	env = append(env, "ARGOCD_ASK_PASS_SOCK="+site.Name+"-ask-pass.sock")
	for _, variable := range []string{"ARGOCD_TLS_DATA_PATH", "ARGOCD_SSH_DATA_PATH", "ARGOCD_PLUGINSOCKFILEPATH", "ARGOCD_GNUPGHOME", "ARGOCD_GPG_DATA_PATH"} {
		env = append(env, variable+"="+filepath.Join(home, "empty"))
	}
	return env, errors.Join(
		os.Mkdir(filepath.Join(home, "empty"), 0o700),
		os.Symlink(e.HelmPath, filepath.Join(bin, "helm")),
		os.WriteFile(filepath.Join(bin, "git-verify-wrapper.sh"), []byte(verifyScript), 0o700),
		cluster.WriteKubeconfig(filepath.Join(home, "kubeconfig"), control, namespace))
}
