// Package signature describes a divergence with no names in it, so that two charts that show one mechanism can be told to be alike.
// It reads rendered scenarios and their recordings, and so treats a written scenario and a generated one the same.
package signature

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Features is a sorted set of words. What the plainest hook or step has, such as being a ConfigMap or running first, is none.
type Features []string

// Shape is what a scenario's steps and each of its objects are like.
type Shape struct {
	Steps   Features   `json:"steps,omitempty"`
	Objects []Features `json:"objects,omitempty"`
}

// The features that the code below asks for.
const (
	subject = "subject"
	plain   = "plain"
	used    = "used"
	uses    = "uses"
)

// add keeps the feature if the condition holds.
func (f *Features) add(condition bool, feature string) {
	if at, found := slices.BinarySearch(*f, feature); condition && !found {
		*f = slices.Insert(*f, at, feature)
	}
}

func (f Features) contains(part Features) bool {
	return !slices.ContainsFunc(part, func(feature string) bool { return !slices.Contains(f, feature) })
}

// Contains reports whether the shape has all that the part has, with an object of its own for each of the part's.
func (s Shape) Contains(part Shape) bool {
	return s.Steps.contains(part.Steps) && assign(part.Objects, s.Objects)
}

// Needs leaves out that an object is plain wherever something else sets it apart. Shrinking makes an object plain if it need not be a hook.
func (s Shape) Needs() Shape {
	needs := Shape{Steps: s.Steps}
	for _, features := range s.Objects {
		if !(Features{plain, subject, used, uses}).contains(features) {
			features = slices.DeleteFunc(slices.Clone(features), func(feature string) bool { return feature == plain })
		}
		needs.Objects = append(needs.Objects, features)
	}
	return needs
}

// Size counts its features.
func (s Shape) Size() int { return len(s.Steps) + len(slices.Concat(s.Objects...)) }

func assign(wanted, free []Features) bool {
	if len(wanted) == 0 {
		return true
	}
	for i, candidate := range free {
		if candidate.contains(wanted[0]) && assign(wanted[1:], slices.Concat(free[:i], free[i+1:])) {
			return true
		}
	}
	return false
}

// shapeOf describes the scenario up to and including one of its steps. subjects are the objects that a divergence is about.
func shapeOf(s *scenario.Scenario, through int, subjects []trace.ID) Shape {
	steps := s.Steps[:through+1]
	shape := Shape{Steps: stepFeatures(steps)}
	shape.Steps.add(s.Spec.Installer == spec.NamespaceAdmin, "namespace-admin")
	shape.Steps.add(s.Spec.Setup != "", "setup")
	shape.Steps.add(s.Spec.JustStarted, "just-started")
	histories := historiesOf(steps, s.Namer())
	isUsed := map[trace.ID]bool{}
	for _, d := range s.Documents {
		for _, ref := range d.Uses {
			isUsed[s.Namer().ID(ref, "")] = true
		}
	}
	for _, id := range slices.Sorted(maps.Keys(histories)) {
		h := histories[id]
		features := h.features()
		features.add(slices.ContainsFunc(subjects, h.isCalled), subject)
		features.add(isUsed[id], used)
		features.add(slices.ContainsFunc(h.first().Uses, func(ref trace.Ref) bool { return histories[s.Namer().ID(ref, "")] != nil }), uses)
		// Nearly every chart has such a bystander.
		if !slices.Equal(features, Features{plain}) {
			shape.Objects = append(shape.Objects, features)
		}
	}
	return shape
}

func stepFeatures(steps []scenario.Step) (f Features) {
	for i, step := range steps {
		f.add(i > 0, string(step.Op))
		f.add(step.Op != trace.Install && slices.ContainsFunc(steps[:i], func(earlier scenario.Step) bool { return earlier.Op == step.Op }), "again")
		f.add(spec.Chosen(step.Helm.Wait, false) || spec.Chosen(step.Helm.Atomic, false), "wait")
		f.add(!spec.Chosen(step.Helm.Wait, true), "no-wait")
		f.add(spec.Chosen(step.Helm.Atomic, false), "atomic")
		f.add(step.Helm.NoHooks, "no-hooks")
		f.add(step.Helm.Logs, "logs")
		for _, flag := range step.Helm.Flags {
			f.add(true, strings.ReplaceAll(strings.TrimPrefix(flag, "--"), "=", "-"))
		}
		f.add(step.ArgoCD.Spec+step.Flux.Spec != "", "own-fields")
		f.add(step.ArgoCD.Sync != "" && step.ArgoCD.Sync != spec.SyncManual, step.ArgoCD.Sync)
		f.add(spec.Chosen(step.ArgoCD.ServerSideApply, false), "server-side")
		f.add(!step.ArgoCD.Prunes(), "no-prune")
		f.add(step.ArgoCD.Retry > 0, "retry")
		f.add(len(step.ArgoCD.Resources) > 0, "selective")
		f.add(step.Flux.CorrectDrift, "drift")
		f.add(len(step.Flux.Patches) > 0, "patches")
		f.add(len(step.DeleteFirst) > 0, "deleted-by-hand")
		f.add(step.InterruptWhen != "", "interrupted")
		f.add(len(step.UnknownEvents) > 0, "unknown-event")
	}
	return f
}

