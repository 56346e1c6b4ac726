// Package edit says how to change a chart's rendered objects. Causes propose edits, and package fix turns them into files and proves them.
package edit

import "github.com/hookdiff/hookdiff/harness/internal/model/trace"

// Remedy is one way to remove a finding.
type Remedy struct {
	// Title says what it does, as an instruction.
	Title string `json:"title"`
	Edits []Edit `json:"edits"`
	// Cost is what the chart no longer does with it, or "". A remedy that has one is advice, and never a proven fix.
	Cost string `json:"cost,omitempty"`
}

// Op is the kind of an edit.
type Op string

// Each says which of an Edit's fields it reads, besides Object.
const (
	// OpAnnotate sets Annotations, and removes those whose value is empty.
	OpAnnotate Op = "annotate"
	// OpRemoveField leaves out the Field, which is a path.
	OpRemoveField Op = "remove-field"
	// OpOmitIfEmpty renders the Field, which is a path, only where it has a value.
	OpOmitIfEmpty Op = "omit-if-empty"
	// OpCopy adds an object like it, whose name ends in Value.
	OpCopy Op = "copy"
	// OpRewire makes its references to Target name the copy whose name ends in Value.
	OpRewire Op = "rewire"
	// OpRenameEachRelease ends its name in a hash of the chart's version and values.
	OpRenameEachRelease Op = "rename-each-release"
	// OpPinVersion renders the block under Field as the installed version of the chart does, whatever the version.
	OpPinVersion Op = "pin-version"
	// OpRenderAlways renders the live object where the template renders nothing because `lookup` found it.
	OpRenderAlways Op = "render-always"
	// OpKeepLive renders the Field of a Secret's data with the live value, where `lookup` finds one.
	OpKeepLive Op = "keep-live"
	// OpSupply has the user give a value in the place of what is generated in Field, or the name of the claim in Value. Only the user knows the value.
	OpSupply Op = "supply"
	// OpSwitchOff takes the object out of the rendering, with a value.
	OpSwitchOff Op = "switch-off"
	// OpSyncOption adds Value to the Application's sync options.
	OpSyncOption Op = "sync-option"
	// OpIgnore makes the Application ignore differences in Field, which is written as in a trace.
	OpIgnore Op = "ignore"
)

// Edit is one change to one object.
type Edit struct {
	Op          Op                `json:"op"`
	Object      trace.Ref         `json:"object,omitzero"`
	Target      trace.Ref         `json:"target,omitzero"`
	Field       string            `json:"field,omitempty"`
	Value       string            `json:"value,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Annotate is an OpAnnotate.
func Annotate(object trace.Ref, annotations map[string]string) Edit {
	return Edit{Op: OpAnnotate, Object: object, Annotations: annotations}
}

// RemoveField is an OpRemoveField.
func RemoveField(object trace.Ref, field string) Edit {
	return Edit{Op: OpRemoveField, Object: object, Field: field}
}

// Copy is an OpCopy. It also returns the copy's name.
func Copy(object trace.Ref, suffix string) (Edit, trace.Ref) {
	copied := object
	copied.Name += suffix
	return Edit{Op: OpCopy, Object: object, Value: suffix}, copied
}

// Rewire is an OpRewire.
func Rewire(object, target trace.Ref, suffix string) Edit {
	return Edit{Op: OpRewire, Object: object, Target: target, Value: suffix}
}
