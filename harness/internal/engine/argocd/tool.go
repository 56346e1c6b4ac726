package argocd

import (
	"errors"
	"regexp"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/hookdiff/hookdiff/harness/internal/engine"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

const name = "argocd"

// The settings of a column.
const (
	settingServerSide = "ssa"
	settingAuto       = "auto"
)

// Tool describes Argo CD.
var Tool = engine.Tool{
	Tool: trace.Tool{
		Name:       name,
		Title:      "Argo CD",
		Original:   true,
		Settings:   []string{settingServerSide, settingAuto},
		SideBySide: sideBySide,
		Quirks:     quirks,
	},
	Steps:        []trace.Op{trace.Install, trace.Upgrade, trace.Rollback, trace.Uninstall, trace.Wait},
	CRDs:         crds,
	JudgesHealth: true,
	Module:       module,
	CheckVersion: checkVersion,
	Get:          get,
	Renderer:     renderer,
	Entries:      entries,
	Upstream:     "github.com/argoproj/",
	HowItRan:     "Argo CD's servers ran as host processes, not as Pods.",
	BugReport:    bugReport,
	Script:       script,
}

func quirks(version string) trace.Quirks {
	isVersion2 := semver.Major("v"+version) == "v2"
	return trace.Quirks{MayMissExpiredHook: isVersion2, TracksByLabel: isVersion2}
}

// wavePause is a little less than the 2 s, in milliseconds, that Argo CD puts between waves. Time never orders events; it only makes us claim less.
const wavePause = 1500

// sideBySide is true within one wave: for objects of one kind, for all deletions, and for delete hooks.
func sideBySide(a, b trace.Event, op trace.Op) bool {
	return b.Millis-a.Millis < wavePause && (a.Kind == b.Kind || a.Action == trace.Deleted || op == trace.Uninstall)
}

// version1 is the one release of Argo CD 1 that hookdiff runs: it has the fault of the fifth founding case, and builds today.
const version1 = "1.6.2"

func module(version string) string {
	if major, _, _ := strings.Cut(version, "."); major != "1" {
		return "github.com/argoproj/argo-cd/v" + major
	}
	return "github.com/argoproj/argo-cd"
}

func checkVersion(version string) error {
	if semver.Compare(semver.Major("v"+version), "v2") < 0 && version != version1 {
		return errors.New("hookdiff runs Argo CD from version 2 on, and " + version1)
	}
	return nil
}

var tellingLine = regexp.MustCompile(`Updating operation state|[Aa]dding resource result|Deleting|level=(error|warning)`)

func bugReport(r engine.Report) []engine.Section {
	const checklist = "- [ ] I've searched in the docs and FAQ for my answer: https://bit.ly/argocd-faq.\n" +
		"- [x] I've included steps to reproduce the bug.\n" +
		"- [x] I've pasted the output of `argocd version`.\n"
	return []engine.Section{
		{Heading: "Checklist:", Text: checklist},
		{Heading: "**Describe the bug**", Text: r.Happened},
		{Heading: "**To Reproduce**", Text: r.Reproduction},
		{Heading: "**Expected behavior**", Text: r.Expected},
		{Heading: "**Screenshots**", Text: r.Timelines},
		{Heading: "**Version**", Text: r.Versions},
		{Heading: "**Logs**", Text: r.Log("application-controller", tellingLine)},
	}
}
