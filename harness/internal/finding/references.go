package finding

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// deletedBy reports whether an engine deleted the object in this step or an earlier one.
func (s *subject) deletedBy(in step, ref trace.Ref) bool {
	return slices.ContainsFunc(s.steps[:in.index+1], func(earlier step) bool {
		return slices.ContainsFunc(earlier.byObject[ref], func(e trace.Event) bool { return e.Action == trace.Deleted && e.ByEngine() })
	})
}

func (a *analysis) explainMissing(s *subject, in step, b trace.Blocker) report {
	user, needed := a.object(s, b.Ref), a.object(s, *b.Needs)
	_, declared := a.rendered[needed.Ref]
	switch {
	case b.Key != "" || in.existsAfter(needed.Ref) || (!declared && !s.deletedBy(in, needed.Ref)):
		return report{rule: MissingDependency, severity: results.Error, ref: needed.Ref, also: []trace.Ref{user.Ref},
			message: fmt.Sprintf("%s cannot start: %s.%s", user.Ref, b.Message, in.ending()),
			fix:     "Add it to the chart, or correct the name. If the cluster is meant to have it already, pass it with --setup."}
	case s.deletedBy(in, needed.Ref) && len(user.SharedEvents(needed)) == 0:
		return deletedBeforeUse(in, user, needed)
	}
	r := report{rule: UsedBeforeCreated, severity: results.Error, ref: needed.Ref, also: []trace.Ref{user.Ref},
		message: fmt.Sprintf("%s needs %s, which does not exist yet.%s", user.Ref, needed.Ref, in.ending()), kind: "tie-order", fix: joinEvents(user, needed)}
	switch {
	case !user.IsHelmHook():
		r.kind = "health-gate"
		r.fix = fmt.Sprintf("Make %s a plain object: remove its helm.sh/hook annotations.", needed.Ref)
	case in.Op == trace.Install && !firesOn(user, trace.Install):
		r.kind = "every-sync"
		r.message = fmt.Sprintf("the upgrade hook %s also runs at the first sync, before %s exists.%s", user.Ref, needed.Ref, in.ending())
		r.fix = fmt.Sprintf("Give %s a %s of its own: a hook with the same events and a lower weight. Or make it a post-upgrade hook.", user.Ref, needed.Kind)
	case !needed.IsHelmHook():
		r.fix = fmt.Sprintf("Give %s a %s of its own: a hook with the same events and a lower weight. Or make it a post hook.", user.Ref, needed.Kind)
	}
	return r
}

func firesOn(hook trace.Object, op trace.Op) bool {
	word := strings.Replace(string(op), "uninstall", "delete", 1)
	return hook.Has(trace.HelmHook, "pre-"+word) || hook.Has(trace.HelmHook, "post-"+word)
}

// joinEvents is the advice that puts a hook before its user, in each of the user's events.
func joinEvents(user, needed trace.Object) string {
	weight := fmt.Sprintf("%s: \"%d\"", trace.HelmWeight, user.Weight()-1)
	lacking := slices.DeleteFunc(user.Tokens(trace.HelmHook), func(event string) bool { return needed.Has(trace.HelmHook, event) })
	if len(lacking) == 0 {
		return fmt.Sprintf("Give %s a lower weight than %s: %s.", needed.Ref, user.Ref, weight)
	}
	return fmt.Sprintf("Add %s to the %s of %s, and give it a lower weight than %s: %s.", strings.Join(lacking, ","), trace.HelmHook, needed.Ref, user.Ref, weight)
}

func deletedBeforeUse(in step, user, needed trace.Object) report {
	r := report{rule: DeletedBeforeUse, severity: results.Error, ref: needed.Ref, also: []trace.Ref{user.Ref}, kind: "cleanup-scope",
		message: fmt.Sprintf("%s is deleted, and then %s needs it.%s", needed.Ref, user.Ref, in.ending()), fix: joinEvents(user, needed)}
	switch {
	case !needed.IsHelmHook() && user.IsHelmHook():
		r.kind, r.fix = "delete-hooks", fmt.Sprintf("Give %s a %s of its own: a hook with the same events and a lower weight.", user.Ref, needed.Kind)
	case !needed.IsHelmHook():
		r.kind, r.fix = "object-identity", fmt.Sprintf("Keep %s in the chart for as long as %s uses it.", needed.Ref, user.Ref)
	case !user.IsHelmHook():
		r.fix = fmt.Sprintf("Make %s a plain object: remove its helm.sh/hook annotations.", needed.Ref)
	}
	return r
}

// deletedInUse finds workloads that started in time, and whose next Pod will not.
func (a *analysis) deletedInUse(s *subject, in step) (reports []report) {
	if in.Outcome != trace.Succeeded || in.Op == trace.Uninstall {
		return nil
	}
	for _, e := range in.requests {
		if e.Action != trace.Deleted || !e.ByEngine() || in.existsAfter(e.Ref) {
			continue
		}
		for _, declared := range a.users[e.Ref] {
			if user := a.object(s, declared.Ref); !trace.RunsOnce(user.Kind) && in.existsAfter(user.Ref) && slices.Contains(user.Uses, e.Ref) {
				r := deletedBeforeUse(in, user, a.object(s, e.Ref))
				r.message = fmt.Sprintf("%s is deleted while %s uses it, so no new Pod of that can start.", e.Ref, user.Ref)
				reports = append(reports, r)
			}
		}
	}
	return reports
}

