package docs

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cmp"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/safefile"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts/charttest"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var (
	update      = flag.Bool("update", false, "rewrite the generated files")
	messagesRun = flag.String("messages", "", "first rewrite "+messagesFile+" from the run in this folder")
)

func everyScenario(t *testing.T) []*scenario.Scenario {
	t.Helper()
	scenarios, err := catalogue.Open(charttest.Renderers()).Select(t.Context(), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return scenarios
}

func TestGeneratedFilesAreFresh(t *testing.T) {
	root := catalogue.Checkout()
	if *messagesRun != "" {
		updated := must.Get(must.Get(readMessages(os.DirFS(root))).updatedBy(must.Get(results.Read(*messagesRun)).Whole()))
		must.Do(safefile.Write(filepath.Join(root, messagesFile), updated))
	}
	files, err := generate(os.DirFS(root), everyScenario(t))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if *update {
			if err := safefile.Write(filepath.Join(root, name), []byte(want)); err != nil {
				t.Fatal(err)
			}
		}
		got, _ := os.ReadFile(filepath.Join(root, name))
		if diff := gocmp.Diff(string(got), want); diff != "" {
			t.Errorf("%s is stale; run `make docs`:\n%s", name, diff)
		}
	}
}

func TestEveryScenarioIsRecordedOnKindUnderEveryLine(t *testing.T) {
	for _, s := range everyScenario(t) {
		for _, column := range engines.Pinned() {
			recording := s.Expected.Find(column)
			if recording == nil || recording.Cluster != results.KindCluster || recording.Repeats < expected.MinRepeats {
				t.Errorf("%s lacks a recording of %s on kind; run `make record SCENARIO=%[1]s`", s.Name, column)
				continue
			}
			if len(s.Spec.Selectors(column)) == 0 {
				t.Errorf("%s claims nothing of %s", s.Name, column)
			}
			for _, step := range recording.Steps {
				if s.Spec.HasTag("safe-pattern") && step.Outcome != trace.Succeeded && step.Outcome != trace.Unsupported {
					t.Errorf("%s is a safe pattern, but its %s %s under %s", s.Name, step.Step, step.Outcome, column)
				}
			}
		}
		if s.Spec.HasTag("control") && diverges(s) {
			t.Errorf("%s is a control, but has %v", s.Name, s.Expected.Divergences)
		}
		if _, err := os.Stat(filepath.Join(catalogue.Checkout(), "docs/divergences", s.Spec.Kind+".md")); s.Spec.Kind != "" && err != nil {
			t.Errorf("%s: its kind has no page: %v", s.Name, err)
		}
	}
}

func TestBusyboxIsTheOnlyImage(t *testing.T) {
	image := regexp.MustCompile(`image:\s*"?([^\s",}]+)`)
	for _, s := range everyScenario(t) {
		for _, d := range s.Documents {
			for _, match := range image.FindAllStringSubmatch(d.Text, -1) {
				if match[1] != tools.Pins().BusyboxImage() {
					t.Errorf("%s: %s uses %s", s.Name, d.Ref, match[1])
				}
			}
		}
	}
}

// anchorsOf spells a page's headings as GitHub does.
func anchorsOf(file string) (anchors []string) {
	text, _ := os.ReadFile(file)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(strings.ToLower(string(text)), -1) {
		anchors = append(anchors, regexp.MustCompile(`[^a-z0-9-]`).ReplaceAllString(strings.ReplaceAll(heading[1], " ", "-"), ""))
	}
	return anchors
}

func TestLinksLeadSomewhere(t *testing.T) {
	root := catalogue.Checkout()
	pages, _ := fs.Glob(os.DirFS(root), "docs/*.md")
	kinds, _ := fs.Glob(os.DirFS(root), "docs/*/*.md")
	target := regexp.MustCompile(`\]\(([^)#]*)(?:#([^)]*))?\)`)
	for _, page := range append(append(pages, kinds...), "README.md") {
		text, err := os.ReadFile(filepath.Join(root, page))
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range target.FindAllStringSubmatch(string(text), -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			file := filepath.Join(root, filepath.Dir(page), cmp.Or(match[1], filepath.Base(page)))
			if _, err := os.Stat(file); err != nil || (match[2] != "" && !slices.Contains(anchorsOf(file), match[2])) {
				t.Errorf("%s has the link %s, which leads nowhere", page, match[0])
			}
		}
	}
}

func TestEveryScenarioIsInTheNewestFormat(t *testing.T) {
	want := fmt.Sprintf("formatVersion: %d\n", spec.Spec{}.NewestFormat())
	for _, file := range must.Get(filepath.Glob(filepath.Join(catalogue.Checkout(), "scenarios/*", catalogue.FileName))) {
		if !strings.Contains(string(must.Get(os.ReadFile(file))), want) {
			t.Errorf("%s lacks %q", file, want)
		}
	}
}
