package finding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

func (in step) broke() bool { return in.Outcome == trace.Failed || in.Outcome == trace.Stuck }

func (in step) hung() bool { return in.Outcome == trace.Stuck || in.TimedOut }

// ending is how a finding's sentence ends if the step broke.
func (in step) ending() string {
	switch {
	case in.Outcome == trace.Stuck:
		return fmt.Sprintf(" The %s never ends.", in.Label())
	case in.TimedOut && in.broke():
		return fmt.Sprintf(" The %s fails at its timeout.", in.Label())
	case in.broke():
		return fmt.Sprintf(" The %s fails.", in.Label())
	default:
		return ""
	}
}

// failure gives every broken step an error, under the most telling rule that fits.
func (a *analysis) failure(s *subject, in step) (reports []report) {
	if !in.broke() {
		return nil
	}
	if in.hung() && len(in.Blockers) > 0 {
		for _, blocker := range in.Blockers {
			if !isSideEffect(blocker, in.Blockers) {
				reports = append(reports, a.explainBlocker(s, in, blocker))
			}
		}
		return reports
	}
	for _, e := range in.requests {
		if e.Action == trace.Crashed {
			return []report{a.explainCrash(in, e)}
		}
		if e.Action == trace.Rejected && e.ByEngine() && (!in.existsAfter(e.Ref) || slices.Contains(in.Failure.Refused, e.Ref)) {
			return []report{a.explainRefusal(s, in, e)}
		}
	}
	r := a.explainMessage(s, in)
	if r.unstarted = afterRendering; in.Failure.Cause == trace.FailureRendering {
		r.unstarted = inRendering
	}
	return []report{r}
}

func (a *analysis) explainCrash(in step, e trace.Event) report {
	r := report{rule: StepFails, severity: results.Error, ref: e.Ref, kind: "failure-cleanup",
		message: fmt.Sprintf("%s fails.%s", e.Ref, in.ending()), fix: "Read its Pod's log in the cell's log file, and make the command succeed."}
	if slices.Contains(a.check.FailJobs, e.Name) {
		r.message = fmt.Sprintf("%s fails, as --fail-job asked.%s", e.Ref, in.ending())
		r.fix = "Nothing, if a failure of this Job should stop the release. The timelines show what each engine leaves behind."
	}
	return r
}

func (a *analysis) explainRefusal(s *subject, in step, e trace.Event) report {
	object := a.object(s, e.Ref)
	r := report{rule: StepFails, severity: results.Error, ref: e.Ref,
		message: fmt.Sprintf("the API server refuses %s: %s.%s", e.Ref, phrase.Shorten(e.Message, 400), in.ending()),
		fix:     "Change the object as the API server's message asks."}
	immutable := slices.ContainsFunc(e.Refusal.Fields, func(f trace.RefusedField) bool { return f.Immutable })
	tooLarge := slices.Contains(e.Refusal.Fields, trace.RefusedField{Path: "metadata.annotations", Reason: trace.FieldTooLong})
	switch {
	case strings.HasSuffix(e.Kind, "RoleBinding") && e.Refusal.Reason == trace.ReasonNotFound && len(object.Uses) > 0:
		return bindingFirst(object, results.Error, fmt.Sprintf("and the API server refuses that to this installer.%s", in.ending()))
	case object.Hook() != "" && (e.Refusal.Reason == trace.ReasonAlreadyExists || immutable):
		r.rule, r.kind = HookAlreadyExists, "create-or-apply"
		r.message = fmt.Sprintf("the hook %s is still there from before, and its delete policy lacks %s.%s", e.Ref, trace.BeforeHookCreation, in.ending())
		if r.fix = "Set " + trace.HelmPolicy + ": " + trace.BeforeHookCreation + ", with " + trace.HookSucceeded + " if it need not stay."; trace.HoldsData(e.Kind) {
			r.fix = makePlain(object)
		}
	case !s.runsHelm() && tooLarge:
		r.fix = "Annotate it " + trace.ArgoSyncOption + ": ServerSideApply=true. Argo CD's default apply copies the whole object into an annotation, and this one is too large for that."
	case e.Refusal.Reason == trace.ReasonForbidden:
		r.fix = "Install with an account that has this right, or take the object out of the chart."
	}
	return r
}

// explainMessage is for a failure that left no event: the engine gave up before it wrote.
func (a *analysis) explainMessage(s *subject, in step) report {
	r := report{rule: StepFails, severity: results.Error, ref: trace.Ref{Kind: "Chart", Name: a.chart},
		message: fmt.Sprintf("the %s fails: %s", in.Label(), phrase.Shorten(phrase.Line(in.Message), 600)), fix: "Change the chart as the engine's message asks."}
	if object := in.Failure.Object; object != nil {
		r.ref = *object
	}
	switch in.Failure.Cause {
	case trace.FailureRendering:
		r.message = fmt.Sprintf("the chart does not render for the %s: %s", in.Label(), phrase.Shorten(phrase.Line(in.Message), 600))
		r.fix = "Use only what this version of Helm has, or change the values as the message asks."
		if !s.runsHelm() {
			r.fix = "Argo CD renders with the Helm that it ships and with no cluster, so `lookup` finds nothing. Use only what that Helm has, and take from the values what the chart looks up."
		}
	case trace.FailureRetiredAPI:
		r.fix = "This Kubernetes no longer serves that apiVersion. Move the object to the current one, or check against an older --kubernetes."
	case trace.FailureUnknownKind:
		r.kind, r.fix = "crd-timing", "Put the CRD into crds/, and keep its resources out of pre hooks. If the cluster is meant to have the CRD already, pass it with --setup."
	case trace.FailureOwnership:
		r.kind, r.fix = "object-identity", "Give the object a new name when it turns from a hook into a plain object."
	}
	return r
}
