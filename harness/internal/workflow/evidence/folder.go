// Package evidence makes a folder for an upstream bug report: the issue's text, the chart, the traces and a script.
package evidence

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/base/safefile"
	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report"
)

// scenarioDir is the one part of the folder that holds the chart and the values as they are.
const scenarioDir = "scenario"

// Case is what the evidence is of.
type Case struct {
	Scenario *scenario.Scenario
	// Result is judged, and has every repeat.
	Result results.Result
	// Project names the tool that the report is for.
	Project string
	// Documented is what that project's docs say of the scenario.
	Documented []catalogue.Documented
	// Pace is that of the run.
	Pace engine.Pace
	// Finding is set for a user's chart. Shown then counts the repeats that had it, by engine.
	Finding *results.Finding
	Shown   map[trace.Column]int
}

func (c Case) run() *results.Run { return c.Result.Whole() }

// Write fills dir, which already has the run's logs.
func (c Case) Write(dir string) error {
	saved, err := c.saveScenario(filepath.Join(dir, scenarioDir))
	if err != nil {
		return err
	}
	scriptFile, bug := filepath.Join(dir, "reproduce.sh"), c.symptom()
	return errors.Join(
		report.Write(c.Result, dir),
		safefile.Write(filepath.Join(dir, "issue.md"), []byte(c.issue(dir, bug))),
		safefile.Write(filepath.Join(dir, "README.md"), []byte(c.readme())),
		safefile.Write(scriptFile, []byte(script(c.Scenario, saved, bug, c.Pace))),
		os.Chmod(scriptFile, 0o755))
}

// StepFiles are a step's chart folder and values file, inside scenarioDir.
type StepFiles struct{ Chart, Values string }

// saveScenario writes a scenario that `hookdiff run` takes as it is.
func (c Case) saveScenario(dir string) ([]StepFiles, error) {
	s, spec := c.Scenario, c.Scenario.Spec
	spec.Steps = nil
	var saved []StepFiles
	var problems []error
	folders := map[*chart.Chart]string{}
	for i, step := range s.Steps {
		if folders[step.Chart] == "" {
			folders[step.Chart] = numbered("chart", len(folders))
			problems = append(problems, step.Chart.WriteTo(filepath.Join(dir, folders[step.Chart])))
		}
		files := StepFiles{folders[step.Chart], numbered("values", i) + ".yaml"}
		if i > 0 && bytes.Equal(step.Values.YAML, s.Steps[i-1].Values.YAML) {
			files.Values = saved[i-1].Values
		}
		step.StepSpec.Chart, step.StepSpec.Values, step.Set = files.Chart, files.Values, step.Values.Integers
		saved, spec.Steps = append(saved, files), append(spec.Steps, step.StepSpec)
		problems = append(problems, safefile.Write(filepath.Join(dir, files.Values), step.Values.YAML))
	}
	if len(s.Setup) > 0 {
		spec.Setup = setupFile
		var text []byte
		for _, object := range s.Setup {
			document, err := yaml.Marshal(object.Object)
			text, problems = append(append(text, "---\n"...), document...), append(problems, err)
		}
		problems = append(problems, safefile.Write(filepath.Join(dir, setupFile), text))
	}
	if c.Finding != nil {
		spec.Claim, spec.Expect = c.Finding.Message, seenOutcomes(c.run())
	}
	text, err := textfile.Encode("", spec)
	problems = append(problems, err, safefile.Write(filepath.Join(dir, catalogue.FileName), text))
	if s.Expected != nil {
		text, err := s.Expected.Encode()
		problems = append(problems, err, safefile.Write(filepath.Join(dir, expected.FileName), text))
	}
	return saved, errors.Join(problems...)
}

const setupFile = "setup.yaml"

func numbered(name string, index int) string {
	if index == 0 {
		return name
	}
	return fmt.Sprintf("%s-%d", name, index+1)
}

func seenOutcomes(run *results.Run) map[string]map[string][]string {
	sentences := map[trace.Outcome]string{trace.Succeeded: "succeeds", trace.Failed: "fails", trace.Stuck: "is stuck", trace.Unsupported: "is unsupported"}
	expect := map[string]map[string][]string{}
	for _, cell := range run.Cells {
		steps := map[string][]string{}
		for _, step := range cell.Steps {
			if sentence, ok := sentences[step.Outcome]; ok {
				steps[step.Label()] = []string{sentence}
			}
		}
		expect[cell.Column.Released().String()] = steps
	}
	return expect
}

// warning says which files are not masked.
const warning = "The folder " + scenarioDir + "/ holds the chart's own text, its values and its setup, unmasked, with any Secret data in them. Read it before you share it."

func (c Case) readme() string {
	return `# Evidence

Format version 1.

**` + warning + `**
results.json and report.html hold the text of its hook templates, with Secret data masked. Every file names its objects.

| File | Holds |
|---|---|
| issue.md | The bug report, ready to paste |
| reproduce.sh | The same steps as a script, which exits 1 while the bug is there and 0 once it is fixed |
| scenario/ | The chart, as a scenario: ` + "`hookdiff run ./scenario`" + ` |
| report.html, summary.md, junit.xml | The timelines and the verdicts |
| results.json | Every repeat's trace |
| logs/ | Each cell's log, and the logs of the engines' servers, which ran only these cells |
`
}
