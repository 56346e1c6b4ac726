package docs

import (
	"fmt"
	"path"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/markdown"
)

const regressionsFile = "scenarios/regressions.yaml"

// regression is one that upstream shipped, and what the catalogue makes of it.
type regression struct {
	Link, Engine, What string
	// Result is one of regressionResults. Ran has the release that is broken, and one that is not.
	Result, Scenario string
	Ran              []string
	// Why explains a miss, or why it was not run.
	Why string
	// SetAside is true if it was drawn before any scenario was written for the list.
	SetAside bool `yaml:"setAside"`
	// Aided is true for one of those that is caught only by a scenario which was written for it afterwards.
	Aided bool
}

var regressionResults = []struct{ name, heading string }{{"caught", "Caught"}, {"missed", "Missed"}, {"not-run", "Not run"}}

func (g generator) regressions() ([]regression, error) {
	var file struct {
		FormatVersion int `yaml:"formatVersion"`
		Regressions   []regression
	}
	_, err := textfile.Read(g.checkout, regressionsFile, regressionsFile, textfile.MaxBytes, &file)
	return file.Regressions, err
}

func (g generator) trackRecord() (string, error) {
	all, err := g.regressions()
	if err != nil {
		return "", err
	}
	rows, count, aside := map[string][][]string{}, map[string]int{}, map[string]int{}
	for _, r := range all {
		row, err := g.regressionRow(r)
		if err != nil {
			return "", err
		}
		rows[r.Result] = append(rows[r.Result], row)
		count[r.Result]++
		if r.Aided {
			aside["missed"]++
		} else if r.SetAside {
			aside[r.Result]++
		}
	}
	text := fmt.Sprintf("# Track record\n\nThe three projects' changelogs, fixes and trackers show %d regressions since the start of 2025 in how a release is installed, upgraded, rolled back or removed. "+
		"The list is model-labelled.\nFor %d of them a broken release and a sound one can be had, and [`hookdiff compare`](compare.md) tells the two apart in **%d**.\n"+
		"A seeded draw set a quarter of the list aside, and those are marked with an asterisk. Of the %d among them that can be run, %d are caught by scenarios that were not written for them.\n",
		len(all), count["caught"]+count["missed"], count["caught"], aside["caught"]+aside["missed"], aside["caught"])
	for _, result := range regressionResults {
		text += "\n## " + result.heading + "\n\n" + markdown.Table([]string{"Report", "What goes wrong", "Scenario", "How it was tried"}, rows[result.name])
	}
	return text + g.changes(), nil
}

func (g generator) regressionRow(r regression) ([]string, error) {
	shownBy := g.links("../", func(s *scenario.Scenario) bool { return s.Name == r.Scenario })
	if (r.Scenario != "" || r.Result == "caught") && len(shownBy) == 0 {
		return nil, fmt.Errorf("%s: %s names the scenario %q, which the catalogue lacks", regressionsFile, r.Link, r.Scenario)
	}
	tried := claimText(r.Why)
	if r.Aided {
		tried = "The scenario was written for it."
	}
	if len(r.Ran) == 2 {
		tried = strings.TrimSpace(fmt.Sprintf("%s against %s. %s", r.Ran[0], r.Ran[1], tried))
	}
	report := markdown.Link(trace.ToolNamed(r.Engine).Title+" "+path.Base(r.Link), r.Link)
	if r.SetAside {
		report += `\*`
	}
	return []string{report, claimText(r.What), strings.Join(shownBy, ""), tried}, nil
}

func (g generator) changes() string {
	var rows [][]string
	for _, s := range g.scenarios {
		for _, c := range s.Spec.Changes {
			command := fmt.Sprintf("hookdiff compare %[2]s@%[3]s %[2]s@%[4]s %[1]s", s.Name, c.Tool, c.Before, c.After)
			rows = append(rows, []string{link(s, "../"), claimText(c.What) + " " + markdown.Link("Upstream", c.Link), markdown.Code(command)})
		}
	}
	return "\n## Changes that the nightly shows again\n\n`make nightly-track-record` runs each pair, and holds it to claims that depend on the version.\n" +
		"[Argo CD 1.6.2](engines.md#argo-cd-162) listens on every interface: read its section before you run it.\n\n" +
		markdown.Table([]string{"Scenario", "What changed", "Command"}, rows)
}
