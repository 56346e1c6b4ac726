package report_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

func TestThePageLeadsByKeyboardFromAFindingToItsProofAndBack(t *testing.T) {
	b := newBrowser(t)
	b.open(checkOfObjects(150), "")
	b.shows("FAIL", "What is wrong, and what to do", "The events that show it", "Advice, which has not been run")
	b.follow("upgrade: deleted")
	b.shows("What happened to ", "The shaded cell has the event that you chose", "Findings that it is part of")
	b.follow("on the timeline")
	b.shows("first difference", "These are the objects that matter most")
	if lanes := b.eval(`document.querySelector(".lanes").innerText.includes("component-")`); lanes != false {
		t.Error("objects that every tool treats alike crowd the timeline")
	}

	b.press("/")
	b.typeText("COMPONENT-149")
	b.shows("1 of 15", "component-149")
	b.follow("component-149")
	b.shows("not a hook", "created by Helm", "created by Argo CD")
	b.navigate(func() { b.eval("history.back()") })
	if got := b.eval(`document.querySelector("input").value + " " + location.hash.includes("text=COMPONENT-149")`); got != "COMPONENT-149 true" {
		t.Errorf("after Back the filter is %v", got)
	}
	if got := b.eval("document.activeElement.tagName"); got != "A" {
		t.Errorf("after Back the focus is on %v, not on the link that was followed", got)
	}
}

func TestThePageFiltersAThousandCells(t *testing.T) {
	b := newBrowser(t)
	b.open(runOfCells(1000, 6), "")
	b.shows("hookdiff: 167 scenarios under Helm 3.22.1, Argo CD", "167 of 167 scenarios", "Show all 167", "install times out")
	b.press("/")
	b.typeText("scenario-166 pre-sa")
	b.shows("1 of 167 scenarios")
	b.follow("scenario-166")
	b.shows("gone, but needed", "first difference", "Compare")
}

func TestThePageKeepsAChartsTextAsText(t *testing.T) {
	b := newBrowser(t)
	b.open(hostileRun(), "")
	for _, fragment := range []string{"#view=objects", "#view=matrix", "#view=scenario&row=hook-succeeded-scope"} {
		b.visit(fragment)
		b.shows("<img src=x")
		if images := b.eval("document.images.length"); images != 0.0 {
			t.Errorf("%s has %v images", fragment, images)
		}
	}
}

// visit opens all that is folded, too.
func (b *browser) visit(fragment string) {
	b.t.Helper()
	b.navigate(func() { b.eval(fmt.Sprintf("location.hash = %q", fragment)) })
	b.eval(`Promise.all([...document.querySelectorAll("details:not([open])")].map((details) =>
		new Promise((done) => { details.addEventListener("toggle", () => done()); details.open = true; })))`)
}

// inEveryView looks at each view of a large check, a large run, a repository and an exploration, on a desktop and on a phone in the dark.
func (b *browser) inEveryView(prepare func(), look func(where string)) {
	repository, check := savedCheck()
	repository.Releases = []results.Release{{Name: "shop", File: "apps/shop.yaml", Check: check}, {Name: "site", File: "apps/site.yaml", NotChecked: "its source is not a Helm chart"}}
	explored := &results.Exploration{Run: savedRun().Run}
	explored.Search = results.Search{Finds: []results.Find{
		{Name: explored.Scenarios[0].Name, Harm: results.HarmHang, Sentence: "The install hangs.", Chart: "two hooks", Columns: explored.Columns},
	}}
	for _, page := range []struct {
		run   results.Result
		views []string
	}{
		{checkOfObjects(150), []string{"#view=findings", "#view=matrix", "#view=objects&text=component-14"}},
		{runOfCells(1000, 6), []string{"#view=matrix&text=scenario-16", "#view=scenario&row=scenario-1", "#view=object&row=scenario-1&object=ServiceAccount/pre-sa"}},
		{repository, []string{"#view=releases"}},
		{explored, []string{"#view=finds"}},
	} {
		b.open(page.run, "")
		prepare()
		for _, view := range page.views {
			b.visit(view)
			for width, scheme := range map[int]string{1400: "light", 375: "dark"} {
				b.screen(width, scheme)
				look(fmt.Sprintf("%s, %d pixels wide and %s", view, width, scheme))
			}
		}
	}
}

func TestNoViewIsWiderThanTheScreen(t *testing.T) {
	b := newBrowser(t)
	b.inEveryView(func() {}, func(where string) {
		if excess := b.eval("document.documentElement.scrollWidth - document.documentElement.clientWidth"); excess != 0.0 {
			t.Errorf("%s is %v pixels too wide", where, excess)
		}
	})
}

func TestAxeFindsNothingInAnyView(t *testing.T) {
	file := os.Getenv("AXE_CORE")
	if file == "" {
		must.Lack(t, "AXE_CORE does not name the axe.min.js of npm's axe-core")
	}
	b, axe := newBrowser(t), string(must.Get(os.ReadFile(file)))
	b.inEveryView(func() { b.eval(axe + "; null") }, func(where string) {
		const run = `axe.run({ resultTypes: ["violations"] }).then((found) => found.violations.map((v) => v.id + " at " + v.nodes[0].html).join("\n"))`
		if violations := b.eval(run); violations != "" {
			t.Errorf("%s:\n%s", where, violations)
		}
	})
}

// BenchmarkThePagesFilter times a keystroke in the search box up to the new layout. The texts take turns to match all, some and nothing.
func BenchmarkThePagesFilter(b *testing.B) {
	for name, page := range map[string]struct {
		run  results.Result
		view string
	}{
		"matrix of 1000 cells":    {runOfCells(1000, 6), "#view=matrix"},
		"objects of 1000 cells":   {runOfCells(1000, 6), "#view=objects"},
		"list of 150 objects":     {checkOfObjects(150), "#view=objects"},
		"timeline of 150 objects": {checkOfObjects(150), "#view=matrix"},
	} {
		b.Run(name, func(b *testing.B) {
			tab, texts := newBrowser(b), []string{"e", "-1", "nothing"}
			tab.open(page.run, page.view)
			tab.press("/")
			slowest := 0.0
			for i := 0; b.Loop(); i++ {
				slowest = max(slowest, tab.eval(fmt.Sprintf(`{
					const start = performance.now();
					document.activeElement.value = %q;
					document.activeElement.dispatchEvent(new Event("input", { bubbles: true }));
					document.body.offsetHeight && performance.now() - start;
				}`, texts[i%len(texts)])).(float64))
			}
			b.ReportMetric(slowest, "slowest-ms")
		})
	}
}
