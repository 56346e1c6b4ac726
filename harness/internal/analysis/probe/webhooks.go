package probe

import (
	"maps"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// slowWebhook holds back the workloads behind the chart's webhooks, to see which engines send what those must admit all the same.
func (p planner) slowWebhook() []Probe {
	const about = "An install in which the workload behind the chart's fail-closed webhook is not ready, since that webhook must admit an object of the chart."
	probe := p.newProbe("slow webhook", results.SlowWebhook, about, p.install())
	for _, admission := range admissions(p.current()) {
		isSent := slices.ContainsFunc(p.cells, func(cell trace.Cell) bool { return sentOnceConfigured(cell, admission) })
		if !isSent && !p.startsOlder() && !p.repeats(results.SlowWebhook) {
			continue
		}
		probe.Note.Admissions = append(probe.Note.Admissions, admission)
		slow := spec.Assumption{Object: p.Namer().ID(admission.Backend, ""), Ends: spec.EndsNever}
		if !slices.Contains(probe.Spec.Assume, slow) {
			probe.Spec.Assume = append(probe.Spec.Assume, slow)
		}
	}
	if len(probe.Note.Admissions) == 0 {
		return nil
	}
	probe.Columns = p.unbroken(trace.Install)
	return []Probe{probe}
}

func sentOnceConfigured(cell trace.Cell, admission results.Admission) bool {
	configured := false
	for _, step := range cell.Steps {
		for _, e := range step.Events {
			if e.Action == trace.Created && e.Ref == admission.Object {
				return configured
			}
			configured = configured || (e.Action == trace.Created && e.Ref == admission.Configuration)
		}
	}
	return false
}

// admissions lists the objects whose creation a webhook of the chart must admit.
func admissions(documents []chart.Document) []results.Admission {
	var all []results.Admission
	for _, d := range documents {
		// The mutating kind has all the fields that are read here.
		configuration, ok := as[admissionv1.ValidatingWebhookConfiguration](d)
		if !ok || !strings.HasSuffix(d.Kind, "WebhookConfiguration") {
			continue
		}
		for _, webhook := range configuration.Webhooks {
			backend, served := backendOf(webhook, documents)
			failsOpen := webhook.FailurePolicy != nil && *webhook.FailurePolicy == admissionv1.Ignore
			// Only the API server can tell what a match condition lets through.
			if !served || failsOpen || len(webhook.MatchConditions) > 0 {
				continue
			}
			for _, object := range documents {
				admission := results.Admission{Object: object.Ref, Configuration: d.Ref, Backend: backend}
				if mustAdmit(webhook, object, documents) && !slices.Contains(all, admission) {
					all = append(all, admission)
				}
			}
		}
	}
	return all
}

// backendOf finds the chart's workload that the webhook's Service selects.
func backendOf(webhook admissionv1.ValidatingWebhook, documents []chart.Document) (trace.Ref, bool) {
	named := webhook.ClientConfig.Service
	if named == nil {
		return trace.Ref{}, false
	}
	return newCompany(documents).backendOf(trace.Ref{Kind: "Service", Namespace: named.Namespace, Name: named.Name})
}

func mustAdmit(webhook admissionv1.ValidatingWebhook, object chart.Document, documents []chart.Document) bool {
	kind := object.Content.GroupVersionKind()
	// The API server calls no webhook for these, so that a bad one can always be removed.
	if kind.Group == admissionv1.GroupName {
		return false
	}
	covered := slices.ContainsFunc(webhook.Rules, func(rule admissionv1.RuleWithOperations) bool {
		if !matches(rule.Operations, admissionv1.Create) || !matches(rule.APIGroups, kind.Group) || !matches(rule.APIVersions, kind.Version) {
			return false
		}
		plural, _ := pluralOf(object, documents)
		inScope := rule.Scope == nil || *rule.Scope == admissionv1.AllScopes || (*rule.Scope == admissionv1.ClusterScope) == (object.Namespace == "")
		return inScope && (matches(rule.Resources, plural) || slices.Contains(rule.Resources, "*/*"))
	})
	return covered && selects(webhook.ObjectSelector, object.Content.GetLabels()) && selectsNamespace(webhook.NamespaceSelector, object, documents)
}

func selectsNamespace(selector *metav1.LabelSelector, object chart.Document, documents []chart.Document) bool {
	name := object.Namespace
	if object.Kind == "Namespace" {
		name = object.Name
	}
	own := map[string]string{corev1.LabelMetadataName: name}
	if namespace, declared := chart.ByRef(documents)[trace.Ref{Kind: "Namespace", Name: name}]; declared {
		maps.Copy(own, namespace.Content.GetLabels())
	}
	return name == "" || selects(selector, own)
}

func selects(selector *metav1.LabelSelector, set map[string]string) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return selector == nil || (err == nil && parsed.Matches(labels.Set(set)))
}
