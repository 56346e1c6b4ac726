// Package junit writes a run as JUnit XML: a suite for each scenario, a case for each engine.
package junit

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

// seconds is never left out, since some readers then show "NaN", and never has an exponent.
type seconds float64

func (s seconds) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%.2f", float64(s)), nil }

type counts struct {
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Seconds  seconds `xml:"time,attr"`
}

type document struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	counts
	Suites []suite `xml:"testsuite"`
}

type suite struct {
	Name string `xml:"name,attr"`
	counts
	Cases []testCase `xml:"testcase"`
}

// testCase has a Failure if it is not as expected, and an Error if it is inconclusive.
type testCase struct {
	Class   string  `xml:"classname,attr"`
	Name    string  `xml:"name,attr"`
	Seconds seconds `xml:"time,attr"`
	File    string  `xml:"file,attr,omitempty"`
	Line    int     `xml:"line,attr,omitempty"`
	Failure *detail `xml:"failure"`
	Error   *detail `xml:"error"`
	Skipped *detail `xml:"skipped"`
}

type detail struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func newDetail(lines ...string) *detail {
	return &detail{Message: phrase.Shorten(phrase.Line(lines[0]), 300), Text: phrase.Visible(strings.Join(lines, "\n"))}
}

func mismatchDetail(mismatches []results.Mismatch) *detail {
	if len(mismatches) == 0 {
		return nil
	}
	var lines []string
	for _, m := range mismatches {
		lines = append(lines, fmt.Sprintf("expected %s; seen %s", strings.TrimPrefix(m.Step+": "+m.Expected, ": "), m.Seen))
	}
	return newDetail(lines...)
}

func (d *document) add(name string, cases []testCase) {
	s := suite{Name: phrase.Line(name), Cases: cases}
	named := map[string]int{}
	for i, c := range cases {
		cases[i].Class, cases[i].Name = s.Name, phrase.Line(c.Name)
		// GitLab keeps only the first of the cases that share a name, so a pass could hide a failure.
		named[cases[i].Name]++
		if count := named[cases[i].Name]; count > 1 {
			cases[i].Name += fmt.Sprintf(" (%d)", count)
		}
		for _, total := range []*counts{&s.counts, &d.counts} {
			total.Tests++
			total.Seconds += c.Seconds
			switch {
			case c.Failure != nil:
				total.Failures++
			case c.Error != nil:
				total.Errors++
			case c.Skipped != nil:
				total.Skipped++
			}
		}
	}
	if len(cases) > 0 {
		d.Suites = append(d.Suites, s)
	}
}

// Encode returns the file's text.
func Encode(result results.Result) ([]byte, error) {
	run := result.Whole()
	d, repeats := document{Name: "hookdiff"}, run.Repeats()
	for _, row := range run.Matrix {
		var cases []testCase
		for _, square := range row.Squares {
			c := testCase{Name: square.Column.String(), Failure: mismatchDetail(square.Mismatches)}
			c.Seconds = seconds(repeats[results.Key{Scenario: row.Scenario, Column: square.Column}][square.Shown].Seconds)
			switch square.Verdict {
			case results.Inconclusive:
				c.Error = newDetail(square.Problem)
			case results.Skipped:
				c.Skipped = newDetail(square.Problem)
			}
			cases = append(cases, c)
		}
		if len(row.Mismatches) > 0 {
			cases = append(cases, testCase{Name: "divergences", Failure: mismatchDetail(row.Mismatches)})
		}
		d.add(row.Scenario, cases)
	}
	var doubts []testCase
	for i, doubt := range result.Doubts() {
		doubts = append(doubts, testCase{Name: fmt.Sprint("doubt ", i+1), Error: newDetail(doubt)})
	}
	if r, isRepository := result.(*results.Repository); isRepository {
		d.add("findings", findingCases(r))
		doubts = append(doubts, uncheckedCases(r)...)
	}
	d.add("run", doubts)
	text, err := xml.MarshalIndent(d, "", " ")
	return append([]byte(xml.Header), append(text, '\n')...), err
}

func findingCases(r *results.Repository) (cases []testCase) {
	locate := words.Locator(r)
	for _, f := range results.FindingsOf(r) {
		c := testCase{Name: strings.TrimSpace(f.Release + " " + f.Rule + " " + f.String())}
		if f.Template != "" {
			c.File, c.Line = locate(f)
		}
		if f.Fails(r.Request.FailOn) {
			c.Failure = newDetail(f.Message, words.Place(f), f.Fix)
		}
		cases = append(cases, c)
	}
	return cases
}

func uncheckedCases(r *results.Repository) (cases []testCase) {
	for _, release := range r.Releases {
		if release.BadInput != "" || release.LeavesDoubt() {
			cases = append(cases, testCase{Name: release.Name, Error: newDetail(cmp.Or(release.BadInput, release.NotChecked))})
		} else if release.Check == nil {
			cases = append(cases, testCase{Name: release.Name, Skipped: newDetail(cmp.Or(release.Skipped, release.NotChecked))})
		}
	}
	return cases
}
