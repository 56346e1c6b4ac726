package catalogue

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
	"github.com/hookdiff/hookdiff/harness/internal/model/claim"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var at = textfile.At

// namesEngine leaves out a path: a file may not make us run a program of its choice.
var namesEngine = regexp.MustCompile(`^[a-z]+(@\d+(\.\d+\.\d+)?)?$`)

func validate(s spec.Spec, file *textfile.File) error {
	switch {
	case strings.TrimSpace(s.Claim) == "":
		return file.Errorf(at("claim"), "`claim` is missing: say in one sentence what the scenario shows")
	case len(s.Steps) == 0:
		return file.Errorf(at("steps"), "`steps` is missing: give at least `- op: install`")
	case !slices.Contains([]string{"", spec.ClusterAdmin, spec.NamespaceAdmin}, s.Installer):
		return file.Errorf(at("installer"), "unknown installer %q: write %s or %s", s.Installer, spec.ClusterAdmin, spec.NamespaceAdmin)
	case s.Setup != "" && !fs.ValidPath(path.Clean(s.Setup)):
		return file.Errorf(at("setup"), "%s is outside the scenario's folder", s.Setup)
	}
	labels := map[string]bool{}
	for i, step := range s.Steps {
		if err := validateStep(step, file, i); err != nil {
			return err
		}
		if labels[step.Label()] {
			return file.Errorf(at("steps", i), "a step before this one is called %q too: give it a `name`", step.Label())
		}
		labels[step.Label()] = true
		if problem := spec.MisplacedAdopt(s.Steps[:i+1]); problem != "" {
			return file.Errorf(at("steps", i, "op"), "%s", problem)
		}
	}
	if err := cmp.Or(validateReferences(s, file), validateBug(s.Bug, labels, file)); err != nil {
		return err
	}
	return eachSentence(s, file, func(where textfile.Path, _ claim.Claim) error {
		if step := where[2]; !labels[step] {
			return file.Errorf(where[:3], "no step is called %q; the steps are %s", step, strings.Join(slices.Sorted(maps.Keys(labels)), ", "))
		}
		return nil
	})
}

func validateReferences(s spec.Spec, file *textfile.File) error {
	for i, link := range s.Links {
		if !strings.HasPrefix(link, "https://") && !strings.HasPrefix(link, "http://") {
			return file.Errorf(at("links", i), "%q is not a web address", link)
		}
	}
	for selector, reason := range s.Races {
		if _, err := claim.ParseSelector(selector); err != nil {
			return file.Errorf(at("races", selector), "%s", err)
		} else if reason == "" {
			return file.Errorf(at("races", selector), "say what races")
		}
	}
	for id, verdict := range s.Documents {
		if verdict != spec.Holds && verdict != spec.Contradicted {
			return file.Errorf(at("documents", id), "the verdict is %s or %s, not %q", spec.Holds, spec.Contradicted, verdict)
		}
	}
	for i, change := range s.Changes {
		if !trace.IsTool(change.Tool) || !semver.IsValid("v"+change.Before) || semver.Compare("v"+change.Before, "v"+change.After) >= 0 {
			return file.Errorf(at("changes", i), "a change needs `engine` (one of %v), a version `before` and a later one `after`", trace.ToolNames())
		}
	}
	return nil
}

func validateBug(bug *spec.Bug, steps map[string]bool, file *textfile.File) error {
	switch {
	case bug == nil:
		return nil
	case !trace.IsTool(bug.Tool) || bug.Expected == "" || len(bug.Shows) > 1:
		return file.Errorf(at("bug"), "a bug needs `engine` (one of %v) and `expected`, and `shows` in one step at most", trace.ToolNames())
	case bug.Docs != "" && !strings.HasPrefix(bug.Docs, "https://"):
		return file.Errorf(at("bug", "docs"), "%q is not a web address", bug.Docs)
	}
	for step, sentence := range bug.Shows {
		if !steps[step] {
			return file.Errorf(at("bug", "shows", step), "no step is called %q", step)
		}
		if _, err := claim.Parse(sentence); err != nil {
			return file.Errorf(at("bug", "shows", step), "%s", err)
		}
	}
	return nil
}

