package spec

import "github.com/hookdiff/hookdiff/harness/internal/model/trace"

// Options are a step's own choices, under the name of the tool whose words they are in.
type Options struct {
	Helm   HelmOptions   `json:"helm,omitzero" yaml:"helm,omitempty"`
	ArgoCD ArgoCDOptions `json:"argocd,omitzero" yaml:"argocd,omitempty"`
	Flux   FluxOptions   `json:"flux,omitzero" yaml:"flux,omitempty"`
}

// Chosen is the step's own choice, or without one the column's.
func Chosen(own *bool, column bool) bool {
	if own != nil {
		return *own
	}
	return column
}

// HelmOptions are a step's flags under Helm. Flux takes Wait, Atomic and NoHooks as its fields of the same meaning.
type HelmOptions struct {
	Wait    *bool `json:"wait,omitempty" yaml:"wait,omitempty"`
	Atomic  *bool `json:"atomic,omitempty" yaml:"atomic,omitempty"`
	NoHooks bool  `json:"noHooks,omitempty" yaml:"noHooks,omitempty"`
	Logs    bool  `json:"logs,omitempty" yaml:"logs,omitempty"`
	// Flags are further ones, as Helm 4 spells them.
	Flags []string `json:"flags,omitempty" yaml:"flags,omitempty,flow"`
}

// The ways to start a sync.
const (
	SyncManual    = "manual"
	SyncAutomated = "automated"
	SyncSelfHeal  = "self-heal"
	SyncPatch     = "patch"
)

// ArgoCDOptions are a step's choices under Argo CD.
type ArgoCDOptions struct {
	Sync            string     `json:"sync,omitempty" yaml:"sync,omitempty" jsonschema:"enum=manual,enum=automated,enum=self-heal,enum=patch"`
	Prune           *bool      `json:"prune,omitempty" yaml:"prune,omitempty"`
	ServerSideApply *bool      `json:"serverSideApply,omitempty" yaml:"serverSideApply,omitempty"`
	Retry           int        `json:"retry,omitempty" yaml:"retry,omitempty"`
	Resources       []trace.ID `json:"resources,omitempty" yaml:"resources,omitempty"`
	// Spec is YAML with fields of the Application's spec, from this step on.
	Spec string `json:"spec,omitempty" yaml:"spec,omitempty"`
}

// Prunes is true unless the step says otherwise.
func (o ArgoCDOptions) Prunes() bool { return o.Prune == nil || *o.Prune }

// FluxOptions are a step's choices under Flux.
type FluxOptions struct {
	// CorrectDrift makes an upgrade step a reconciliation with drift detection, and no upgrade.
	CorrectDrift bool `json:"correctDrift,omitempty" yaml:"correctDrift,omitempty"`
	// Patches are strategic merge patches for a post-renderer.
	Patches []string `json:"patches,omitempty" yaml:"patches,omitempty"`
	// Spec is YAML with fields of the HelmRelease's spec, from this step on.
	Spec string `json:"spec,omitempty" yaml:"spec,omitempty"`
}
