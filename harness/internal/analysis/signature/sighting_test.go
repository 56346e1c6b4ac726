package signature

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/generate"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var (
	helm = trace.Column{Tool: "helm", Version: "3.22.1"}
	argo = trace.Column{Tool: "argocd", Version: "2.14.21"}
)

func load(t *testing.T, c generate.Case) *scenario.Scenario {
	written := spec.Spec{FormatVersion: 2, Claim: c.String(), Steps: c.StepSpecs()}
	folder := fstest.MapFS{catalogue.FileName: {Data: must.Get(textfile.Encode("", written))}}
	for name, text := range c.Files() {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return must.Get(catalogue.Load(t.Context(), folder, ".", "case", charttest.Renderers()))
}

func TestEachToolIsHeldToItsPromises(t *testing.T) {
	s := load(t, generate.Case{
		Objects: []generate.Object{
			{Kind: "Job", Name: "init", Traits: generate.Traits{{Key: generate.Event, Value: "pre-install"}, {Key: generate.Command, Value: "fails"}}},
			{Kind: "Secret", Name: "token", Traits: generate.Traits{{Key: generate.Keep, Value: "keep"}}},
		},
		Steps: []generate.Step{{Op: trace.Install}, {Op: trace.Uninstall}},
	})
	var got []string
	for _, seen := range Sightings(s, []expected.Recording{{Column: argo, Steps: []expected.Facts{
		{Step: "install", Outcome: trace.Succeeded, Lives: map[trace.ID]trace.Life{"Job/init": {trace.Created, trace.Crashed}}},
		{Step: "uninstall", Outcome: trace.Stuck, Lives: map[trace.ID]trace.Life{"Secret/token": {trace.Deleted}}},
	}}}) {
		got = append(got, seen.Symptom)
	}
	const want = "deploy: a failed hook is ignored under argocd; uninstall: a kept object is deleted under argocd; uninstall: it never ends under argocd"
	if strings.Join(got, "; ") != want {
		t.Errorf("got %q", got)
	}
}

func TestHelmPromisesNothingInsideAList(t *testing.T) {
	s := load(t, generate.Case{
		Objects: []generate.Object{
			{Kind: "Job", Name: "init", Traits: generate.Traits{{Key: generate.Event, Value: "pre-install"}, {Key: generate.InList}}},
		},
		Steps: []generate.Step{{Op: trace.Install}},
	})
	ignored := []expected.Facts{{Step: "install", Outcome: trace.Succeeded, Lives: map[trace.ID]trace.Life{"Job/init": {trace.Created, trace.Crashed}}}}
	for column, want := range map[trace.Column]int{helm: 0, argo: 1} {
		if got := Sightings(s, []expected.Recording{{Column: column, Steps: ignored}}); len(got) != want {
			t.Errorf("%s: got %+v", column, got)
		}
	}
}

func TestTheStepsAfterAChartWasRefusedWholeAreNotCompared(t *testing.T) {
	s := load(t, generate.Case{Steps: []generate.Step{{Op: trace.Install}, {Op: trace.Uninstall}}})
	for want, lives := range []map[trace.ID]trace.Life{nil, {"ConfigMap/app": {trace.Created}}} {
		recording := func(column trace.Column, outcome trace.Outcome) expected.Recording {
			return expected.Recording{Column: column, Steps: []expected.Facts{
				{Step: "install", Outcome: trace.Failed, Lives: lives}, {Step: "uninstall", Outcome: outcome},
			}}
		}
		if got := Sightings(s, []expected.Recording{recording(helm, trace.Failed), recording(argo, trace.Succeeded)}); len(got) != want {
			t.Errorf("after %v it gives %+v", lives, got)
		}
	}
}

func TestTheStepsAfterARollbackThatOneToolLacksAreNotCompared(t *testing.T) {
	for op, want := range map[trace.Op]int{trace.Rollback: 1, trace.Test: 2} {
		steps := []generate.Step{{Op: trace.Install}, {Op: trace.Upgrade}, {Op: op}, {Op: trace.Uninstall}}
		s := load(t, generate.Case{Steps: steps})
		recording := func(column trace.Column, third, last trace.Outcome) expected.Recording {
			return expected.Recording{Column: column, Steps: []expected.Facts{
				{Step: "install", Outcome: trace.Succeeded}, {Step: "upgrade", Outcome: trace.Succeeded}, {Step: string(op), Outcome: third}, {Step: "uninstall", Outcome: last},
			}}
		}
		both := []expected.Recording{recording(helm, trace.Succeeded, trace.Succeeded), recording(argo, trace.Unsupported, trace.Failed)}
		if got := Sightings(s, both); len(got) != want {
			t.Errorf("a %s gives %+v", op, got)
		}
	}
}

func TestTheGravestHarmOfADifferenceIsNamed(t *testing.T) {
	s := load(t, generate.Case{
		Objects: []generate.Object{{Kind: "PersistentVolumeClaim", Name: "data"}},
		Steps:   []generate.Step{{Op: trace.Install}, {Op: trace.Upgrade}},
	})
	recording := func(column trace.Column, upgrade expected.Facts) expected.Recording {
		upgrade.Step = "upgrade"
		return expected.Recording{Column: column, Steps: []expected.Facts{{Step: "install", Outcome: trace.Succeeded}, upgrade}}
	}
	for want, upgrade := range map[results.Harm]expected.Facts{
		results.HarmLoss:    {Outcome: trace.Succeeded, Lives: map[trace.ID]trace.Life{"PersistentVolumeClaim/data": {trace.Deleted, trace.Created}}},
		results.HarmHang:    {Outcome: trace.Failed, TimedOut: true},
		results.HarmFailure: {Outcome: trace.Failed},
	} {
		got := Sightings(s, []expected.Recording{recording(helm, upgrade), recording(argo, expected.Facts{Outcome: trace.Succeeded})})
		if !slices.ContainsFunc(got, func(seen Sighting) bool { return seen.Harm == want && seen.Step == 1 }) {
			t.Errorf("%s is not in %+v", want, got)
		}
	}
}
