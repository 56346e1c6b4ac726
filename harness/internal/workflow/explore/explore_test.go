package explore

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/generate"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/signature"
	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

var (
	helm = trace.Column{Tool: "helm", Version: "3.22.1"}
	argo = trace.Column{Tool: "argocd", Version: "2.14.21"}
)

func TestGeneratedChartsRenderAndAreScenarios(t *testing.T) {
	r := newRunner(trial.Options{Library: charts.Unbounded()})
	g := generate.Generator{Seed: 5, Drawn: 1000}
	for range 100 {
		c := g.Next()
		if _, err := r.load(t.Context(), c, c.StepSpecs()); err != nil {
			t.Error(err)
		}
	}
}

// preDelete has a pre-delete hook, which Argo CD 2 skips, and what its two columns did.
func preDelete(t *testing.T, kind, name string, more ...generate.Trait) signature.Signature {
	t.Helper()
	traits := append(generate.Traits{{Key: generate.Event, Value: "pre-delete"}}, more...)
	c := generate.Case{
		Objects: []generate.Object{{Kind: kind, Name: name, Traits: traits}},
		Steps:   []generate.Step{{Op: trace.Install}, {Op: trace.Uninstall}},
	}
	s := must.Get(newRunner(trial.Options{Library: charts.Unbounded()}).load(t.Context(), c, c.StepSpecs()))
	recording := func(column trace.Column, lives map[trace.ID]trace.Life) expected.Recording {
		return expected.Recording{Column: column, Steps: []expected.Facts{
			{Step: "install", Outcome: trace.Succeeded}, {Step: "uninstall", Outcome: trace.Succeeded, Lives: lives},
		}}
	}
	ran := map[trace.ID]trace.Life{trace.ID(kind + "/" + name): {trace.Created}}
	if alike := signature.Sightings(s, []expected.Recording{recording(helm, ran), recording(argo, ran)}); len(alike) > 0 {
		t.Errorf("two columns that do the same give %+v", alike)
	}
	sightings := signature.Sightings(s, []expected.Recording{recording(helm, ran), recording(argo, nil)})
	if len(sightings) != 1 {
		t.Fatalf("got %+v", sightings)
	}
	return sightings[0].Signature
}

func TestASignatureIsBlindToNamesAndExplainsOnlyLargerCases(t *testing.T) {
	small, renamed := preDelete(t, "Job", "backup"), preDelete(t, "Job", "verify")
	large := preDelete(t, "Job", "backup", generate.Trait{Key: generate.Weight, Value: "5"})
	if nameOf(small) != nameOf(renamed) || nameOf(small) == nameOf(large) {
		t.Errorf("they are called %s, %s and %s", nameOf(small), nameOf(renamed), nameOf(large))
	}
	if !small.Explains(large) || large.Explains(small) {
		t.Errorf("%+v must explain %+v, and not the reverse", small, large)
	}

	catalogue := catalogue.Open(charttest.Renderers())
	known := newLibrary(must.Get(catalogue.Select(t.Context(), []string{"pre-delete-hook", "lookup-or-random"}, nil)))
	if got, isKnown := known.showing(small); !isKnown || got.name != "pre-delete-hook" {
		t.Errorf("the catalogue has it as %+v", got)
	}
	other := newLibrary(must.Get(catalogue.Select(t.Context(), []string{"lookup-or-random"}, nil)))
	if got, isKnown := other.showing(small); isKnown {
		t.Errorf("it is taken for %s", got.name)
	}
}

func TestAStateThatCannotBeReadIsBadInputAndStays(t *testing.T) {
	for text, want := range map[string]string{`{"formatVersion": 2}`: "use a later release", "notes": "is no exploration"} {
		dir := t.TempDir()
		must.Do(os.WriteFile(filepath.Join(dir, StateFile), []byte(text), 0o644))
		_, _, err := Run(t.Context(), Request{Options: trial.Options{Out: dir}})
		if fault.ExitCode(err) != fault.ExitBadInput || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
		if after := must.Get(os.ReadFile(filepath.Join(dir, StateFile))); string(after) != text {
			t.Errorf("it became %s", after)
		}
	}
}

func TestAPlainObjectIsKnownFromAHookThatShowsTheSame(t *testing.T) {
	c := generate.Case{
		Objects: []generate.Object{{Kind: "ConfigMap", Name: "marker", Traits: generate.Traits{{Key: generate.OnlyIf, Value: "IsUpgrade"}}}},
		Steps:   []generate.Step{{Op: trace.Install}, {Op: trace.Upgrade}},
	}
	s := must.Get(newRunner(trial.Options{Library: charts.Unbounded()}).load(t.Context(), c, c.StepSpecs()))
	recording := func(column trace.Column, lives map[trace.ID]trace.Life) expected.Recording {
		return expected.Recording{Column: column, Steps: []expected.Facts{
			{Step: "install", Outcome: trace.Succeeded}, {Step: "upgrade", Outcome: trace.Succeeded, Lives: lives},
		}}
	}
	seen := signature.Sightings(s, []expected.Recording{recording(helm, map[trace.ID]trace.Life{"ConfigMap/marker": {trace.Created}}), recording(argo, nil)})
	catalogue := catalogue.Open(charttest.Renderers())
	known := newLibrary(must.Get(catalogue.Select(t.Context(), []string{"install-hook-every-sync", "release-flags-frozen"}, nil)))
	if got, _ := known.showing(seen[0].Signature); got.name != "release-flags-frozen" {
		t.Errorf("%+v is taken for %q", seen[0].Signature, got.name)
	}
}

