package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

// recorded reads a run under three engines, which scripts/saved-runs made.
func recorded(name string) results.Result {
	return must.Get(results.Read("testdata/" + name + ".json"))
}

func (b *browser) lacks(words ...string) {
	b.t.Helper()
	got := b.eval("document.body.innerText").(string)
	for _, word := range words {
		if strings.Contains(got, word) {
			b.t.Errorf("%s has %q:\n%s", b.eval("location.hash"), word, got)
		}
	}
}

func (b *browser) expect(expression string, want any) {
	b.t.Helper()
	if got := b.eval(expression); got != want {
		b.t.Errorf("at %s, %s is %v, want %v", b.eval("location.hash"), expression, got, want)
	}
}

const nextFrame = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"

func TestThePageSaysOfEachReleaseWhatIsTrueOfIt(t *testing.T) {
	b := newBrowser(t)
	b.open(recorded("repository"), "")
	b.expect(`document.querySelector("tbody td:last-child").innerText.split("\n")[0].startsWith("ConfigMap/settings: ")`, true)
	b.visit("#view=releases&text=used-before-created+Secret/token")
	b.shows("1 of 3 releases")
	b.visit("#view=findings&release=store")
	b.shows("--only store", "charts/store/templates/token.yaml:2", `- helm.sh/hook: "post-install"`, "All events of 2 objects")
	b.lacks("--only shop")
	b.follow("on the timeline")
	b.expect(`document.querySelector(".lanes").querySelectorAll(".concerned").length`, 2.0)
	b.visit("#view=object&row=store&object=Deployment/web")
	b.shows("here without its values", "team: …")
	b.lacks("a-value-to-hide")
	b.visit("#view=findings&release=elsewhere")
	b.shows("NOT CHECKED: its repository")
	b.lacks("Nothing harmful")
	b.visit("#view=findings&release=gone")
	b.shows("This link names gone, which is not in this run", "The releases")
	b.lacks("Nothing harmful")

	b.open(recorded("fix"), "")
	b.shows("A fix that real runs have proven", "+    helm.sh/hook")
}

func TestThePageSaysOfEachToolWhatIsTrueOfIt(t *testing.T) {
	b := newBrowser(t)
	b.open(recorded("scenarios"), "#view=scenario&row=sync-fail-hook")
	b.expect(`[...document.querySelectorAll(".lanes")].map((lanes) => lanes.innerText.includes("SyncFail")).join()`, "false,true")
	b.visit("#view=scenario&row=failed-post-delete")
	b.shows("The first difference: In the uninstall, ")
	b.lacks("nothing more")
	b.visit("#view=scenario&row=lost-answer-leaves-hook")
	b.shows("Put in by hookdiff: in the install, the answer is lost")
	b.visit("#view=scenario&row=fault-never-fires")
	b.shows("gave no result that can be trusted")
	b.lacks("The tools did the same")

	b.visit("#view=matrix")
	b.expect(`[...document.querySelectorAll("td.marked")].some((cell) => cell.innerText === cell.parentNode.children[1].innerText)`, false)
	b.follow("delete-hooks")
	b.shows("Kind: delete-hooks")
	b.lacks("sync-fail-hook")
	for _, words := range []string{"helm.sh/hook-delete-policy", "backoff+limit"} {
		b.visit("#view=matrix&text=" + words)
		b.lacks("No scenario matches", "fault-never-fires")
	}
	b.visit("#view=objects&differs=yes")
	b.expect(`[...document.querySelectorAll("tbody tr")].every((row) => row.querySelector(".marked, .unseen"))`, true)
}

func TestTimelinesKeepTheirNamesAndScrollTogether(t *testing.T) {
	b := newBrowser(t)
	b.screen(375, "light")
	b.open(recorded("scenarios"), "#view=scenario&row=rerun-leaks-hook-finalizer")
	b.eval(nextFrame)
	b.expect(`[...document.querySelectorAll(".lanes *")].some((label) => label.scrollHeight > label.clientHeight + 1 || label.scrollWidth > label.clientWidth + 1)`, false)
	b.eval(`document.querySelector(".chart").scrollLeft = 10000;` + nextFrame)
	b.expect(`new Set([...document.querySelectorAll(".chart")].map((chart) => chart.scrollLeft)).size`, 1.0)
	b.expect(`document.querySelector(".panel h4").innerText.includes(": the uninstall")`, true)
}

func TestThePageKeepsTheReadersPlace(t *testing.T) {
	b := newBrowser(t)
	b.open(runOfCells(200, 2), "")
	b.expect(`document.querySelector("[name=engine]").checkVisibility()`, true)
	const last = `[...document.querySelectorAll("a")].at(-1)`
	b.eval(last + ".focus()")
	place := b.eval("scrollY")
	b.navigate(func() { b.press("Enter") })
	b.expect("scrollY", place)
	b.send("Page.reload", nil)
	b.until(func(m browserMessage) bool { return m.Method == "Page.loadEventFired" })
	b.expect("scrollY", place)

	b.eval(last + ".focus()")
	for range 40 {
		b.call("Input.dispatchKeyEvent", map[string]any{"type": "keyDown", "key": "Tab", "windowsVirtualKeyCode": keyCodes["Tab"], "modifiers": 8})
		const box = "%s.getBoundingClientRect()"
		b.expect(fmt.Sprintf(box+".top >= "+box+".bottom", "document.activeElement", `document.querySelector("thead th")`), true)
	}
}
