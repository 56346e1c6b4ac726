package helm

import (
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestFlags(t *testing.T) {
	yes, no := true, false
	for _, test := range []struct {
		column string
		op     trace.Op
		own    spec.HelmOptions
		want   string
	}{
		{"helm@3.22.1", trace.Install, spec.HelmOptions{}, ""},
		{"helm@3.22.1", trace.Install, spec.HelmOptions{Wait: &yes, NoHooks: true}, "--wait --no-hooks"},
		{"helm@3.22.1+wait+atomic", trace.Upgrade, spec.HelmOptions{}, "--wait --atomic"},
		{"helm@4.3.3+atomic", trace.Install, spec.HelmOptions{}, "--rollback-on-failure"},
		{"helm@4.3.3+wait+atomic", trace.Rollback, spec.HelmOptions{}, "--wait"},
		{"helm@4.3.3+wait+atomic", trace.Uninstall, spec.HelmOptions{}, "--wait"},
		{"helm@4.3.3+wait+atomic", trace.Test, spec.HelmOptions{Logs: true}, "--logs"},
		{"helm@3.22.1+wait+atomic", trace.Upgrade, spec.HelmOptions{Wait: &no, Atomic: &no}, ""},
	} {
		column := trace.ParseColumn(test.column)
		flags := command{version: column.Version, settings: column.Settings}.flags(engine.Request{Op: test.op, Options: spec.Options{Helm: test.own}})
		if got := strings.Join(flags, " "); got != test.want {
			t.Errorf("%s %s: got %q, want %q", test.column, test.op, got, test.want)
		}
	}
}
