package argocd

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
)

// server is one of Argo CD's programs, without its "argocd-".
type server struct {
	program string
	args    []string
}

// serve starts Redis and Argo CD's servers, which end with ctx, and returns the API server's address.
func (i *instance) serve(ctx context.Context, e binary, launch engine.Launch) (string, error) {
	var redisPort, repoPort, apiPort string
	for _, port := range []*string{&redisPort, &repoPort, &apiPort} {
		var err error
		if *port, err = launch.Servers.FreePort(); err != nil {
			return "", err
		}
	}
	env, err := i.prepareHome(e, launch)
	if err != nil {
		return "", err
	}
	redis := "127.0.0.1:" + redisPort
	if err := launch.Servers.Serve(ctx, launch.Name+"-redis", proc.Spec{Path: e.redisPath, Args: []string{redis}, Env: env}); err != nil {
		return "", err
	}
	for _, s := range e.servers(ctx, env, i.namespace, repoPort, apiPort) {
		path := e.Path
		if e.isVersion1() {
			path = filepath.Join(filepath.Dir(e.Path), "argocd-"+s.program)
		}
		isController := s.program == "application-controller"
		restart, err := launch.Servers.ServeRestartable(ctx, launch.Name+"-"+s.program, proc.Spec{
			Path: path,
			Args: append(s.args, "--redis", redis, "--metrics-port", "0"),
			Env:  slices.Concat(env, []string{"ARGOCD_BINARY_NAME=argocd-" + s.program}),
			Dir:  launch.Servers.Dir,
			// The address of its metrics is fixed in its source, and it exits if it cannot listen.
			ListensEverywhere: isController,
		})
		if err != nil {
			return "", err
		}
		if isController {
			i.restart = restart
		}
	}
	return "127.0.0.1:" + apiPort, kubeapi.Until(ctx, "Argo CD's repo-server", 3*time.Minute, func() error {
		connection, err := net.Dial("tcp", "127.0.0.1:"+repoPort)
		if err != nil {
			return err
		}
		return connection.Close()
	})
}

func (e binary) servers(ctx context.Context, env []string, namespace, repoPort, apiPort string) []server {
	client := []string{"--namespace", namespace, "--repo-server", "127.0.0.1:" + repoPort}
	// The 2 s between waves is slept inside an operation processor, so there must be one for every cell.
	processors := []string{"--operation-processors", "200", "--status-processors", "50", "--kubectl-parallelism-limit", "200"}
	if e.isVersion1() {
		return []server{
			// Its default list names suites that Go has dropped.
			{"repo-server", []string{"--port", repoPort, "--tlsciphers", "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384:TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384"}},
			{"application-controller", slices.Concat(client, processors)},
		}
	}
	client = append(client, "--repo-server-plaintext")
	loopback := []string{"--address", "127.0.0.1", "--metrics-address", "127.0.0.1"}
	repo := slices.Concat(loopback, []string{"--port", repoPort, "--disable-tls"})
	if e.repoServerHasFlag(ctx, env, "--client-ca-path") {
		repo = append(repo, "--client-ca-path=")
	}
	return []server{
		{"repo-server", repo},
		{"application-controller", slices.Concat(client, processors)},
		{"server", slices.Concat(client, loopback, []string{"--port", apiPort, "--insecure"})},
	}
}

// repoServerHasFlag asks the binary, since a maintainer's own build has no telling version.
func (e binary) repoServerHasFlag(ctx context.Context, env []string, flag string) bool {
	if strings.HasPrefix(e.Version, "2.") {
		return false
	}
	help, _ := proc.Output(ctx, proc.Spec{Path: e.Path, Args: []string{"--help"}, Env: slices.Concat(env, []string{"ARGOCD_BINARY_NAME=argocd-repo-server"})})
	return strings.Contains(help, flag)
}

// Some releases call this script of Argo CD's image for every commit. Ours are unsigned, for which it prints nothing.
const verifyScript = "#!/bin/sh\nexit 0\n"

func (i *instance) prepareHome(e binary, launch engine.Launch) ([]string, error) {
	bin, err := launch.Servers.Sub(launch.Name, "bin")
	if err != nil {
		return nil, err
	}
	home, redisPassword := filepath.Dir(bin), rand.Text()
	i.site.Secrets.Hide(redisPassword)
	i.site.Secrets.Hide(i.control.BearerToken)
	env := append(engine.Environment(home, bin),
		"KUBECONFIG="+filepath.Join(home, "kubeconfig"), "ARGOCD_FAKE_IN_CLUSTER=true", "REDIS_PASSWORD="+redisPassword, "ARGOCD_GPG_ENABLED=false",
		"ARGOCD_K8S_CLIENT_QPS=1000", "ARGOCD_K8S_CLIENT_BURST=2000", "ARGOCD_LOG_FORMAT=text", "ARGOCD_ENABLE_K8S_EVENT=none")
	// The default is one fixed path for every user of the machine. Relative to the workspace, ours stays within the limit on a socket's path.
	env = append(env, "ARGOCD_ASK_PASS_SOCK="+launch.Name+"-ask-pass.sock")
	for _, variable := range []string{"ARGOCD_TLS_DATA_PATH", "ARGOCD_SSH_DATA_PATH", "ARGOCD_PLUGINSOCKFILEPATH", "ARGOCD_GNUPGHOME", "ARGOCD_GPG_DATA_PATH"} {
		env = append(env, variable+"="+filepath.Join(home, "empty"))
	}
	return env, errors.Join(
		os.Mkdir(filepath.Join(home, "empty"), 0o700),
		os.Symlink(e.helm.Path, filepath.Join(bin, "helm")),
		os.WriteFile(filepath.Join(bin, "git-verify-wrapper.sh"), []byte(verifyScript), 0o700),
		cluster.WriteKubeconfig(filepath.Join(home, "kubeconfig"), i.control, i.namespace))
}
