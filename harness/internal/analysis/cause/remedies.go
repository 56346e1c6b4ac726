package cause

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// This file has the remedies that several causes offer.

// noHook is the annotations that make a hook a plain object.
func noHook() map[string]string {
	return map[string]string{trace.HelmHook: "", trace.HelmWeight: "", trace.HelmPolicy: "", trace.ArgoHook: "", trace.ArgoPolicy: ""}
}

func asPlainObject(hook trace.Object) edit.Remedy {
	return edit.Remedy{Title: "Make " + hook.String() + " a plain object", Edits: []edit.Edit{edit.Annotate(hook.Ref, noHook())}}
}

// addToken adds to a comma-separated annotation.
func addToken(object trace.Object, annotation, token string) edit.Edit {
	return edit.Annotate(object.Ref, map[string]string{annotation: strings.Join(append(object.Tokens(annotation), token), ",")})
}

func recreateEachTime(hook trace.Object) edit.Remedy {
	policies := slices.DeleteFunc(slices.Clone(trace.DeletePolicies), func(policy string) bool {
		return policy != trace.BeforeHookCreation && !hook.Has(trace.HelmPolicy, policy)
	})
	annotations := map[string]string{trace.HelmPolicy: strings.Join(policies, ",")}
	return edit.Remedy{Title: "Add the delete policy " + trace.BeforeHookCreation, Edits: []edit.Edit{edit.Annotate(hook.Ref, annotations)}}
}

func toPostHook(hook trace.Object) edit.Edit {
	events := strings.NewReplacer("pre-install", "post-install", "pre-upgrade", "post-upgrade").Replace(hook.Annotations[trace.HelmHook])
	return edit.Annotate(hook.Ref, map[string]string{trace.HelmHook: events})
}

func withWeight(ref trace.Ref, weight int) edit.Edit {
	return edit.Annotate(ref, map[string]string{trace.HelmWeight: strconv.Itoa(weight)})
}

func withoutTTL(job trace.Ref) edit.Remedy {
	return edit.Remedy{Title: "Remove ttlSecondsAfterFinished", Edits: []edit.Edit{edit.RemoveField(job, "spec.ttlSecondsAfterFinished")}}
}

func markKeep(object trace.Object) edit.Remedy {
	return edit.Remedy{Title: "Mark it keep", Edits: []edit.Edit{addToken(object, trace.HelmKeep, "keep")}}
}

func switchOff(refs ...trace.Ref) edit.Remedy {
	remedy := edit.Remedy{Title: "Switch " + refs[0].String() + " off"}
	for _, ref := range refs {
		remedy.Edits = append(remedy.Edits, edit.Edit{Op: edit.OpSwitchOff, Object: ref})
	}
	return remedy
}

// ignoring lets Argo CD leave the fields as they are.
func ignoring(fields map[trace.Ref][]string) edit.Remedy {
	edits := []edit.Edit{{Op: edit.OpSyncOption, Value: "RespectIgnoreDifferences=true"}}
	var ignored []string
	for _, ref := range slices.SortedFunc(maps.Keys(fields), func(a, b trace.Ref) int { return cmp.Compare(a.String(), b.String()) }) {
		ignored = append(ignored, phrase.List(fields[ref])+" of "+ref.String())
		for _, field := range fields[ref] {
			edits = append(edits, edit.Edit{Op: edit.OpIgnore, Object: ref, Field: field})
		}
	}
	return edit.Remedy{Title: "Let Argo CD ignore " + strings.Join(ignored, ", and "), Edits: edits}
}

// keepGenerated offers ways to hold generated fields still, with the checksums and bundles that are made from them.
func keepGenerated(v guarantee.Violation) []edit.Remedy {
	supply := edit.Remedy{Title: "Give the value yourself"}
	keep := edit.Remedy{Title: "Keep the live " + phrase.List(v.Fields) + " with `lookup`"}
	for _, field := range v.Fields {
		supply.Edits = append(supply.Edits, edit.Edit{Op: edit.OpSupply, Object: v.Object, Field: field})
		// A longer text follows the value that it is made from.
		if v.Step.Object(v.Object).Varying[field] == trace.RandomValue {
			keep.Edits = append(keep.Edits, edit.Edit{Op: edit.OpKeepLive, Object: v.Object, Field: field})
		}
	}
	fields := map[trace.Ref][]string{}
	for _, ref := range v.Objects() {
		if regenerated := v.Step.Regenerated(ref); len(regenerated) > 0 {
			fields[ref] = regenerated
		}
	}
	object := v.Step.Object(v.Object)
	switch {
	case !v.Step.RunsHelm() && object.Hook() == "" && len(fields) > 0:
		return []edit.Remedy{supply, ignoring(fields)}
	// A certificate has to match what is made from it elsewhere, and an old one runs out.
	case v.Step.RunsHelm() && v.Object.Kind == "Secret" && len(keep.Edits) > 0 && !slices.Contains(slices.Collect(maps.Values(object.Varying)), trace.CertificateContent):
		return []edit.Remedy{supply, keep}
	default:
		return []edit.Remedy{supply}
	}
}

// omitEmpty leaves fields out where the chart gives them no value.
func omitEmpty(object trace.Ref, fields []string) edit.Remedy {
	remedy := edit.Remedy{Title: "Leave out " + phrase.List(fields)}
	for _, field := range fields {
		remedy.Edits = append(remedy.Edits, edit.Edit{Op: edit.OpOmitIfEmpty, Object: object, Field: field})
	}
	return remedy
}
