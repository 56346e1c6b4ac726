package spec

import (
	"cmp"
	"encoding/json"
	"fmt"
)

// Deployment is what the user's own Application or HelmRelease says, besides where its chart is and where it goes.
type Deployment struct {
	// Tool is the one that the manifest is for, or "" if there is none.
	Tool string
	// MakesNamespace is true if it has that tool create the release's namespace.
	MakesNamespace bool
	Application    Application
	HelmRelease    HelmRelease
}

// Application is what Argo CD is given as the user wrote it.
type Application struct {
	// Name may differ from the release's. Argo CD tracks objects by it.
	Name        string
	Annotations map[string]string
	// Written is its whole spec, and Spec the part of that which hookdiff reads.
	Written json.RawMessage
	Spec    ApplicationSpec
	// HasNoNamespace is true if its destination names none.
	HasNoNamespace bool
	// Settings are laid over the stock argocd-cm.
	Settings map[string]string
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

// HelmRelease is the user's own.
type HelmRelease struct {
	Name, Namespace string
	// Storage is the namespace of Helm's records.
	Storage string
	// ServiceAccount is the one in Namespace that Flux acts as, or "".
	ServiceAccount string
	Spec           json.RawMessage
}

// Name is that of the user's manifest for a tool, or "".
func (d Deployment) Name(tool string) string {
	if tool != d.Tool {
		return ""
	}
	return cmp.Or(d.Application.Name, d.HelmRelease.Name)
}

// ApplicationSet is one that is to be expanded, with all that its generators may read.
type ApplicationSet struct {
	JSON []byte
	// Repositories holds the files of each git generator, by the text that stands for its repoURL.
	Repositories map[string]map[string][]byte
	Clusters     []Cluster
}

// Cluster is what a generator can read of a cluster's Secret.
type Cluster struct {
	Secret, Name, Server, Project string
	Labels, Annotations           map[string]string
}
