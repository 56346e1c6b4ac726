package gitops

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Flux's and Argo CD's marks on an object that its deployer is not to delete.
const (
	fluxPrune     = "kustomize.toolkit.fluxcd.io/prune"
	fluxReconcile = "kustomize.toolkit.fluxcd.io/reconcile"
)

// whyItStays says what keeps the tools from deleting the objects of an earlier deployer that this build lacks, or is "".
func (b Build) whyItStays(old *manifest) string {
	if why := b.whyNotPruned(old); why != "" {
		return why
	}
	return whyNoCascade(old)
}

// whyNotPruned says what keeps an earlier object in the cluster, or is "". What no deployer applies is taken to be deleted.
func (b Build) whyNotPruned(old *manifest) string {
	owner := old.unit.owner
	if owner == nil || owner.is(chartKind) {
		return ""
	}
	now := b.successor(owner)
	option := "Prune=false"
	if now == nil {
		option = "Delete=false"
	}
	isMarked := map[string]bool{
		kindKustomization: old.annotations[fluxPrune] == "disabled" || old.annotations[fluxReconcile] == "disabled",
		kindApplication:   slices.Contains(trace.Object{Annotations: old.annotations}.Tokens(trace.ArgoSyncOption), option),
		kindHelmRelease:   old.annotations[trace.HelmKeep] == "keep",
	}
	switch {
	case isMarked[owner.GroupKind.String()]:
		return fmt.Sprintf("%s %s is marked to be kept", old.Kind, old.name)
	case now == nil:
		return b.whyItStays(owner)
	default:
		return whyNoPruning(now)
	}
}

// applicationSetPolicy is what is read of an ApplicationSet.
type applicationSetPolicy struct {
	Spec struct {
		SyncPolicy struct{ ApplicationsSync string }
	}
}

// whyNoPruning is for a deployer that stays. Whoever syncs an Application by hand is taken to prune.
func whyNoPruning(m *manifest) string {
	switch m.GroupKind.String() {
	case kindKustomization:
		if own := read[kustomization](m).Spec; !own.Prune || own.Suspend {
			return fmt.Sprintf("the Kustomization %s is suspended, or does not prune", m.name)
		}
	case kindApplication:
		if automated := read[application](m).Spec.SyncPolicy.Automated; automated != nil && !automated.Prune && spec.Chosen(automated.Enabled, true) {
			return fmt.Sprintf("the Application %s does not prune", m.name)
		}
	case kindApplicationSet:
		if policy := read[applicationSetPolicy](m).Spec.SyncPolicy.ApplicationsSync; policy == "create-only" || policy == "create-update" {
			return fmt.Sprintf("the ApplicationSet %s has the policy %s", m.name, policy)
		}
	}
	return ""
}

// whyNoCascade is for a deployer that is deleted.
func whyNoCascade(m *manifest) string {
	switch m.GroupKind.String() {
	case kindKustomization:
		own := read[kustomization](m).Spec
		if policy := cmp.Or(own.DeletionPolicy, "MirrorPrune"); own.Suspend || policy == "Orphan" || (policy == "MirrorPrune" && !own.Prune) {
			return fmt.Sprintf("the Kustomization %s is suspended, or does not prune when it is deleted", m.name)
		}
	case kindHelmRelease:
		if read[helmRelease](m).Spec.Suspend {
			return fmt.Sprintf("the HelmRelease %s is suspended", m.name)
		}
	case kindApplication:
		cascades := func(finalizer string) bool {
			return strings.HasPrefix(finalizer, "resources-finalizer.argocd.argoproj.io")
		}
		if !slices.ContainsFunc(read[application](m).Metadata.Finalizers, cascades) {
			return fmt.Sprintf("the Application %s has no resources finalizer", m.name)
		}
	}
	return ""
}