func validateStep(s spec.StepSpec, file *textfile.File, i int) error {
	switch sync := s.ArgoCD.Sync; {
	case !slices.Contains(trace.Ops, s.Op):
		return file.Errorf(at("steps", i, "op"), "unknown op %q: write one of %v", s.Op, trace.Ops)
	case s.Chart != "" && !fs.ValidPath(path.Clean(s.Chart)):
		return file.Errorf(at("steps", i, "chart"), "%s is outside the scenario's folder", s.Chart)
	case !slices.Contains([]string{"", spec.SyncManual, spec.SyncAutomated, spec.SyncSelfHeal, spec.SyncPatch}, sync):
		return file.Errorf(at("steps", i, "argocd", "sync"), "unknown sync %q: write manual, automated, self-heal or patch", sync)
	case sync == spec.SyncSelfHeal && len(s.DeleteFirst) == 0:
		return file.Errorf(at("steps", i, "argocd", "sync"), "self-heal needs `deleteFirst`, or there is nothing to heal")
	case s.Attempts < 0 || s.Attempts > 5:
		return file.Errorf(at("steps", i, "attempts"), "`attempts` is from 1 to 5")
	case s.Flux.CorrectDrift && (s.Op != trace.Upgrade || len(s.DeleteFirst) == 0):
		return file.Errorf(at("steps", i, "flux"), "correctDrift needs an upgrade with `deleteFirst`, or there is nothing to correct")
	case spec.Chosen(s.Helm.Atomic, false) && !s.Op.Deploys(), s.Helm.Logs && s.Op != trace.Test, s.Op == trace.Test && (spec.Chosen(s.Helm.Wait, false) || s.Helm.NoHooks):
		return file.Errorf(at("steps", i, "helm"), "helm %s has no such flag", s.Op)
	}
	for _, flag := range s.Helm.Flags {
		if allowed := spec.HelmFlagsFor(s.Op); !slices.Contains(allowed, flag) {
			return file.Errorf(at("steps", i, "helm", "flags"), "%q is not among the flags that this step can have: %v", flag, allowed)
		}
	}
	if s.ArgoCD.Spec+s.Flux.Spec != "" && !s.Op.Deploys() {
		return file.Errorf(at("steps", i), "only an install, an upgrade or an adopt writes a `spec`, and it holds for the steps that follow")
	}
	if s.Fault != nil {
		if _, err := spec.ValidateFault(*s.Fault); err != nil {
			return file.Errorf(at("steps", i, "fault"), "%s", err)
		}
		if s.Fault.Kind == trace.Revise && !s.Op.Deploys() {
			return file.Errorf(at("steps", i, "fault"), "a new revision can only come during an install or an upgrade")
		}
	}
	if s.Engine != "" && (!namesEngine.MatchString(s.Engine) || !trace.IsTool(trace.ParseColumn(s.Engine).Tool)) {
		return file.Errorf(at("steps", i, "engine"), "`engine` is one of %v, or a line or release of one, such as helm@3", trace.ToolNames())
	}
	if s.InterruptWhen != "" {
		if _, err := claim.Parse(s.InterruptWhen); err != nil {
			return file.Errorf(at("steps", i, "interruptWhen"), "%s", err)
		}
	}
	return nil
}

func eachSentence(s spec.Spec, file *textfile.File, visit func(textfile.Path, claim.Claim) error) error {
	for _, selector := range slices.Sorted(maps.Keys(s.Expect)) {
		if _, err := claim.ParseSelector(selector); err != nil {
			return file.Errorf(at("expect", selector), "%s", err)
		}
		for _, step := range slices.Sorted(maps.Keys(s.Expect[selector])) {
			for i, sentence := range s.Expect[selector][step] {
				parsed, err := claim.Parse(sentence)
				if err != nil {
					return file.Errorf(at("expect", selector, step, i), "%s", err)
				}
				if err := visit(at("expect", selector, step, i), parsed); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// validateObjects refuses a name that no chart renders: "is never created" would hold for any typo.
func validateObjects(s *scenario.Scenario, file *textfile.File) error {
	declared := map[trace.ID]bool{}
	for _, d := range s.Documents {
		declared[s.Namer().Object(d.Object)] = true
		if strings.HasPrefix(d.Namespace, trace.ControlPrefix) {
			return file.Errorf(nil, "%s is in the namespace %s, which is hookdiff's own", d.Ref, d.Namespace)
		}
	}
	check := func(where textfile.Path, ids []trace.ID) error {
		for _, id := range ids {
			if !declared[id] {
				return file.Errorf(where, "no chart of the scenario renders %s; there are %v", id, slices.Sorted(maps.Keys(declared)))
			}
		}
		return nil
	}
	for i, step := range s.Spec.Steps {
		interrupt, _ := claim.Parse(step.InterruptWhen)
		var disturbed []trace.ID
		if step.Fault != nil {
			disturbed, _ = spec.ValidateFault(*step.Fault)
		}
		if err := check(at("steps", i), slices.Concat(step.DeleteFirst, step.ArgoCD.Resources, interrupt.Objects, disturbed)); err != nil {
			return err
		}
	}
	return eachSentence(s.Spec, file, func(where textfile.Path, c claim.Claim) error { return check(where, c.Objects) })
}
