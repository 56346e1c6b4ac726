// Package lint finds what a chart's annotations alone show. It needs no cluster: each rule rests on a scenario that real runs prove.
package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Lint checks a rendered chart.
func Lint(documents []chart.Document) []results.Finding {
	var findings []results.Finding
	order := newOrdering(documents)
	for _, d := range documents {
		if !d.IsHelmHook() {
			continue
		}
		if d.InPlainList {
			// The other rules say how Helm reads annotations, and it reads none of these.
			findings = append(findings, inList(d)...)
			continue
		}
		dropped := events(d)
		if len(dropped) > 0 && dropped[0].Rule == rulebook.UnknownEvent {
			// Nothing else about an object that is never created matters.
			findings = append(findings, dropped...)
			continue
		}
		policy := policies(d)
		if len(policy) == 0 {
			policy = keep(d)
		}
		findings = slices.Concat(findings, dropped, policy, weight(d), mixed(d), order.check(d))
	}
	return findings
}

func found(d chart.Document, rule string, severity results.Severity, message, fix string) []results.Finding {
	return []results.Finding{{
		Rule: rule, Severity: severity, Ref: trace.Ref{Group: d.Group, Kind: d.Kind, Namespace: d.Namespace, Name: cmp.Or(d.Name, d.GenerateName)},
		Message: message, Fix: fix, Template: d.Template, Line: d.Line, Scenario: rulebook.OfLint[rule].Scenario, Page: phrase.KindPage(rulebook.OfLint[rule].Kind),
	}}
}

func errorIf(harmful bool) results.Severity {
	if harmful {
		return results.Error
	}
	return results.Warning
}

func inList(d chart.Document) []results.Finding {
	const message = "It is inside a List, where Helm does not look for hook annotations. Helm creates it as a plain object, while Argo CD and Flux take it for a hook."
	return found(d, rulebook.HookInList, results.Warning, message, "Move it out of the List, into a YAML document of its own.")
}

func events(d chart.Document) []results.Finding {
	var miscased []results.Finding
	for _, event := range d.Tokens(trace.HelmHook) {
		lower := strings.ToLower(event)
		switch known := slices.Contains(trace.HelmEvents, lower) || lower == "test-success"; {
		case !known:
			message, fix := fmt.Sprintf("%q is no event of Helm 3 or 4", event), "Use only these events: "+strings.Join(trace.HelmEvents, ", ")+"."
			if event == "" {
				message, fix = "The list of events is empty or has a stray comma", "Remove the stray comma, or the empty annotation."
			} else if lower == "crd-install" {
				fix = "Move the CRD into the chart's crds/ folder."
			}
			return found(d, rulebook.UnknownEvent, errorIf(!d.IsTest()), message+", so Helm drops the whole object while it renders. Neither Helm nor Argo CD ever creates it.", fix)
		case event != lower && !d.IsTest() && d.Annotations[trace.ArgoHook] == "":
			miscased = found(d, rulebook.MiscasedEvent, results.Error, fmt.Sprintf("Helm reads the event %q, but Argo CD does not, and never runs the hook for it.", event), fmt.Sprintf("Write %q.", lower))
		}
	}
	return miscased
}

func policies(d chart.Document) []results.Finding {
	tokens := d.Tokens(trace.HelmPolicy)
	anyKnown := slices.ContainsFunc(trace.DeletePolicies, func(policy string) bool { return d.Has(trace.HelmPolicy, policy) })
	for _, policy := range tokens {
		switch lower := strings.ToLower(policy); {
		case slices.Contains(trace.DeletePolicies, policy) || (policy == "" && anyKnown):
		case slices.Contains(trace.DeletePolicies, lower):
			return found(d, rulebook.MiscasedDeletePolicy, results.Warning, fmt.Sprintf("Helm obeys the delete policy %q, but Argo CD ignores it.", policy), fmt.Sprintf("Write %q.", lower))
		case anyKnown:
			return found(d, rulebook.UnknownDeletePolicy, results.Warning, fmt.Sprintf("%q is no delete policy, and both tools ignore it.", policy), "Use only "+strings.Join(trace.DeletePolicies, ", ")+".")
		default:
			return unknownPolicy(d, policy)
		}
	}
	return nil
}

