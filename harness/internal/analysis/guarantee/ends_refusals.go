package guarantee

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// refused goes by the server's status reason and fields.
func refused(step *facts.Step, e trace.Event) Violation {
	object, why := step.Object(e.Ref), e.Refusal
	name := strings.TrimSuffix(e.Kind+"/"+cmp.Or(e.Name, e.GenerateName), "/")
	v := Violation{Breach: Refused, Object: e.Ref, Event: &e}
	v.Message = fmt.Sprintf("the API server refuses %s: %s.", name, strings.TrimSuffix(phrase.Shorten(phrase.Line(e.Message), 400), "."))
	namespace := trace.Ref{Kind: "Namespace", Name: e.Namespace}
	isOwnDoing := !step.RunsHelm() && step.Did(e.Ref, trace.Created)
	isThere := (why.Reason == trace.ReasonAlreadyExists && !isOwnDoing) || why.IsImmutable()
	switch {
	case why.NoNamespace && step.Chart.Has(namespace):
		v.Breach = NoNamespace
		v.Message = fmt.Sprintf("%s is in %s, which the %s creates only later.", e.Ref, namespace, step.Label())
	case strings.HasSuffix(e.Kind, "RoleBinding") && why.Reason == trace.ReasonNotFound && len(object.Uses) > 0:
		v.Breach, v.Related = BindingFirst, object.Uses[:1]
		v.Message = fmt.Sprintf("%s is created before %s, and the API server refuses that to this installer.", e.Ref, object.Uses[0])
	case isThere && step.TakesForHook(object) && !clearsItsWay(object) && (step.RunsHelm() || !strings.Contains(e.Kind, "Role")):
		v.Breach = HookInTheWay
		v.Message = stillThere(e.Ref)
	case why.IsImmutable():
		v.Breach, v.Fields = Immutable, refusedChanges(object, why)
		v.Message = fmt.Sprintf("the %s changes %s of %s, and the API server refuses that: it cannot be changed.", step.Label(), phrase.List(v.Fields), e.Ref)
	case !step.RunsHelm() && slices.Contains(why.Fields, trace.RefusedField{Path: "metadata.annotations", Reason: trace.FieldTooLong}):
		v.Breach = TooLarge
		v.Message = fmt.Sprintf("%s is too large for the default way to apply, which copies the whole object into an annotation of at most 256 KiB.", e.Ref)
	}
	return v
}

func stillThere(hook trace.Ref) string {
	return fmt.Sprintf("the hook %s is still there from before, and its delete policy lacks %s.", hook, trace.BeforeHookCreation)
}

// clearsItsWay is true for a hook whose own annotation has it deleted before it is made again.
func clearsItsWay(hook trace.Object) bool {
	return hook.Has(trace.HelmPolicy, trace.BeforeHookCreation) && hook.Annotations[trace.ArgoPolicy] == ""
}

// changeable lists what may change below the spec of a StatefulSet, whose refusal names no field more exactly than that.
var changeable = regexp.MustCompile(`^spec\.(template|replicas|ordinals|updateStrategy|persistentVolumeClaimRetentionPolicy|minReadySeconds|revisionHistoryLimit)\b`)

// mostFields is how many a message names.
const mostFields = 4

// refusedChanges narrows the server's fields down to those in which the renderings differ.
func refusedChanges(object trace.Object, why *trace.Refusal) []string {
	var exact, refused []string
	changes := slices.Concat(object.Changes, slices.Sorted(maps.Keys(object.Varying)))
	for _, field := range why.Fields {
		if !field.Immutable {
			continue
		}
		refused = append(refused, cmp.Or(field.Path, "a field"))
		for _, changed := range changes {
			isAllowed := object.Kind == "StatefulSet" && changeable.MatchString(changed)
			if strings.HasPrefix(changed, field.Path) && !isAllowed && !slices.Contains(exact, changed) {
				exact = append(exact, changed)
			}
		}
	}
	if len(exact) == 0 {
		return slices.Compact(refused)
	}
	return exact[:min(len(exact), mostFields)]
}
