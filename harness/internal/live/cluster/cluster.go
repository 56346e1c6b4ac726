// Package cluster is what hookdiff needs of a Kubernetes cluster, whichever way it is made.
package cluster

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/fixtures"
	"github.com/hookdiff/hookdiff/harness/internal/base/workspace"
)

// Provider makes clusters of one type.
type Provider interface {
	// Start returns when the API server answers. With an error it may return a Cluster too, which must still be stopped.
	Start(ctx context.Context, space *workspace.Workspace, name string) (*Cluster, error)
}

// Cluster is a running cluster.
type Cluster struct {
	Admin *rest.Config
	// Kubeconfig is a file with Admin's credentials.
	Kubeconfig string
	AuditLog   string
	// Ready, if set, waits until the controllers have been started. The API server answers its admin before that.
	Ready func() error
	// Stop removes what the workspace does not.
	Stop func() error
}

// Flags are the control-plane flags that both types of cluster share.
type Flags struct {
	APIServer         map[string]string `json:"apiServer"`
	ControllerManager map[string]string `json:"controllerManager"`
}

// AuditLogName is the audit log's name in the folder given to PrepareAudit.
const AuditLogName = "audit.log"

// PrepareAudit fills hostDir, which the API server knows as serverDir, and returns the shared flags.
func PrepareAudit(hostDir, serverDir string) (Flags, error) {
	var flags Flags
	policy, policyErr := fixtures.FS.ReadFile("cluster/audit-policy.yaml")
	flagText, flagsErr := fixtures.FS.ReadFile("cluster/flags.yaml")
	err := errors.Join(policyErr, flagsErr, yaml.UnmarshalStrict(flagText, &flags),
		os.WriteFile(filepath.Join(hostDir, "policy.yaml"), policy, 0o644),
		// Made here, the log stays ours to read even when root writes it.
		os.WriteFile(filepath.Join(hostDir, AuditLogName), nil, 0o644))
	if err != nil {
		return flags, err
	}
	flags.APIServer["audit-policy-file"] = filepath.Join(serverDir, "policy.yaml")
	flags.APIServer["audit-log-path"] = filepath.Join(serverDir, AuditLogName)
	return flags, nil
}

// Unthrottled lifts the client's own rate limit and silences deprecation warnings. On loopback, compression only costs time.
func Unthrottled(config *rest.Config) *rest.Config {
	config.QPS, config.WarningHandler, config.DisableCompression = -1, rest.NoWarnings{}, true
	return config
}

// WriteKubeconfig saves a token identity for a child process.
func WriteKubeconfig(path string, config *rest.Config, namespace string) error {
	const name = "hookdiff"
	return clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: config.Host, CertificateAuthorityData: config.CAData, DisableCompression: true}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: config.BearerToken}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name, Namespace: namespace}},
		CurrentContext: name,
	}, path)
}
