package trace

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// The annotations that steer an object's life.
const (
	HelmHook       = "helm.sh/hook"
	HelmWeight     = "helm.sh/hook-weight"
	HelmPolicy     = "helm.sh/hook-delete-policy"
	HelmKeep       = "helm.sh/resource-policy"
	ArgoHook       = "argocd.argoproj.io/hook"
	ArgoPolicy     = "argocd.argoproj.io/hook-delete-policy"
	ArgoWave       = "argocd.argoproj.io/sync-wave"
	ArgoSyncOption = "argocd.argoproj.io/sync-options"
)

// LifecycleAnnotations lists the only annotations that reach a trace.
var LifecycleAnnotations = []string{HelmHook, HelmWeight, HelmPolicy, HelmKeep, ArgoHook, ArgoPolicy, ArgoWave, ArgoSyncOption}

// Hook is the object's hook annotation, or "" for a plain object.
func (o Object) Hook() string { return cmp.Or(o.Annotations[ArgoHook], o.Annotations[HelmHook]) }

// Tokens splits a comma-separated annotation and trims each part. It keeps letter case and empty parts.
func (o Object) Tokens(annotation string) []string {
	value, ok := o.Annotations[annotation]
	if !ok {
		return nil
	}
	tokens := strings.Split(value, ",")
	for i := range tokens {
		tokens[i] = strings.TrimSpace(tokens[i])
	}
	return tokens
}

// Has reports whether the annotation lists token, in any letter case.
func (o Object) Has(annotation, token string) bool {
	return slices.ContainsFunc(o.Tokens(annotation), func(t string) bool { return strings.EqualFold(t, token) })
}

// RunsOnce reports whether objects of this kind run to an end.
func RunsOnce(kind string) bool { return kind == "Job" || kind == "Pod" }

// RunsPods reports whether objects of this kind are Pods or make them.
func RunsPods(kind string) bool {
	return RunsOnce(kind) || slices.Contains([]string{"Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "CronJob"}, kind)
}

// HelmEvents lists Helm's events in the order of a release's life.
var HelmEvents = []string{"pre-install", "post-install", "pre-upgrade", "post-upgrade", "pre-rollback", "post-rollback", "pre-delete", "post-delete", "test"}

// The delete policies, as Helm spells them.
const (
	BeforeHookCreation = "before-hook-creation"
	HookSucceeded      = "hook-succeeded"
	HookFailed         = "hook-failed"
)

// DeletePolicies lists them all.
var DeletePolicies = []string{BeforeHookCreation, HookSucceeded, HookFailed}

// IsHelmHook reports whether Helm takes the object for a hook.
func (o Object) IsHelmHook() bool { return o.Tokens(HelmHook) != nil }

// IsTest reports whether the object is a hook of `helm test` only.
func (o Object) IsTest() bool {
	return o.IsHelmHook() && !slices.ContainsFunc(o.Tokens(HelmHook), func(event string) bool { return !strings.HasPrefix(event, "test") })
}

// IsKept reports whether the chart asks that the object never be deleted.
func (o Object) IsKept() bool { return o.Has(HelmKeep, "keep") }

// Weight is the number that the annotation stands for: 0 unless it is one whole number.
func (o Object) Weight() int {
	weight, _ := strconv.Atoi(o.Annotations[HelmWeight])
	return weight
}

// SharedEvents lists the Helm events that two hooks have in common.
func (o Object) SharedEvents(other Object) []string {
	return slices.DeleteFunc(slices.Clone(HelmEvents), func(event string) bool { return !o.Has(HelmHook, event) || !other.Has(HelmHook, event) })
}

// HoldsData reports whether deleting an object of this kind loses something that the chart cannot make again.
func HoldsData(kind string) bool {
	return slices.Contains([]string{"PersistentVolumeClaim", "PersistentVolume", "Secret", "Namespace", "CustomResourceDefinition"}, kind)
}

// Lasts reports whether the object is a plain workload whose Pods keep running.
func (o Object) Lasts() bool {
	return o.Hook() == "" && RunsPods(o.Kind) && !RunsOnce(o.Kind) && o.Kind != "CronJob"
}

// Wave is the sync wave in which Argo CD handles the object.
func (o Object) Wave() int {
	if wave, err := strconv.Atoi(o.Annotations[ArgoWave]); err == nil {
		return wave
	}
	return o.Weight()
}

// Account is the ServiceAccount of a workload's Pods.
func (o Object) Account() Ref {
	if len(o.Uses) > 0 && o.Uses[0].Kind == "ServiceAccount" {
		return o.Uses[0]
	}
	return Ref{Kind: "ServiceAccount", Namespace: o.Namespace, Name: "default"}
}

// StaysAfterFailure is true for a hook that no later attempt deletes first. With no delete policy at all, every tool does.
func (o Object) StaysAfterFailure() bool {
	hasPolicy := o.Tokens(HelmPolicy) != nil || o.Tokens(ArgoPolicy) != nil
	return hasPolicy && !o.Has(HelmPolicy, BeforeHookCreation) && !o.Has(ArgoPolicy, "BeforeHookCreation")
}
