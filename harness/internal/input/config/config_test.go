package config

import (
	"fmt"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// The files in testdata are what users have stored with the release after which their folder is named.
func TestStoredSettingsOpenWhole(t *testing.T) {
	const folder = "testdata/322ab78/"
	c := must.Get(Read(folder+FileName, func([]string) error { return nil }))
	shop := c.For("shop-eu")
	got := fmt.Sprint(c.FailOn, c.Paths, c.Sources, shop.Engines, shop.Steps, shop.Probes, shop.Setup, shop.Accept, len(shop.Assume), shop.Own[0].Entries[0].Ends)
	const want = "warning[testdata/322ab78] map[https://git.example.com/team/charts.git:testdata/322ab78] [argocd@3] [install upgrade]none" +
		"[testdata/322ab78/accept.yaml] [{left-behind  The namespace goes too.}] 1failed"
	if got != want {
		t.Errorf("got %s", got)
	}
	accepted := must.Get(ReadAccepted(folder + "accept.yaml"))
	if !accepted[0].Covers(results.Finding{Rule: "state-recreated", Ref: trace.Ref{Kind: "Secret", Name: "cache-1"}}) {
		t.Errorf("got %+v", accepted)
	}
	if assumed := must.Get(catalogue.ReadAssumptions(folder + "assume.yaml")).Entries; len(assumed) != 3 || assumed[2].FinalizedBy != "Deployment/operator" {
		t.Errorf("got %+v", assumed)
	}
}
