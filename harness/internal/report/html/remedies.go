package html

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// remedy is one way to mend a finding, with its own changes.
type remedy struct {
	Title, Cost string
	Changes     []change
}

// change is an edit as the lines of a diff.
type change struct {
	ID    trace.ID
	Lines []string
}

func newRemedies(remedies []edit.Remedy, objects []trace.Object, namer trace.Namer) (shown []remedy) {
	for _, r := range remedies {
		own := remedy{Title: r.Title, Cost: r.Cost}
		for _, e := range r.Edits {
			var before map[string]string
			if at := slices.IndexFunc(objects, func(o trace.Object) bool { return o.Ref == e.Object }); at >= 0 {
				before = objects[at].Annotations
			}
			changed := change{Lines: diffOf(e, before)}
			if e.Object.Kind != "" {
				changed.ID = namer.ID(e.Object, "")
			}
			own.Changes = append(own.Changes, changed)
		}
		shown = append(shown, own)
	}
	return shown
}

// diffOf has no line for an edit that only `hookdiff fix` can write out, since it depends on the template.
func diffOf(e edit.Edit, annotations map[string]string) (lines []string) {
	switch e.Op {
	case edit.OpAnnotate:
		for _, key := range slices.Sorted(maps.Keys(e.Annotations)) {
			old, wanted := annotations[key], e.Annotations[key]
			if old != "" && old != wanted {
				lines = append(lines, fmt.Sprintf("- %s: %q", key, old))
			}
			if wanted != "" && old != wanted {
				lines = append(lines, fmt.Sprintf("+ %s: %q", key, wanted))
			}
		}
		return lines
	case edit.OpRemoveField:
		return []string{"- " + e.Field + ": …"}
	case edit.OpCopy:
		return []string{"+ a copy with name: " + e.Object.Name + e.Value}
	case edit.OpRewire:
		return []string{"- name: " + e.Target.Name, "+ name: " + e.Target.Name + e.Value}
	case edit.OpSyncOption:
		return []string{"+ syncOptions: [" + e.Value + "]"}
	case edit.OpIgnore:
		return []string{"+ ignoreDifferences: " + e.Field}
	default:
		return nil
	}
}
