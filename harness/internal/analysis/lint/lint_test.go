package lint_test

import (
	"slices"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/lint"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func lintScenarios(t *testing.T, names, tags []string) []results.Finding {
	t.Helper()
	scenarios, err := catalogue.Open(charttest.Renderers()).Select(t.Context(), names, tags)
	if err != nil {
		t.Fatal(err)
	}
	var findings []results.Finding
	for _, s := range scenarios {
		findings = append(findings, lint.Lint(s.Steps[0].Documents)...)
	}
	return findings
}

func TestEachRuleFiresOnTheScenarioThatItCites(t *testing.T) {
	cited := [][2]string{{rulebook.BadWeight, "unquoted-weight"}}
	for name, rule := range rulebook.OfLint {
		cited = append(cited, [2]string{name, rule.Scenario})
	}
	for _, pair := range cited {
		if found := lintScenarios(t, pair[1:], nil); !slices.ContainsFunc(found, func(f results.Finding) bool { return f.Rule == pair[0] && f.Scenario == pair[1] }) {
			t.Errorf("%s does not fire on %s: %+v", pair[0], pair[1], found)
		}
	}
}

func TestSafePatternsAreClean(t *testing.T) {
	for _, f := range lintScenarios(t, []string{"safe-*", "spaces-after-commas"}, nil) {
		if f.Severity != results.Info {
			t.Errorf("%+v", f)
		}
	}
}

func TestAHookInAListGetsNoOtherFinding(t *testing.T) {
	hook := trace.Object{Ref: trace.Ref{Kind: "Job", Name: "x"}, Annotations: map[string]string{trace.HelmHook: "no-event"}}
	found := lint.Lint([]chart.Document{{Object: hook, InPlainList: true}})
	if len(found) != 1 || found[0].Rule != rulebook.HookInList {
		t.Errorf("Helm reads no annotation there, so it drops nothing: %+v", found)
	}
}
