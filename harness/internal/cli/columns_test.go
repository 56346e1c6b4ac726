package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestSettingsAndFluxAreColumns(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t, "flux@1")
	out := filepath.Join(u.dir, "out")
	printed := u.run(0, "run", "failing-pre-hook", "flux-waits-for-plain-job", "flux-remediation-runs-delete-hooks", "--cluster", "embedded", "--out", out,
		"--engine", "flux@1,helm@3+atomic,helm@3,argocd@2+auto+ssa")
	if !strings.Contains(printed, "+atomic is shown but not judged") {
		t.Errorf("no note on the columns that nothing binds:\n%s", printed)
	}
	saved := u.results("out")
	if first := saved.Matrix[0].Squares[0]; first.Column.Tool != "flux" || !strings.Contains(saved.Settings[0], "with Helm 4.") {
		t.Errorf("the baseline is %s, with %s", first.Column, saved.Settings[0])
	}
	for _, cell := range saved.Cells {
		if cell.Scenario != "failing-pre-hook" {
			continue
		}
		step, settings := cell.Steps[0], cell.Column.Settings
		retried, atomic := strings.Contains(step.Message, "retried 5 times"), strings.Contains(step.How, "--atomic")
		if step.Outcome != trace.Failed || retried != settings.Has("auto") || atomic != settings.Has("atomic") {
			t.Errorf("%s: %s by %s: %s", cell.Column, step.Outcome, step.How, step.Message)
		}
	}
}
