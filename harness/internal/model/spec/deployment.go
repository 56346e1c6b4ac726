package spec

import (
	"encoding/json"
	"fmt"
)

// Deployment is what the user's own Application or HelmRelease says, besides where its chart is and where it goes.
type Deployment struct {
	Application Application
	HelmRelease HelmRelease
}

// Application is what Argo CD is given as the user wrote it.
type Application struct {
	// Name may differ from the release's. Argo CD tracks objects by it.
	Name        string
	Annotations map[string]string
	Spec        ApplicationSpec
	// Helm is the source's `helm`, with the paths of Files in it. It is nil if the merged values say it all.
	Helm  *HelmSource
	Files [][]byte
}

// InputFile is the path of one of an Application's Files, from the top of the repository.
func InputFile(index int) string { return fmt.Sprintf("inputs/%d.yaml", index) }

// ApplicationSpec has every field of Argo CD's that changes how it syncs.
type ApplicationSpec struct {
	SyncPolicy           SyncPolicy          `json:"syncPolicy,omitzero"`
	IgnoreDifferences    []IgnoredDifference `json:"ignoreDifferences,omitempty"`
	RevisionHistoryLimit *int                `json:"revisionHistoryLimit,omitempty"`
}

// SyncPolicy is an Application's.
type SyncPolicy struct {
	Automated                *Automated      `json:"automated,omitempty"`
	SyncOptions              []string        `json:"syncOptions,omitempty"`
	Retry                    *Retry          `json:"retry,omitempty"`
	ManagedNamespaceMetadata json.RawMessage `json:"managedNamespaceMetadata,omitempty"`
}

// Automated is a sync policy's.
type Automated struct {
	Enabled    *bool `json:"enabled,omitempty"`
	Prune      bool  `json:"prune"`
	SelfHeal   bool  `json:"selfHeal"`
	AllowEmpty bool  `json:"allowEmpty,omitempty"`
}

// Retry is a sync policy's. A negative Limit is none.
type Retry struct {
	Limit   int      `json:"limit"`
	Backoff *Backoff `json:"backoff,omitempty"`
}

// Backoff is the wait between a sync's attempts.
type Backoff struct {
	Duration    string `json:"duration,omitempty"`
	Factor      int    `json:"factor,omitempty"`
	MaxDuration string `json:"maxDuration,omitempty"`
}

// IgnoredDifference is an entry of ignoreDifferences.
type IgnoredDifference struct {
	Group                 string   `json:"group,omitempty"`
	Kind                  string   `json:"kind"`
	Namespace             string   `json:"namespace,omitempty"`
	Name                  string   `json:"name,omitempty"`
	JSONPointers          []string `json:"jsonPointers,omitempty"`
	JQPathExpressions     []string `json:"jqPathExpressions,omitempty"`
	ManagedFieldsManagers []string `json:"managedFieldsManagers,omitempty"`
}

// HelmSource is the `helm` of an Application's source.
type HelmSource struct {
	ReleaseName             string          `json:"releaseName,omitempty"`
	Namespace               string          `json:"namespace,omitempty"`
	ValueFiles              []string        `json:"valueFiles,omitempty"`
	IgnoreMissingValueFiles bool            `json:"ignoreMissingValueFiles,omitempty"`
	Values                  string          `json:"values,omitempty"`
	ValuesObject            json.RawMessage `json:"valuesObject,omitempty"`
	Parameters              []Parameter     `json:"parameters,omitempty"`
	FileParameters          []FileParameter `json:"fileParameters,omitempty"`
	SkipCRDs                bool            `json:"skipCrds,omitempty"`
	SkipTests               bool            `json:"skipTests,omitempty"`
	SkipSchemaValidation    bool            `json:"skipSchemaValidation,omitempty"`
	KubeVersion             string          `json:"kubeVersion,omitempty"`
	APIVersions             []string        `json:"apiVersions,omitempty"`
}

// Parameter is Helm's --set, or with ForceString its --set-string.
type Parameter struct {
	Name        string `json:"name"`
	Value       string `json:"value"`
	ForceString bool   `json:"forceString,omitempty"`
}

// FileParameter is Helm's --set-file.
type FileParameter struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// HelmRelease is the part of the spec that Flux is given as the user wrote it.
type HelmRelease struct {
	Install        FluxAction        `json:"install,omitzero"`
	Upgrade        FluxAction        `json:"upgrade,omitzero"`
	Uninstall      json.RawMessage   `json:"uninstall,omitempty"`
	PostRenderers  []json.RawMessage `json:"postRenderers,omitempty"`
	CommonMetadata json.RawMessage   `json:"commonMetadata,omitempty"`
	WaitStrategy   json.RawMessage   `json:"waitStrategy,omitempty"`
}

// FluxAction is a HelmRelease's `install` or `upgrade`, without its timeout and what Flux does after a failure.
type FluxAction struct {
	DisableHooks             bool            `json:"disableHooks,omitempty"`
	DisableWait              bool            `json:"disableWait,omitempty"`
	DisableWaitForJobs       bool            `json:"disableWaitForJobs,omitempty"`
	DisableSchemaValidation  bool            `json:"disableSchemaValidation,omitempty"`
	DisableOpenAPIValidation bool            `json:"disableOpenAPIValidation,omitempty"`
	DisableTakeOwnership     bool            `json:"disableTakeOwnership,omitempty"`
	Force                    bool            `json:"force,omitempty"`
	PreserveValues           bool            `json:"preserveValues,omitempty"`
	SkipCRDs                 bool            `json:"skipCRDs,omitempty"`
	CRDs                     string          `json:"crds,omitempty"`
	ServerSideApply          json.RawMessage `json:"serverSideApply,omitempty"`
}
