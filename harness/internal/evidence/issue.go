package evidence

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/judge"
	"github.com/hookdiff/hookdiff/harness/internal/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/report/markdown"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// issue has the headings of the project's own bug template, in its order.
func (c Case) issue(dir string) string {
	title := c.Scenario.Spec.Claim
	if c.Finding != nil {
		title = c.Finding.Message
	}
	happened, expectedText := markdown.Text(title)+"\n\n"+c.seen(), c.expected()
	sections := [][2]string{
		{"### What happened?", happened + "\n" + c.timelines()}, {"### What did you expect to happen?", expectedText},
		{"### How can we reproduce it (as minimally and precisely as possible)?", c.reproduction()},
		{"### Helm version", c.versions()}, {"### Kubernetes version", markdown.Block("", c.Run.Cluster.Kubernetes)},
	}
	if c.Project == trace.ArgoCD {
		sections = [][2]string{
			{"Checklist:", "- [ ] I've searched in the docs and FAQ for my answer: https://bit.ly/argocd-faq.\n- [x] I've included steps to reproduce the bug.\n- [x] I've pasted the output of `argocd version`.\n"},
			{"**Describe the bug**", happened}, {"**To Reproduce**", c.reproduction()}, {"**Expected behavior**", expectedText},
			{"**Screenshots**", c.timelines()}, {"**Version**", c.versions()}, {"**Logs**", c.controllerLog(dir)},
		}
	}
	text := "# " + markdown.Text(phrase.Shorten(title, 200)) + "\n"
	for _, section := range sections {
		text += "\n" + section[0] + "\n\n" + section[1]
	}
	return text
}

func (c Case) cells(engine string) []trace.Cell {
	return c.Run.Repeats()[results.Key{Scenario: c.Scenario.Name, Engine: engine}]
}

// sides splits the engines into the project's and the other tool's.
func (c Case) sides() (ours, theirs []string) {
	for _, engine := range c.Run.Engines {
		if trace.EngineName(engine) == c.Project {
			ours = append(ours, engine)
		} else {
			theirs = append(theirs, engine)
		}
	}
	return ours, theirs
}

func (c Case) seen() string {
	var text strings.Builder
	ours, theirs := c.sides()
	for _, engine := range ours {
		cells, title := c.cells(engine), trace.EngineTitle(engine)
		if c.Finding != nil {
			fmt.Fprintf(&text, "- %s showed it in %d of %d repeats.\n", title, c.Shown[engine], len(cells))
			continue
		}
		behaviour, _ := judge.Behaviour(cells)
		count := behaviour.Repeats
		if len(behaviour.Race) > 0 {
			count = behaviour.Race[0].Count
		}
		fmt.Fprintf(&text, "- %s, in %d of %d repeats:\n", title, count, len(cells))
		var found []results.Divergence
		if len(theirs) > 0 {
			reference, _ := judge.Behaviour(c.cells(theirs[0]))
			found = judge.Diverge(behaviour, reference)
		}
		for _, d := range found[:min(len(found), 6)] {
			fmt.Fprintf(&text, "  - %s: %s\n", markdown.Text(d.Step), markdown.Text(d.Sentence))
		}
		if len(found) == 0 {
			text.WriteString("  - It does as its timeline shows, and differs from no other tool that ran.\n")
		}
	}
	return text.String()
}

func (c Case) expected() string {
	_, theirs := c.sides()
	text := "The chart's steps succeed, and its objects stay as the chart declares them.\n"
	if len(theirs) > 0 && len(c.Run.Matrix[0].Divergences) > 0 {
		text = fmt.Sprintf("The same chart behaves as it does under %s, whose timeline is given too, or the difference is documented.\n", trace.EngineTitle(theirs[0]))
	}
	for _, link := range c.Scenario.Spec.Links {
		text += "\nRelated: " + markdown.Link(link, link) + "\n"
	}
	return text
}

// maxLines keeps the issue within what GitHub takes.
const maxLines = 60

func (c Case) timelines() string {
	var text strings.Builder
	ours, theirs := c.sides()
	for _, engine := range slices.Concat(ours, theirs) {
		var lines []string
		for _, view := range c.cells(engine)[0].Views() {
			if view.Outcome == trace.Skipped {
				continue
			}
			lines = append(lines, fmt.Sprintf("%s (%s): %s", view.Label(), view.How, view.Outcome))
			details := words.Timeline(view)
			if len(details) > maxLines {
				details = append(details[:maxLines], fmt.Sprintf("and %d more, in results.json", len(details)-maxLines))
			}
			for _, blocker := range view.Blockers {
				details = append(details, phrase.Blocker(view.Namer, blocker))
			}
			if view.Outcome != trace.Succeeded && view.Message != "" {
				details = append(details, "says: "+phrase.Shorten(phrase.Line(view.Namer.Text(view.Message)), 600))
			}
			for _, line := range details {
				lines = append(lines, "  "+line)
			}
		}
		fmt.Fprintf(&text, "%s, in the order of the store's revisions:\n\n%s\n", trace.EngineTitle(engine), markdown.Block("text", strings.Join(lines, "\n")))
	}
	return text.String()
}

func (c Case) reproduction() string {
	text := "The attached folder has the chart in `scenario/`. With kubectl, helm, git and argocd logged in, and a git repository that you can push to and Argo CD can read:\n\n" +
		markdown.Block("shell", "./reproduce.sh GIT_URL") + "\n"
	// A user's own chart is theirs to paste.
	if sources := c.Run.Scenarios[0].Sources; c.Finding == nil && len(sources) <= 4 {
		for _, source := range sources {
			text += markdown.Code(source.Name) + "\n\n" + markdown.Block("yaml", source.Text) + "\n"
		}
	}
	where := "a kind cluster"
	if c.Run.Cluster.Type == cluster.Embedded {
		where = "real etcd, kube-apiserver and kube-controller-manager with a simulated node, where no Pod really ran"
	}
	return text + fmt.Sprintf("Recorded by hookdiff from watches and the audit log, on %s (Kubernetes %s). Argo CD's application controller, repo-server and API server ran as host processes, not as Pods.\n",
		where, markdown.Text(c.Run.Cluster.Kubernetes))
}

func (c Case) versions() string {
	var lines []string
	for _, engine := range c.Run.Engines {
		lines = append(lines, strings.Replace(engine, "@", ": v", 1))
	}
	return markdown.Block("shell", strings.Join(lines, "\n")) + "\nSettings:\n\n" + markdown.Block("text", strings.Join(c.Run.Settings, "\n"))
}

var tellingLine = regexp.MustCompile(`Updating operation state|Adding resource result|Deleting|level=(error|warning)`)

// controllerLog quotes the lines about one cell, from the logs that are masked already.
func (c Case) controllerLog(dir string) string {
	ours, _ := c.sides()
	name := outdir.LogDir + "/" + strings.ReplaceAll(ours[0], "@", "-") + "-application-controller.log"
	log, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		return "The controller's log could not be read.\n"
	}
	release, lines := c.cells(ours[0])[0].Release, []string{}
	for line := range strings.Lines(string(log)) {
		if strings.Contains(line, release) && tellingLine.MatchString(line) && len(lines) < maxLines/2 {
			lines = append(lines, phrase.Shorten(strings.TrimSpace(line), 260))
		}
	}
	return "From " + markdown.Code(name) + ":\n\n" + markdown.Block("", strings.Join(lines, "\n"))
}
