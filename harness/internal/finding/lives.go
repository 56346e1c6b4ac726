package finding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// lastingUser returns a plain workload that uses the object.
func (a *analysis) lastingUser(ref trace.Ref) (trace.Ref, bool) {
	for _, user := range a.users[ref] {
		if user.Hook() == "" && !trace.RunsOnce(user.Kind) {
			return user.Ref, true
		}
	}
	return trace.Ref{}, false
}

func changedIn(in step, ref trace.Ref) []string {
	var fields []string
	for _, e := range in.byObject[ref] {
		fields = append(fields, e.Changed...)
	}
	slices.Sort(fields)
	return slices.Compact(fields)
}

// state finds what was there before a step and was deleted by the engine.
func (a *analysis) state(s *subject, in step) {
	for _, e := range in.requests {
		if e.Action != trace.Deleted || !e.ByEngine() || !slices.Contains(in.Before[in.Namer.Event(e)], e.UID) {
			continue
		}
		object := a.object(s, e.Ref)
		spared := slices.ContainsFunc(a.counterparts(s, in), func(other step) bool { return other.existsAfter(e.Ref) && !other.did(e.Ref, trace.Deleted) })
		if in.did(e.Ref, trace.Created) && in.Op != trace.Uninstall {
			a.recreated(s, in, object, spared)
		} else {
			a.deleted(s, in, object, spared)
		}
	}
}

func hasUnknownPolicy(object trace.Object) bool {
	return slices.ContainsFunc(object.Tokens(trace.HelmPolicy), func(policy string) bool {
		return !slices.Contains(trace.DeletePolicies, strings.ToLower(policy))
	})
}

// recreated is told whether the other tool spared the object.
func (a *analysis) recreated(s *subject, in step, object trace.Object, spared bool) {
	r := report{rule: StateRecreated, severity: results.Error, ref: object.Ref, kind: "hook-recreation", fix: makePlain(object),
		message: fmt.Sprintf("the %s deletes %s and makes it anew", in.Label(), object.Ref)}
	if hasUnknownPolicy(object) {
		r.kind = "unknown-delete-policy"
	}
	user, lasting := a.lastingUser(object.Ref)
	changed, meantToStay := changedIn(in, object.Ref), object.IsKept() || hasUnknownPolicy(object)
	// What only hooks use is made for them each time, and nothing is lost with it.
	scratch := !lasting && len(a.users[object.Ref]) > 0 && !meantToStay
	switch {
	case object.Kind == "ServiceAccount" && lasting:
		r.message += fmt.Sprintf(". The tokens of the running Pods of %s stop working.", user)
	case object.Kind == "Secret" && len(changed) > 0 && !scratch && (spared || meantToStay || a.check.From == ""):
		r.message += ", with a new " + strings.Join(changed, ", ") + ". What was locked or encrypted with the old value is out of reach."
	case object.Kind == "Secret" && (meantToStay || (spared && !scratch)):
		r.message += ". Whatever was written into it since is lost."
	case object.Kind == "Secret" && lasting:
		r.severity, r.message = results.Warning, r.message+fmt.Sprintf(". A Pod of %s that starts meanwhile has to wait for it.", user)
	case object.Kind != "Secret" && trace.HoldsData(object.Kind):
		if r.message += ". All that it held is lost."; scratch && !spared {
			r.severity = results.Warning
		}
	case meantToStay && !trace.RunsOnce(object.Kind), object.Kind == "ServiceAccount" && spared && !scratch:
		r.severity, r.message = results.Warning, r.message+", although the chart means it to stay."
	default:
		return
	}
	a.add(s, in, r)
}

