package catalogue

import (
	"context"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

const good = `formatVersion: 1
claim: It works.
steps:
  - op: install
expect:
  helm:
    install:
      - ConfigMap/app is created
`

const template = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: app\n"

func load(spec, template string) (*scenario.Scenario, error) {
	return Load(context.Background(), fstest.MapFS{
		FileName:                   {Data: []byte(spec)},
		"chart/Chart.yaml":         {Data: []byte("apiVersion: v2\nname: c\nversion: 0.1.0\n")},
		"chart/templates/app.yaml": {Data: []byte(template)},
	}, ".", "case", charttest.Renderers())
}

func TestMistakesNameFileLineAndCause(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"claim:", "clam:", `case/scenario.yaml:2: unknown key "clam"`},
		{"formatVersion: 1\n", "", "case/scenario.yaml:1: formatVersion is missing"},
		{"formatVersion: 1", "formatVersion: 3\nfuture: key", "case/scenario.yaml:1: this hookdiff reads formatVersion 1 or 2"},
		{"op: install", "op: deploy", `case/scenario.yaml:4: unknown op "deploy"`},
		{"op: install", "op: install\n  - op: install", "case/scenario.yaml:5: a step before this one"},
		{"op: install", "op: install\n    chart: ../other", "case/scenario.yaml:5: ../other is outside"},
		{"op: install", "op: install\n    chart: missing", "case/scenario.yaml:5: case/missing: no Chart.yaml"},
		{"  - op: install", "  op: install", "case/scenario.yaml:4: expected a list, found a mapping"},
		{"  helm:", "  kapp:", `case/scenario.yaml:6: "kapp" selects no engine`},
		{"    install:", "    upgrade:", `case/scenario.yaml:7: no step is called "upgrade"`},
		{"is created", "is made", "case/scenario.yaml:8: \"ConfigMap/app is made\" is no sentence"},
		{"ConfigMap/app is created", "ConfigMap/ap is never created", "case/scenario.yaml:8: no chart of the scenario renders ConfigMap/ap"},
		{"is created\n", "is created\n---\nclaim: more\n", "case/scenario.yaml:10: a second YAML document"},
		{"claim: It works.", "claim: a\nclaim: b", `case/scenario.yaml:3: mapping key "claim" already defined`},
		{"It works.", strings.Repeat("x", 2<<20), "over the limit of 1 MiB"},
		{"  - op", "\t- op", "line 4 is indented with a tab"},
		{"claim: It", "claim:\u00a0It", "line 2 has a no-break space"},
		{good, "", "case/scenario.yaml:1: the file is empty"},
	} {
		_, err := load(strings.Replace(good, c.old, c.new, 1), template)
		if fault.ExitCode(err) != fault.ExitBadInput || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestAChartThatDoesNotRenderGetsHelmsMessage(t *testing.T) {
	for broken, want := range map[string]string{
		"a: b\n{{ nosuch }}": `parse error at (c/templates/app.yaml:2): function "nosuch" not defined`,
		"a: b\n  c: d":       "YAML parse error on c/templates/app.yaml",
	} {
		if _, err := load(good, broken); fault.ExitCode(err) != fault.ExitBadInput || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFileAsPeopleSaveItGivesTheCleanResult(t *testing.T) {
	clean, err := load(good, template)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		strings.ReplaceAll(good, "\n", "\r\n"), "\ufeff" + good, strings.ReplaceAll(good, "\n", "  \n"), "---\n" + good + "---\n",
		strings.TrimSpace(good), strings.Replace(good, "op: install", `"op": 'install'`, 1), strings.Replace(good, "Version: 1", `Version: "1"`, 1),
	} {
		s, err := load(text, template)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if diff := cmp.Diff(clean.Spec, s.Spec); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(good)
	f.Add("formatVersion: 1\nclaim: &a x\nsteps: [{op: upgrade, set: [a=1], interruptWhen: *a}]\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := load(text, template); err != nil && (fault.ExitCode(err) != fault.ExitBadInput || !strings.Contains(err.Error(), "case/")) {
			t.Errorf("the error names no file, or is not the user's: %v", err)
		}
	})
}

// testdata holds a scenario of each format, as a release stored it. They are never regenerated.
func TestEveryStoredFormatOpens(t *testing.T) {
	for folder, bindsFlux := range map[string]bool{"format-1": false, "format-2": true} {
		s := must.Get(Load(t.Context(), os.DirFS("testdata"), folder, folder, charttest.Renderers()))
		for _, recording := range s.Expected.Plain().Columns {
			isBound := len(s.Spec.Sentences(recording.Column, "install")) > 0
			if want := bindsFlux || recording.Column.Tool != trace.Flux.Name; isBound != want {
				t.Errorf("%s: `all` binds %s: %t", folder, recording.Column, isBound)
			}
		}
		if len(s.Expected.Plain().Columns) != 5 {
			t.Errorf("%s has the recordings %v", folder, s.Expected.Plain().Columns)
		}
	}
}
