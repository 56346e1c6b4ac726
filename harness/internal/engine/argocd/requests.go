package argocd

import (
	"fmt"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/engine"
	"github.com/hookdiff/hookdiff/harness/internal/spec"
)

// newSpec is the Application that a step wants, in a run and in reproduce.sh alike.
func newSpec(request engine.Request, pace engine.Pace, to destination, repository, commit string) applicationSpec {
	helm := helmSource{ValueFiles: []string{"../values.yaml"}, SkipSchemaValidation: request.SkipSchema}
	for _, setting := range request.Values.Integers {
		at := strings.LastIndex(setting, "=")
		helm.Parameters = append(helm.Parameters, parameter{setting[:at], setting[at+1:]})
	}
	options, policy := request.ArgoCD, &syncPolicy{}
	if options.Sync == spec.SyncAutomated || options.Sync == spec.SyncSelfHeal {
		policy.Automated = &automated{Prune: options.Prunes(), SelfHeal: options.Sync == spec.SyncSelfHeal}
		policy.Retry = retries(options)
	}
	if options.ServerSideApply {
		policy.SyncOptions = append(policy.SyncOptions, "ServerSideApply=true")
	}
	if !pace.Defaults {
		// For every object kubectl parses the cluster's OpenAPI document, which is over half of Argo CD's CPU time,
		// only to learn that the server can validate and that it need not.
		policy.SyncOptions = append(policy.SyncOptions, "Validate=false")
	}
	return applicationSpec{
		Project: "default", Destination: to, SyncPolicy: policy,
		Source: source{RepoURL: repository, Path: "chart", TargetRevision: commit, Helm: helm},
	}
}

func retries(options spec.ArgoCDOptions) *retryStrategy {
	if options.Retry == 0 {
		return nil
	}
	return &retryStrategy{Limit: options.Retry}
}

// operationPatch starts a sync without argocd-server.
func operationPatch(options spec.ArgoCDOptions) string {
	return fmt.Sprintf(`{"operation":{"initiatedBy":{"username":"user"},"sync":{"prune":%t,"syncStrategy":{"hook":{}}}}}`, options.Prunes())
}
