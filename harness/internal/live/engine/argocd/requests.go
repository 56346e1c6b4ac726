package argocd

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// syncAuto is the way to sync that the setting `auto` gives a step: each commit is synced by itself, and drift is healed.
const syncAuto = "automated, self-healing"

// withSettings fills in what the step leaves to its column.
func withSettings(request engine.Request, settings trace.Settings) engine.Request {
	options := &request.ArgoCD
	serverSide := spec.Chosen(options.ServerSideApply, settings.Has(trace.ArgoServerSide))
	options.ServerSideApply = &serverSide
	// Only a manual sync can select resources.
	own := request.Application.Spec.SyncPolicy.Automated
	if (own != nil || settings.Has(trace.ArgoAuto)) && options.Sync == "" && len(options.Resources) == 0 {
		options.Sync = syncAuto
	}
	if own != nil {
		options.Prune = &own.Prune
	}
	return request
}

func isServerSide(options spec.ArgoCDOptions) bool {
	return spec.Chosen(options.ServerSideApply, false)
}

func isAutomated(options spec.ArgoCDOptions) bool {
	return options.Sync == spec.SyncAutomated || options.Sync == spec.SyncSelfHeal || options.Sync == syncAuto
}

// automatedRetries is how often Argo CD repeats an automated sync that has no retry policy.
const automatedRetries = 5

// mostRetries keeps a large chart that fails every time from taking a quarter of an hour.
const mostRetries = 10

// newSpec is the Application that a step wants, in a run and in reproduce.sh alike.
func newSpec(request engine.Request, pace engine.Pace, to destination, repository, commit string) applicationSpec {
	own := request.Application.Spec
	own.SyncPolicy = newSyncPolicy(request, pace)
	helm := newHelmSource(request)
	if request.Application.HasNoNamespace {
		// Helm would otherwise render for the namespace of Argo CD's own objects.
		helm.Namespace, to.Namespace = to.Namespace, ""
	}
	return applicationSpec{
		written:         request.Application.Written,
		Project:         "default",
		Destination:     to,
		Source:          source{RepoURL: repository, Path: "chart", TargetRevision: commit, Helm: helm},
		ApplicationSpec: own,
	}
}

func newHelmSource(request engine.Request) spec.HelmSource {
	helm := *cmp.Or(request.Application.Helm, new(spec.HelmSource))
	helm.SkipSchemaValidation = helm.SkipSchemaValidation || request.SkipSchema || request.Values.SkipSchema
	if request.Application.Helm != nil && !request.Values.Amended {
		return helm
	}
	helm.ValueFiles = []string{"../values.yaml"}
	helm.Values, helm.ValuesObject, helm.Parameters, helm.FileParameters = "", nil, nil, nil
	for _, setting := range request.Values.Integers {
		at := strings.LastIndex(setting, "=")
		helm.Parameters = append(helm.Parameters, spec.Parameter{Name: setting[:at], Value: setting[at+1:]})
	}
	return helm
}

func newSyncPolicy(request engine.Request, pace engine.Pace) spec.SyncPolicy {
	options, policy := request.ArgoCD, request.Application.Spec.SyncPolicy
	policy.SyncOptions = slices.Clone(policy.SyncOptions)
	if isAutomated(options) {
		policy.Automated = cmp.Or(policy.Automated, &spec.Automated{Prune: options.Prunes(), SelfHeal: options.Sync != spec.SyncAutomated})
		policy.Retry = cmp.Or(retries(options), policy.Retry)
	} else {
		policy.Automated = nil
	}
	if retriesByItself := options.Retry == 0 && (options.Sync == syncAuto || policy.Retry != nil); retriesByItself && !pace.Defaults {
		// The same attempts, without the minutes between them. Where there is no limit, there is the default one.
		limit := automatedRetries
		if policy.Retry != nil && policy.Retry.Limit >= 0 {
			limit = min(policy.Retry.Limit, mostRetries)
		}
		policy.Retry = &spec.Retry{Limit: limit, Backoff: &spec.Backoff{Duration: "1s", Factor: 1}}
	}
	if isServerSide(options) {
		policy.SyncOptions = append(policy.SyncOptions, "ServerSideApply=true")
	}
	if !pace.Defaults {
		// For every object kubectl parses the cluster's OpenAPI document, which is over half of Argo CD's CPU time,
		// only to learn that the server can validate and that it need not.
		policy.SyncOptions = append(policy.SyncOptions, "Validate=false")
	}
	return policy
}

func retries(options spec.ArgoCDOptions) *spec.Retry {
	if options.Retry == 0 {
		return nil
	}
	return &spec.Retry{Limit: options.Retry}
}

// operationPatch starts a sync without argocd-server.
func operationPatch(options spec.ArgoCDOptions, resources []resourceRef) string {
	selection := ""
	if len(resources) > 0 {
		// A list of names always has a JSON form.
		text, _ := json.Marshal(resources)
		selection = `,"resources":` + string(text)
	}
	return fmt.Sprintf(`{"operation":{"initiatedBy":{"username":"user"},"sync":{"prune":%t,"syncStrategy":{"hook":{}}%s}}}`, options.Prunes(), selection)
}
