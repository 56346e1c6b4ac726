package finding

import (
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestMerge(t *testing.T) {
	twoErrors := steps{
		helm:   {ok(trace.Install, "created "+claim), ok(trace.Upgrade, "deleted "+claim, "created "+claim)},
		argocd: {blockedBy(did(trace.Install, trace.Stuck, "created "+claim), claim, trace.CauseNoConsumer, "")},
	}
	crash := []trace.Step{did(trace.Install, trace.Failed, "created Job/x", "failed Job/x")}
	refused := func(message string) []trace.Step {
		return []trace.Step{with(did(trace.Install, trace.Failed), func(s *trace.Step) { s.Message = message })}
	}
	badWeight := []results.Finding{{Rule: rulebook.BadWeight, Severity: results.Error, Ref: ref("Job/x")}}
	tie := results.Request{Lint: []results.Finding{{Rule: rulebook.WeightTie, Severity: results.Error, Ref: ref("Job/x"), Page: phrase.KindPage("tie-order")}}}
	jobFirst := []trace.Object{object("Job/x", "pre-install", "Secret/y"), object("Secret/y", "pre-install")}
	checkExamples(t, []example{
		{name: "one cause under two tools", steps: steps{helm: crash, argocd: crash}, want: []string{"error step-fails Job/x"}},
		{name: "a second error on one object", steps: twoErrors, want: []string{"error state-recreated " + claim, "error unbound-claim " + claim}},
		{name: "an accepted finding hides no other cause", steps: twoErrors,
			check: results.Request{Accepted: []results.Acceptance{{Rule: "unbound-claim", Reason: "ours bind at once"}}},
			want:  []string{"error state-recreated " + claim, "error unbound-claim " + claim + " accepted"}},
		{name: "a failure that follows from a missing right",
			objects: []trace.Object{object("Job/x", "pre-install", "ServiceAccount/x"), object("Role/x", "pre-install"), binding("RoleBinding/x", "pre-install", "Role/x", "ServiceAccount/x")},
			steps:   steps{helm: crash}, want: []string{"error permission-missing RoleBinding/x"}},
		{name: "two tools name two objects of a chart that neither can start on", objects: []trace.Object{object("Widget/a", ""), object("Widget/b", "")},
			steps: steps{helm: refused(`no matches for kind Widget "a"`), argocd: refused("could not find Widget/b")}, want: []string{"error step-fails Widget/a", "error step-fails Widget/b"}},
		{name: "one tool cannot render, and another fails later", want: []string{"error step-fails Chart/app", "error step-fails Chart/app"},
			steps: steps{argocd: refused("execution error at (app/templates/a.yaml:1:2)"), flux: refused("already registered id")}},
		{name: "an info hides no warning", objects: []trace.Object{object("Job/x", "pre-upgrade")},
			check: results.Request{Lint: []results.Finding{{Rule: rulebook.BadWeight, Severity: results.Warning, Ref: ref("Job/x")}}},
			steps: steps{helm: {ok(trace.Upgrade, "created Job/x")}, argocd + "+auto": {ok(trace.Upgrade)}}, want: []string{"warning bad-weight Job/x", "info one-engine-only Job/x"}},
		{name: "a misread annotation explains the failure", steps: steps{helm: crash}, check: results.Request{Lint: badWeight},
			want: []string{"error " + rulebook.BadWeight + " Job/x"}},
		{name: "a tie that no step shows", check: tie, objects: jobFirst, steps: steps{argocd: {ok(trace.Install, "created Secret/y", "created Job/x")}},
			want: []string{"warning weight-tie Job/x"}},
		{name: "a tie beside another cause", check: tie, steps: steps{helm: crash}, want: []string{"error step-fails Job/x", "warning weight-tie Job/x"}},
		{name: "a tie that a step shows", check: tie, objects: jobFirst,
			steps: steps{helm: {blockedBy(did(trace.Install, trace.Stuck, "created Job/x"), "Job/x", trace.CauseMissing, "Secret/y")}},
			want:  []string{"error used-before-created Secret/y"}},
		{name: "an accepted annotation does not", steps: steps{helm: crash},
			check: results.Request{Lint: badWeight, Accepted: []results.Acceptance{{Rule: rulebook.BadWeight, Reason: "known"}}},
			want:  []string{"error step-fails Job/x", "error " + rulebook.BadWeight + " Job/x accepted"}},
	})
}
