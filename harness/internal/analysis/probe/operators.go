package probe

import (
	"regexp"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// operatorFinalizer proposes that the chart's operator puts a finalizer on the chart's own custom resources.
func (p planner) operatorFinalizer() []Probe {
	const about = "An uninstall in which the chart's operator holds a finalizer on its custom resources, since both are deleted together."
	probe := p.newProbe("operator's finalizer", results.ProposedAssumption, about, p.install(), p.Newest().As(trace.Uninstall))
	probe.Note.Reasons = map[trace.ID]string{}
	documents := p.current()
	proposedKinds := map[string]bool{}
	for _, resource := range documents {
		id := p.Namer().Object(resource.Object)
		if !resource.IsCustom() || resource.Hook() != "" || resource.IsKept() || proposedKinds[resource.Kind] || p.isAssumed(id) {
			continue
		}
		if operator, reason := operatorOf(resource, documents); reason != "" {
			proposedKinds[resource.Kind] = true
			probe.Spec.Assume = append(probe.Spec.Assume, spec.Assumption{Object: id, FinalizedBy: p.Namer().Object(operator.Object)})
			probe.Note.Reasons[id] = reason
		}
	}
	if len(probe.Note.Reasons) == 0 {
		return nil
	}
	probe.Columns = p.unbroken(trace.Uninstall)
	return []Probe{probe}
}

// operatorOf returns the workload that is likeliest to look after the resource, and why. The reason is "" if there is none.
func operatorOf(resource chart.Document, documents []chart.Document) (chart.Document, string) {
	workloads := slices.DeleteFunc(slices.Clone(documents), func(d chart.Document) bool { return !d.Lasts() })
	plural, ownKind := pluralOf(resource, documents)
	hasRights := false
	for _, workload := range workloads {
		rules := newCompany(documents).grantsOf(workload)
		hasRights = hasRights || len(rules) > 0
		if slices.ContainsFunc(rules, func(g grant) bool { return mayFinalize(g.PolicyRule, resource, plural) }) {
			return workload, "its role lets it change resources of that kind"
		}
	}
	if hasRights || !ownKind {
		return chart.Document{}, ""
	}
	named := slices.IndexFunc(workloads, func(d chart.Document) bool { return operatorName.MatchString(d.Name) })
	if named < 0 && len(workloads) != 1 {
		return chart.Document{}, ""
	}
	return workloads[max(0, named)], "the chart brings both the workload and the resource's CRD"
}

var operatorName = regexp.MustCompile(`operator|controller|manager`)

// mayFinalize leaves out a rule for all groups, which says nothing of what a workload is for.
func mayFinalize(rule rbacv1.PolicyRule, resource chart.Document, plural string) bool {
	writes := matches(rule.Verbs, "update") || matches(rule.Verbs, "patch")
	return writes && slices.Contains(rule.APIGroups, resource.Content.GroupVersionKind().Group) && matches(rule.Resources, plural)
}

// matches reports whether a list of a rule has the word, or a wildcard.
func matches[T ~string](list []T, word T) bool {
	return slices.Contains(list, word) || slices.Contains(list, "*")
}

// pluralOf also reports whether the chart has the kind's CRD.
func pluralOf(d chart.Document, documents []chart.Document) (string, bool) {
	kind := d.Content.GroupVersionKind()
	for _, crd := range documents {
		if defined, isCRD := crd.Defines(); isCRD && defined == kind.GroupKind() {
			plural, _, _ := strings.Cut(crd.Name, ".")
			return plural, true
		}
	}
	guessed, _ := meta.UnsafeGuessKindToResource(kind)
	return guessed.Resource, false
}

// as reads a document as one of Kubernetes' types.
func as[T any](d chart.Document) (typed T, ok bool) {
	ok = d.Content != nil && runtime.DefaultUnstructuredConverter.FromUnstructured(d.Content.Object, &typed) == nil
	return typed, ok
}