// ordinaryKinds are those for which one can stand in for another.
var ordinaryKinds = []string{"ConfigMap", "Secret", "ServiceAccount", "Role", "RoleBinding", "Service"}

var (
	failingCommand = regexp.MustCompile(`\["false"\]|exit [1-9]`)
	templateWords  = map[string]*regexp.Regexp{
		"lookup":        regexp.MustCompile(`\blookup\b`),
		"random":        regexp.MustCompile(`\brand[A-Z]|\bnow\b`),
		"release-state": regexp.MustCompile(`IsInstall|IsUpgrade|Release\.Revision`),
		"in-list":       regexp.MustCompile(`(?m)^kind: List`),
		"immutable":     regexp.MustCompile(`immutable: true`),
		"held-back":     regexp.MustCompile(`(suspend|paused): true|type: OnDelete`),
		"no-replicas":   regexp.MustCompile(`replicas: 0`),
		"completions":   regexp.MustCompile(`completions:`),
		"restarts":      regexp.MustCompile(`restartPolicy: OnFailure`),
	}
)

func (f *Features) addDocument(d chart.Document) {
	switch {
	case trace.RunsOnce(d.Kind):
		f.add(true, "runs")
		f.add(failingCommand.MatchString(d.Text), "fails")
		f.add(strings.Contains(d.Text, "sleep"), "slow")
		f.add(strings.Contains(d.Text, "ttlSecondsAfterFinished"), "ttl")
	case d.IsCustom():
		f.add(true, "custom")
	default:
		f.add(!slices.Contains(ordinaryKinds, d.Kind), strings.ToLower(d.Kind))
	}
	f.add(d.Hook() == "", plain)
	f.add(d.IsKept(), "keep")
	f.add(d.GenerateName != "", "generate-name")
	f.add(len(d.Content.GetFinalizers()) > 0, "finalizer")
	f.add(strings.HasPrefix(d.Template, "crds/"), "crds-folder")
	f.add(len(d.Unquoted) > 0, "unquoted")
	for feature, pattern := range templateWords {
		f.add(pattern.MatchString(d.Source), feature)
	}
	f.addHelmAnnotations(d.Object)
	f.addArgoAnnotations(d.Object)
}

func (f *Features) addHelmAnnotations(o trace.Object) {
	for _, event := range o.Tokens(trace.HelmHook) {
		f.add(event != strings.ToLower(event), "miscased-event")
		when, what, _ := strings.Cut(strings.ToLower(event), "-")
		f.add(when == "test", "on-test")
		f.add(when != "test", "on-"+what)
		f.add(when == "post", "post")
	}
	f.add(o.IsHelmHook(), "hook")
	weight, weighted := o.Annotations[trace.HelmWeight]
	_, err := strconv.Atoi(weight)
	f.add(weighted, "weight")
	f.add(weighted && err != nil, "odd-weight")
	for _, policy := range o.Tokens(trace.HelmPolicy) {
		lower := strings.ToLower(policy)
		f.add(policy != lower, "miscased-policy")
		f.add(!slices.Contains(trace.DeletePolicies, lower), "unknown-policy")
		f.add(lower == trace.HookSucceeded || lower == trace.HookFailed, lower)
		f.add(!o.Has(trace.HelmPolicy, trace.BeforeHookCreation), "not-replaced")
	}
}

func (f *Features) addArgoAnnotations(o trace.Object) {
	for _, annotation := range []string{trace.ArgoHook, trace.ArgoPolicy, trace.ArgoSyncOption} {
		for _, token := range o.Tokens(annotation) {
			// To Helm the three phases of a sync are all the same.
			if slices.Contains([]string{"PreSync", "Sync", "PostSync"}, token) {
				token = "hook"
			}
			f.add(true, "argocd-"+strings.ToLower(strings.ReplaceAll(token, "=", "-")))
		}
	}
	f.add(o.Annotations[trace.ArgoWave] != "", "wave")
}
