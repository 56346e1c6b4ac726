package trace

import "slices"

// Trait is something that the renderings of a chart show of one object, and no trace does.
type Trait string

// The traits that guarantees and causes ask for.
const (
	// Generated content differs from one rendering to the next, and Static content does not.
	Generated Trait = "generated"
	Static    Trait = "static"
	// UnstableName is for an object whose name is random or comes from the clock.
	UnstableName Trait = "unstable-name"
	// NamedByRevision is for an object that Helm's upgrade renders under another name.
	NamedByRevision Trait = "named-by-revision"
	// InstallOnly is for an object that Helm's upgrade does not render at all.
	InstallOnly Trait = "install-only"
	// UpgradeOnly is for one that only Helm's upgrade renders.
	UpgradeOnly Trait = "upgrade-only"
	// Dropped is for an object that only the install's chart has, and Introduced for one that only the upgrade's has.
	Dropped    Trait = "dropped"
	Introduced Trait = "introduced"
	// Operated is for a custom resource for which an operator may run something.
	Operated Trait = "operated"
	// LooksUp is for an object whose template calls `lookup`, by itself or through a helper.
	LooksUp Trait = "looks-up"
	// ReadsRevision is for one whose template reads .Release.Revision, .Release.IsInstall or .Release.IsUpgrade.
	ReadsRevision Trait = "reads-revision"
	// Certificate is for a Secret of the type kubernetes.io/tls.
	Certificate Trait = "certificate"
	// MayWriteCRDs is for a hook Job whose role names CRDs among what it may change.
	MayWriteCRDs Trait = "may-write-crds"
	// HasTTL is for a Job with ttlSecondsAfterFinished.
	HasTTL Trait = "has-ttl"
	// CrashesUnprobed is for a workload whose command fails at once, and which has no probe to show that.
	CrashesUnprobed Trait = "crashes-unprobed"
)

// Is reports whether the object has the trait.
func (o Object) Is(trait Trait) bool { return slices.Contains(o.Traits, trait) }

// SamePlace reports whether two objects of one kind come from the same lines of a template.
func (o Object) SamePlace(other Object) bool {
	return o.Kind == other.Kind && o.Template == other.Template && o.Line == other.Line
}
