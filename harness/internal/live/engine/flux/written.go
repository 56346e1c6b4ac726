package flux

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// replacedFields are those of the user's spec that never reach Flux. docs/repositories.md lists them.
var replacedFields = []string{
	"chart", "chartRef", "values", "valuesFrom", "kubeConfig", "serviceAccountName", "dependsOn", "suspend", "healthCheckExprs",
}

func (s releaseSpec) MarshalJSON() ([]byte, error) {
	type plain releaseSpec
	return engine.Overlay(s.written, replacedFields, plain(s))
}

// defaultTimeout is Flux's own.
const defaultTimeout = 5 * time.Minute

// theirs is what is read of the user's spec. The schema has refused what does not fit.
func theirs(request engine.Request) (own releaseSpec) {
	_ = json.Unmarshal(request.HelmRelease.Spec, &own)
	return own
}

// timeoutFor is the user's for that step.
func (s releaseSpec) timeoutFor(op trace.Op) time.Duration {
	written := map[trace.Op]string{trace.Install: s.Install.Timeout, trace.Upgrade: s.Upgrade.Timeout, trace.Uninstall: s.Uninstall.Timeout}
	limit, _ := time.ParseDuration(cmp.Or(written[op], s.Timeout))
	return cmp.Or(limit, defaultTimeout)
}

// layOver makes the spec the user's, where there is one. Each of its timeouts is at most ours, and a step is one attempt.
func (s *releaseSpec) layOver(request engine.Request, ours time.Duration) {
	if request.HelmRelease.Spec == nil {
		return
	}
	own := theirs(request)
	shorter := func(written string) string {
		limit, _ := time.ParseDuration(cmp.Or(written, own.Timeout))
		return min(ours, cmp.Or(limit, defaultTimeout)).String()
	}
	s.written, s.StorageNamespace = request.HelmRelease.Spec, cmp.Or(request.HelmRelease.Storage, s.StorageNamespace)
	s.Timeout = shorter("")
	for wanted, written := range map[*action]action{&s.Install: own.Install, &s.Upgrade: own.Upgrade, &s.Rollback: own.Rollback, &s.Uninstall: own.Uninstall} {
		if written.Timeout != "" {
			wanted.Timeout = shorter(written.Timeout)
		}
		if written.Remediation != nil && written.Remediation.Retries != 0 {
			// Before a retry Flux remediates, and this makes it stop there.
			wanted.Remediation = &remediation{RemediateLastFailure: true}
		}
		if written.Strategy != nil && written.Strategy.Name == "RetryOnFailure" {
			wanted.Strategy = &strategy{Name: written.Strategy.Name, RetryInterval: interval.String()}
		}
	}
	if own.Test != nil {
		s.Test = &test{Enable: own.Test.Enable || s.Test != nil, Timeout: shorter(own.Test.Timeout)}
	}
}

// healthCheck is an entry of healthCheckExprs.
type healthCheck struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Current    string `json:"current"`
	InProgress string `json:"inProgress,omitempty"`
	Failed     string `json:"failed,omitempty"`
}

// healthChecks are the user's, but for the kinds whose status nothing writes.
func healthChecks(request engine.Request, assumed []schema.GroupKind) []healthCheck {
	checks := slices.DeleteFunc(theirs(request).HealthChecks, func(check healthCheck) bool {
		return slices.Contains(assumed, schema.FromAPIVersionAndKind(check.APIVersion, check.Kind).GroupKind())
	})
	for _, kind := range assumed {
		// Flux goes by the group and the kind alone.
		checks = append(checks, healthCheck{APIVersion: kind.Group + "/v1", Kind: kind.Kind, Current: "true"})
	}
	return checks
}
