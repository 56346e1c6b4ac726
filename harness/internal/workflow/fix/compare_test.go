package fix

import (
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var helm, argo = trace.ParseColumn("helm@3.22.1"), trace.ParseColumn("argocd@2.14.21")

func changing(secret string, severity results.Severity, columns ...trace.Column) results.Finding {
	return results.Finding{Rule: "content-changes", Severity: severity, Ref: trace.Ref{Kind: "Secret", Name: secret}, Columns: columns}
}

func stateWith(findings ...results.Finding) *state {
	cells := []trace.Cell{{Column: argo, Steps: []trace.Step{{Outcome: trace.Succeeded}}}}
	run := judged{Check: &results.Check{Run: results.Run{Cells: cells}, Findings: findings}, found: map[identity]results.Finding{}}
	for _, f := range findings {
		run.found[identity{f.Rule, f.Ref}] = f
	}
	return &state{run: run}
}

func TestAFindingStaysUnlessOnlyAMilderOneOfOtherColumnsIsLeft(t *testing.T) {
	target := changing("db", results.Error, argo)
	for name, c := range map[string]struct {
		left  results.Finding
		stays bool
	}{
		"the same error":                 {target, true},
		"the error under another column": {changing("db", results.Error, helm), true},
		"a warning under its column":     {changing("db", results.Warning, helm, argo), true},
		"a warning of no column":         {changing("db", results.Warning), true},
		"a warning under another column": {changing("db", results.Warning, helm), false},
	} {
		got := stateWith(target).objection(stateWith(c.left).run.Check, target, candidate{})
		if (c.stays && !strings.HasPrefix(got, "the finding stays")) || (!c.stays && got != "") {
			t.Errorf("with %s left, the objection is %q", name, got)
		}
	}
}

func TestOnlyWhatWasGoneCanBeBroughtBack(t *testing.T) {
	target, earlier := changing("tls", results.Warning, argo), changing("db", results.Warning, helm)
	for want, before := range map[string]*state{"": stateWith(target, earlier), "it brings back": stateWith(target)} {
		before.removed = []identity{{earlier.Rule, earlier.Ref}}
		got := before.objection(stateWith(earlier).run.Check, target, candidate{})
		if !strings.HasPrefix(got, want) || (want == "" && got != "") {
			t.Errorf("the objection is %q, not %q", got, want)
		}
	}
}
