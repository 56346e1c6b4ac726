//go:build soak

package cli

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
)

func TestSoakEachReadersPathCanBeFollowed(t *testing.T) {
	for _, section := range strings.Split(page("docs/start.md"), "\n## ")[1:] {
		title, _, _ := strings.Cut(section, "\n")
		t.Run(title, func(t *testing.T) {
			u := newReader(t)
			for _, line := range linesOf(section, "sh") {
				// The tests are themselves run by make.
				if !strings.HasPrefix(line, "make ") {
					u.shell(line)
				}
			}
		})
	}
}

func TestSoakEachFindingOfCheckGoesWithItsFix(t *testing.T) {
	for name := range ruleCharts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			newClusterUser(t, "argocd@3", "flux@1").run(fault.ExitOK, append(checkOfRuleChart(name), "--set", "fixed=true")...)
		})
	}
}

func TestSoakEachRuleChartShowsItsFindingsOnACluster(t *testing.T) {
	runRuleCharts(t, slices.Sorted(maps.Keys(ruleCharts))...)
}
