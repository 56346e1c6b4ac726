package argocd

import (
	"errors"
	"regexp"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

const name = "argocd"

// Tool describes Argo CD.
var Tool = engine.Tool{
	Tool:         trace.ArgoCD,
	CRDs:         crds,
	JudgesHealth: true,
	Schema: func(version string) tools.SourceFile {
		return sourceFile(version, "manifests/crds/application-crd.yaml")
	},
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
