package generate

import (
	"fmt"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestAnUpgradeIsHeldAgainstAFreshInstall(t *testing.T) {
	created, deleted := trace.Life{trace.Created}, trace.Life{trace.Deleted}
	step := func(life trace.Life) expected.Facts {
		return expected.Facts{Outcome: trace.Succeeded, Lives: map[trace.ID]trace.Life{"Secret/x": life}}
	}
	written := step(nil)
	written.Changes = map[trace.ID]expected.Words{"Secret/x": {"data.edited"}}
	for _, c := range []struct {
		traits                  Traits
		install, upgrade, fresh expected.Facts
		want                    string
	}{
		{Traits{{Change, dropped}}, step(created), step(deleted), step(nil), "[]"},
		{Traits{{Change, dropped}}, step(created), step(nil), step(nil), "[{Secret/x left}]"},
		{Traits{{Change, dropped}, {Keep, "keep"}}, step(created), step(nil), step(nil), "[]"},
		{Traits{{Change, added}}, step(nil), step(nil), step(created), "[{Secret/x missing}]"},
		{Traits{{Change, edited}}, step(created), step(nil), step(created), "[]"},
		{Traits{{Change, edited}, {Field, immutable}}, step(created), step(nil), step(created), "[{Secret/x stale}]"},
		{Traits{{Change, edited}, {Field, immutable}}, step(created), written, step(created), "[]"},
		{Traits{{Change, edited}, {Field, immutable}}, step(created), expected.Facts{Outcome: trace.Failed}, step(created), "[]"},
	} {
		upgraded := Case{Objects: []Object{{secret, "x", c.traits}}, Steps: []Step{{Op: trace.Install}, {Op: trace.Upgrade}}}
		if got := fmt.Sprint(upgraded.Gaps(c.install, c.upgrade, c.fresh)); got != c.want {
			t.Errorf("%s: got %s, want %s", upgraded, got, c.want)
		}
	}
}