func unknownPolicy(d chart.Document, policy string) []results.Finding {
	message := fmt.Sprintf("%q is no delete policy.", policy)
	if strings.EqualFold(policy, "never") {
		message = `"never" is undocumented, but Helm keeps it working for charts of API v2.`
	}
	message += " Under Helm any value switches off the default, before-hook-creation, so the object stays: when the hook comes again, Helm 3 fails with" +
		` "already exists" and Helm 4 updates it in place. Argo CD drops the value and falls back to that default: it deletes and recreates the object on every sync.`
	fix := "Use only " + strings.Join(trace.DeletePolicies, ", ") + "."
	if !trace.RunsOnce(d.Kind) {
		fix = "To keep it, make it a plain object with " + trace.HelmKeep + ": keep. Else use only " + strings.Join(trace.DeletePolicies, ", ") + "."
	}
	return found(d, rulebook.UnknownDeletePolicy, errorIf(trace.HoldsData(d.Kind) && d.Annotations[trace.ArgoPolicy] == "" && !d.IsTest()), message, fix)
}

func keep(d chart.Document) []results.Finding {
	policy := trace.BeforeHookCreation
	if d.Has(trace.HelmPolicy, trace.HookSucceeded) {
		policy = trace.HookSucceeded
	}
	if !d.IsKept() || (d.Tokens(trace.HelmPolicy) != nil && !d.Has(trace.HelmPolicy, policy)) {
		return nil
	}
	message := fmt.Sprintf("`keep` protects no hook from the delete policy %s, under Helm or Argo CD.", policy)
	if policy == trace.BeforeHookCreation {
		message += " That policy is also the default. The object is deleted whenever the hook runs again, which under Argo CD is every sync."
	}
	return found(d, rulebook.KeepOnHook, errorIf(trace.HoldsData(d.Kind) && !d.IsTest()), message, "Make it a plain object: remove its helm.sh/hook annotations, and leave `keep`.")
}

func weight(d chart.Document) []results.Finding {
	text, given := d.Annotations[trace.HelmWeight]
	_, err := strconv.Atoi(text)
	switch {
	case slices.Contains(d.Unquoted, trace.HelmWeight):
		findings := found(d, rulebook.BadWeight, errorIf(!d.IsTest()), fmt.Sprintf("The weight %s is not in quotes, so it is no string, and the hook fails under both tools.", text), fmt.Sprintf("Write %q.", text))
		findings[0].Scenario = "unquoted-weight"
		return findings
	case given && err != nil:
		return found(d, rulebook.BadWeight, results.Warning, fmt.Sprintf("The weight %q is not one whole number. Both tools silently use 0.", text), `Write one whole number in quotes with no spaces, such as "5".`)
	}
	return nil
}

var argoPolicies = map[string]string{trace.BeforeHookCreation: "BeforeHookCreation", trace.HookSucceeded: "HookSucceeded", trace.HookFailed: "HookFailed"}

var argoPhases = map[string]string{
	"pre-install": "PreSync", "pre-upgrade": "PreSync", "post-install": "PostSync", "post-upgrade": "PostSync", "pre-delete": "PreDelete", "post-delete": "PostDelete",
}

// mixed is a warning where the two sets disagree, and info where they say the same.
func mixed(d chart.Document) []results.Finding {
	has := func(annotation string) bool { return d.Tokens(annotation) != nil }
	if !has(trace.ArgoHook) && !has(trace.ArgoPolicy) && !has(trace.ArgoWave) {
		return nil
	}
	var conflicts []string
	for _, policy := range trace.DeletePolicies {
		if (has(trace.ArgoHook) || has(trace.ArgoPolicy)) && d.Has(trace.HelmPolicy, policy) && !d.Has(trace.ArgoPolicy, argoPolicies[policy]) {
			conflicts = append(conflicts, "it still obeys Helm's delete policy "+policy)
		}
	}
	if has(trace.ArgoHook) && !slices.ContainsFunc(d.Tokens(trace.HelmHook), func(event string) bool { return d.Has(trace.ArgoHook, argoPhases[event]) }) {
		conflicts = append(conflicts, fmt.Sprintf("it goes by %s where Helm goes by %s", d.Annotations[trace.ArgoHook], d.Annotations[trace.HelmHook]))
	}
	if has(trace.ArgoWave) && d.Annotations[trace.ArgoWave] != strconv.Itoa(d.Weight()) {
		conflicts = append(conflicts, fmt.Sprintf("it orders by the wave %s where Helm orders by the weight %d", d.Annotations[trace.ArgoWave], d.Weight()))
	}
	const fix = "Keep only Helm's annotations, which Argo CD reads too, or make both sets say the same."
	if len(conflicts) == 0 {
		return found(d, rulebook.MixedAnnotations, results.Info, "It has both Helm's and Argo CD's hook annotations. They agree today; Argo CD merges their delete policies.", fix)
	}
	return found(d, rulebook.MixedAnnotations, results.Warning, "It has both Helm's and Argo CD's hook annotations, and Argo CD mixes them: "+strings.Join(conflicts, "; ")+".", fix)
}