func (a *analysis) deleted(s *subject, in step, object trace.Object, spared bool) {
	r := report{rule: StateDeleted, severity: results.Error, ref: object.Ref, kind: "leftovers", message: fmt.Sprintf("the %s deletes %s", in.Label(), object.Ref)}
	switch {
	case object.IsKept():
		r.message += ", although it is marked keep."
		if r.fix = "Add " + trace.ArgoSyncOption + ": Prune=false,Delete=false beside keep."; object.Hook() != "" {
			r.fix = makePlain(object)
		}
		if !trace.HoldsData(object.Kind) {
			r.severity = results.Warning
		}
	case object.Kind == "CustomResourceDefinition" && spared && in.Op == trace.Uninstall:
		// Having CRDs among the templates is one cause, however many there are.
		var crds []trace.Ref
		for ref := range in.byObject {
			if ref.Kind == object.Kind && in.did(ref, trace.Deleted) {
				crds = append(crds, ref)
			}
		}
		slices.SortFunc(crds, func(x, y trace.Ref) int { return strings.Compare(x.Name, y.Name) })
		r.severity, r.ref, r.also = results.Warning, crds[0], crds[1:]
		r.message = fmt.Sprintf("the %s deletes %s, and every resource of their kinds. The other tool leaves them in place.", in.Label(), phrase.Count(len(crds), "CRD"))
		r.fix = "Mark the CRDs " + trace.HelmKeep + ": keep, or move them into crds/."
	case trace.HoldsData(object.Kind) && spared && in.Op == trace.Uninstall:
		r.severity, r.message = results.Warning, r.message+", which the other tool leaves in place."
		r.fix = "If it must outlive the release, make it a plain object with " + trace.HelmKeep + ": keep. If not, make it a plain object without."
	case trace.HoldsData(object.Kind) && in.Op == trace.Upgrade && a.check.From == "" && object.Hook() == "":
		r.rule, r.kind, r.message = RemovedWhileWanted, "empty-lookup", r.message+" with all that it holds, although neither the chart nor the values changed."
		r.fix = "Render it every time: do not let `lookup` or .Release.IsInstall decide whether it exists. Or mark it " + trace.HelmKeep + ": keep."
	case trace.HoldsData(object.Kind) && object.Kind != "Secret" && in.Op != trace.Uninstall && !slices.Contains(a.check.Wanted[in.Label()], in.Namer.Object(object)):
		r.severity, r.message = results.Warning, r.message+", which the new chart no longer renders, with all that it holds."
		r.fix = "Keep it in the chart, or first release a version that marks it " + trace.HelmKeep + ": keep and " + trace.ArgoSyncOption + ": Prune=false."
	default:
		return
	}
	a.add(s, in, r)
}

// wanted finds objects that the step's chart has, and that the engine removed all the same.
func (a *analysis) wanted(s *subject, in step) {
	if in.Outcome != trace.Succeeded || (in.Op != trace.Install && in.Op != trace.Upgrade) {
		return
	}
	for _, e := range in.requests {
		if e.Action == trace.Deleted && e.ByEngine() && !in.existsAfter(e.Ref) && slices.Contains(a.check.Wanted[in.Label()], in.Namer.Event(e)) {
			a.add(s, in, report{rule: RemovedWhileWanted, severity: results.Error, ref: e.Ref, kind: "object-identity",
				message: fmt.Sprintf("%s is gone after the %s, although the chart still has it.", e.Ref, in.Label()),
				fix:     "Never use one name for both a hook and a plain object, in one version or across two: give the hook a new name."})
		}
	}
}

func (a *analysis) content(s *subject, in step) {
	if in.Op != trace.Upgrade || in.Outcome != trace.Succeeded {
		return
	}
	others := a.counterparts(s, in)
	var reports []report
	for _, e := range in.requests {
		if len(e.Changed) == 0 || (e.Hook != "" && e.Kind != "ConfigMap" && e.Kind != "Secret") {
			continue
		}
		alone := slices.DeleteFunc(changedIn(in, e.Ref), func(field string) bool {
			return len(others) == 0 || slices.ContainsFunc(others, func(other step) bool { return slices.Contains(changedIn(other, e.Ref), field) })
		})
		r := report{rule: ContentChanges, severity: results.Warning, ref: e.Ref, kind: "empty-lookup",
			fix: "Take the value from the chart's values or from an existing Secret. Argo CD renders with no cluster, so `lookup` finds nothing and a random value is new each time."}
		_, lasting := a.lastingUser(e.Ref)
		switch {
		case e.Hook != "" && !lasting:
			continue
		case len(alone) > 0 && s.isArgo():
			r.message = fmt.Sprintf("%s gets a new %s with every commit. Under Helm it keeps the old.", e.Ref, strings.Join(alone, ", "))
			if e.Kind == "Secret" {
				r.severity = results.Error
			}
		case len(alone) > 0:
			r.message, r.kind = fmt.Sprintf("%s gets a new %s with every upgrade. Under Argo CD it keeps the old.", e.Ref, strings.Join(alone, ", ")), "frozen-release"
			r.fix = "Do not depend on .Release.Revision or .Release.IsUpgrade: Argo CD renders every sync as a first install."
		case e.Kind == "Secret" && a.check.From == "":
			r.message = fmt.Sprintf("%s gets a new %s in an upgrade that changes nothing.", e.Ref, strings.Join(e.Changed, ", "))
		default:
			continue
		}
		reports = append(reports, r)
	}
	// A checksum on a Pod template and a webhook's CA bundle only follow the Secret that changed.
	cause := slices.IndexFunc(reports, func(r report) bool { return r.ref.Kind == "Secret" })
	follows := func(r report) bool {
		return cause >= 0 && !slices.ContainsFunc(changedIn(in, r.ref), func(field string) bool {
			return !strings.Contains(field, "metadata.annotations.") && field != "webhooks" && !strings.HasSuffix(field, "caBundle")
		})
	}
	for _, r := range reports {
		if follows(r) {
			reports[cause].also = append(reports[cause].also, r.ref)
		}
	}
	for _, r := range reports {
		if !follows(r) {
			a.add(s, in, r)
		}
	}
}