func TestAVariantOfAKnownMechanismIsRememberedAndIsNoFind(t *testing.T) {
	small, large := preDelete(t, "ConfigMap", "marker"), preDelete(t, "PersistentVolumeClaim", "data")
	e := &explorer{state: &state{}}
	l, ofRelative := &lead{Sighting: signature.Sighting{Signature: large}}, []signature.Sighting{{Signature: small}}
	e.Mechanisms = []mechanism{{Signature: small}}
	if e.learnVariant(l, ofRelative) {
		t.Error("a mechanism that was not confirmed has a variant")
	}
	e.Mechanisms[0].Scenario = "first"
	if !e.learnVariant(l, ofRelative) || e.Mechanisms[1].Scenario != "first" || !e.Mechanisms[1].Explains(large) {
		t.Errorf("got %+v", e.Mechanisms)
	}
}

func TestOneCauseExplainsChartsOfAnyShape(t *testing.T) {
	signatureOf := func(phase string, b finding.Break, touchedByBoth bool) signature.Signature {
		facts := expected.Facts{Step: "install"}
		if touchedByBoth {
			facts.Lives = map[trace.ID]trace.Life{b.Object: {trace.Created}}
		}
		seen := signature.Sighting{Columns: []trace.Column{helm, argo}}
		seen.Symptom, seen.Shape.Steps = phase+": failed under helm, succeeded under argocd", signature.Features{b.Message}
		recordings := []expected.Recording{{Column: helm, Steps: []expected.Facts{facts}}, {Column: argo, Steps: []expected.Facts{facts}}}
		seen.Cause = causeOf(seen, recordings, []finding.Break{b})
		return seen.Signature
	}
	broke := func(shape, cause string) finding.Break {
		return finding.Break{Column: helm, Step: "install", Object: "Job/x", Message: shape, Cause: cause, Explained: cause != ""}
	}
	known := signatureOf("deploy", broke("small", "it fails"), false)
	for name, c := range map[string]struct {
		other signature.Signature
		want  bool
	}{
		"another shape":              {signatureOf("deploy", broke("large", "it fails"), false), true},
		"a rollback":                 {signatureOf("rollback", broke("large", "it fails"), false), true},
		"an uninstall":               {signatureOf("uninstall", broke("small", "it fails"), false), false},
		"another cause":              {signatureOf("deploy", broke("small", "it is there"), false), false},
		"the other tool survives":    {signatureOf("deploy", broke("small", "it fails"), true), false},
		"no cause, the same shape":   {signatureOf("deploy", broke("small", ""), false), true},
		"no cause and no such shape": {signatureOf("deploy", broke("large", ""), false), false},
	} {
		if got := known.Explains(c.other); got != c.want {
			t.Errorf("%s: got %t for %+v", name, got, c.other)
		}
	}
}

func TestALeadBetweenRelativesIsShrunkFirstAndOneInABrokenStepLast(t *testing.T) {
	leadOf := func(symptom string, other trace.Column) *lead {
		return &lead{Sighting: signature.Sighting{Signature: signature.Signature{Symptom: symptom}, Columns: []trace.Column{helm, other}}}
	}
	want := []*lead{leadOf("deploy: a", trace.Column{Tool: "flux"}), leadOf("deploy: b", argo), leadOf("failed deploy: c", argo)}
	e := &explorer{state: &state{Leads: []*lead{want[2], want[1], want[0]}}}
	for _, next := range want {
		if got := e.takeLead(); got != next {
			t.Errorf("it takes %+v, and not %+v", got, next)
		}
	}
}

// testdata/322ab78 is a state as that release stored it. It is never regenerated.
func TestAStoredStateOpensWhole(t *testing.T) {
	s := must.Get(readState("testdata/322ab78"))
	if s.Generator.Drawn == 0 || len(s.Mechanisms) == 0 || len(s.Run.Search.Finds) == 0 || len(s.Run.Cells) == 0 {
		t.Errorf("got %+v", s)
	}
	dir := t.TempDir()
	must.Do(s.write(dir))
	if again := must.Get(readState(dir)); !reflect.DeepEqual(again.Mechanisms, s.Mechanisms) || !reflect.DeepEqual(again.Leads, s.Leads) {
		t.Error("it is another once it has been saved again")
	}
}