// permissions looks at each hook Job as it ends. Its Pod may only have been assumed to succeed, so a right
// that the chart meant it to have, and that was not there, is a fault whatever its outcome.
func (a *analysis) permissions(s *subject, in step) (reports []report) {
	present := maps.Clone(in.Before)
	exists := func(ref trace.Ref) bool {
		_, declared := a.rendered[ref]
		return !declared || len(present[in.Namer.ID(ref, "")]) > 0
	}
	for _, e := range in.Events {
		present.Apply(in.Namer.Event(e), e)
		if (e.Action != trace.Completed && e.Action != trace.Crashed) || e.Hook == "" {
			continue
		}
		job := a.object(s, e.Ref)
		var lacking []trace.Object
		granted := false
		for _, binding := range a.grantsTo(job) {
			if !exists(binding.Ref) {
				lacking = append(lacking, binding)
			} else if !exists(binding.Uses[0]) {
				lacking = append(lacking, a.rendered[binding.Uses[0]])
			} else {
				granted = true
			}
		}
		for _, missing := range lacking {
			r := report{rule: PermissionMissing, severity: results.Error, ref: missing.Ref, also: []trace.Ref{job.Ref}, kind: "tie-order", fix: joinEvents(job, missing),
				message: fmt.Sprintf("%s runs without %s, so its account lacks that right.%s", job.Ref, missing.Ref, in.ending())}
			// A binding of another event may be meant for another user of the account.
			if meant := len(job.SharedEvents(missing)) > 0 && (!s.runsHelm() || in.did(missing.Ref, trace.Created) || e.Action == trace.Crashed); !meant {
				if r.severity, r.kind = results.Warning, "cleanup-scope"; granted {
					continue
				}
			}
			if !missing.IsHelmHook() {
				r.fix = fmt.Sprintf("If %s needs the right, give it a role and binding of its own: hooks with the same events and a lower weight.", job.Ref)
			}
			r.also = append(r.also, missing.Uses...)
			reports = append(reports, r)
		}
	}
	return reports
}

// grantsTo returns the chart's bindings for the workload's account.
func (a *analysis) grantsTo(workload trace.Object) []trace.Object {
	account := trace.Ref{Kind: "ServiceAccount", Namespace: workload.Namespace, Name: "default"}
	if len(workload.Uses) > 0 && workload.Uses[0].Kind == account.Kind {
		account = workload.Uses[0]
	}
	return a.bindings[account]
}

func bindingFirst(binding trace.Object, severity results.Severity, consequence string) report {
	role := binding.Uses[0]
	return report{rule: OrderByPrivilege, severity: severity, ref: binding.Ref, also: []trace.Ref{role}, kind: "tie-order",
		message: fmt.Sprintf("%s is created before %s, %s", binding.Ref, role, consequence),
		fix:     fmt.Sprintf("Make %s a hook of the same events with a lower weight than the binding: %s: \"%d\".", role, trace.HelmWeight, binding.Weight()-1)}
}

func (a *analysis) privilege(s *subject, in step) (reports []report) {
	present := maps.Clone(in.Before)
	for _, e := range in.Events {
		present.Apply(in.Namer.Event(e), e)
		if e.Action != trace.Created || !strings.HasSuffix(e.Kind, "RoleBinding") {
			continue
		}
		if binding := a.object(s, e.Ref); len(binding.Uses) > 0 && len(present[in.Namer.ID(binding.Uses[0], "")]) == 0 && in.did(binding.Uses[0], trace.Created) {
			reports = append(reports, bindingFirst(binding, results.Warning, "which works only for an installer who may bind any role. For a namespace's admin it fails."))
		}
	}
	return reports
}

// orderByName finds Jobs that Helm started after what they need only because their names sort later.
func (a *analysis) orderByName(s *subject, in step) (reports []report) {
	if !s.runsHelm() || in.Outcome != trace.Succeeded {
		return nil
	}
	for _, e := range in.requests {
		if e.Action != trace.Created || !trace.RunsOnce(e.Kind) || e.Hook == "" {
			continue
		}
		job := a.object(s, e.Ref)
		needs := slices.Clone(job.Uses)
		for _, binding := range a.grantsTo(job) {
			needs = append(needs, binding.Ref, binding.Uses[0])
		}
		for _, ref := range needs {
			if needed := a.object(s, ref); in.did(ref, trace.Created) && len(job.SharedEvents(needed)) > 0 && needed.Weight() == job.Weight() && ref.Name < job.Name {
				reports = append(reports, report{rule: OrderByName, severity: results.Warning, ref: job.Ref, also: []trace.Ref{ref}, kind: "tie-order",
					message: fmt.Sprintf("%s comes after %s only because its name sorts later: they have the same weight. A new name can break the %s.", job.Ref, ref, in.Label()),
					fix:     fmt.Sprintf("Give %s a higher weight than what it needs: %s: \"%d\".", job.Ref, trace.HelmWeight, job.Weight()+1)})
				break
			}
		}
	}
	return reports
}