func (a *analysis) oneEngineOnly(s *subject, in step) {
	if in.Outcome != trace.Succeeded {
		return
	}
	others := a.counterparts(s, in)
	for _, e := range in.requests {
		// A passive hook is there for a Job, and the Job's finding covers it.
		if e.Action != trace.Created || !e.ByEngine() || e.GenerateName != "" || (e.Hook != "" && !trace.RunsOnce(e.Kind) && len(a.users[e.Ref]) > 0) {
			continue
		}
		if slices.ContainsFunc(others, func(other step) bool { return a.omits(other, e) }) {
			a.add(s, in, a.explainOnly(s, in, a.object(s, e.Ref)))
		}
	}
}

func (a *analysis) omits(other step, e trace.Event) bool {
	if other.did(e.Ref, trace.Created) || (other.existedBefore(e.Ref) && !trace.RunsOnce(e.Kind)) {
		return false
	}
	// A name with a random part differs from cell to cell.
	_, declared := a.rendered[e.Ref]
	return declared || !slices.ContainsFunc(other.requests, func(twin trace.Event) bool {
		_, declared := a.rendered[twin.Ref]
		return twin.Action == trace.Created && twin.Kind == e.Kind && !declared
	})
}

func (a *analysis) explainOnly(s *subject, in step, object trace.Object) report {
	r := report{rule: OneEngineOnly, severity: results.Warning, ref: object.Ref, kind: "frozen-release",
		message: fmt.Sprintf("the %s creates %s, and under the other tool it does not.", in.Label(), object.Ref),
		fix:     "Do not let .Release.IsUpgrade, .Release.Revision, `lookup` or an Argo CD annotation decide whether it exists; use a value."}
	if object.IsHelmHook() && !trace.RunsOnce(object.Kind) && (!in.existsAfter(object.Ref) || strings.Contains(object.Kind, "Role")) {
		// It does nothing by itself.
		r.severity = results.Info
	}
	switch {
	case in.Op == trace.Uninstall && !s.isArgo():
		r.kind, r.message = "delete-hooks", fmt.Sprintf("the uninstall runs %s, and under Argo CD it never runs.", object.Ref)
		r.fix = "Make post-delete its only event, with an account of its own; Argo CD runs pre-delete hooks only from 3.3 on."
	case in.Op == trace.Rollback && !s.isArgo():
		r.kind, r.fix = "rollback-hooks", "Argo CD's rollback runs no hook. Use a plain Job whose name has the version in it."
	case s.isArgo() && object.IsHelmHook() && !firesOn(object, in.Op):
		r.kind = "every-sync"
		r.message = fmt.Sprintf("the %s hook %s also runs in the %s: Argo CD runs install and upgrade hooks on every sync.", object.Annotations[trace.HelmHook], object.Ref, in.Label())
		r.fix = "Make it safe to run at any time, and list both the install and the upgrade event, so that both tools run it alike."
	}
	return r
}

func (a *analysis) leftovers(s *subject, in step) {
	if in.Op != trace.Uninstall || in.Outcome != trace.Succeeded {
		return
	}
	for _, object := range s.cell.Objects {
		story := s.stories[object.Ref]
		made := slices.IndexFunc(story, func(p results.Proof) bool { return p.Action == trace.Created && p.ByEngine() })
		if made < 0 || !slices.Contains(in.After[in.Namer.Object(object)], story[len(story)-1].UID) {
			continue
		}
		r := report{rule: LeftBehind, severity: results.Warning, ref: object.Ref, kind: "leftovers",
			message: fmt.Sprintf("%s is still there after the uninstall.", object.Ref),
			fix:     fmt.Sprintf("Set %s: %s,%s if only hooks need it, and else make it a plain object.", trace.HelmPolicy, trace.BeforeHookCreation, trace.HookSucceeded)}
		if object.IsKept() || object.Kind == "CustomResourceDefinition" || object.Hook() == "" {
			r.severity, r.fix = results.Info, "Nothing, if that is meant."
		}
		before := len(a.findings)
		if a.add(s, in, r); len(a.findings) > before && len(a.findings[before].Proof) == 0 {
			a.findings[before].Proof = story[made : made+1]
		}
	}
}
