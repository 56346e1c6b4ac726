// Package sarif writes findings as SARIF 2.1.0, within what GitHub's code scanning documents that it reads.
package sarif

import (
	"cmp"
	"encoding/json"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

type log struct {
	Schema  string `json:"$schema"`
	Version string `json:"version"`
	Runs    []run  `json:"runs"`
}

type run struct {
	Tool struct {
		Driver driver `json:"driver"`
	} `json:"tool"`
	Automation struct {
		ID string `json:"id"`
	} `json:"automationDetails"`
	Results []result `json:"results"`
}

type driver struct {
	Name           string `json:"name"`
	Version        string `json:"version,omitempty"`
	InformationURI string `json:"informationUri"`
	Rules          []rule `json:"rules"`
}

type text struct {
	Text string `json:"text"`
}

type rule struct {
	ID               string `json:"id"`
	ShortDescription text   `json:"shortDescription"`
	FullDescription  text   `json:"fullDescription"`
	Help             text   `json:"help"`
	HelpURI          string `json:"helpUri,omitempty"`
}

type result struct {
	RuleID       string            `json:"ruleId"`
	Level        string            `json:"level"`
	Message      text              `json:"message"`
	Locations    [1]location       `json:"locations"`
	Fingerprints map[string]string `json:"partialFingerprints"`
}

type location struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region region `json:"region"`
	} `json:"physicalLocation"`
}

// region is one whole line. Without an endColumn it goes to the line's end.
type region struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
}

// In a SARIF message, brackets make a link and braces a placeholder.
var escape = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// Encode leaves accepted findings out, since GitHub ignores `suppressions` and would open an alert for each.
// command is "check" or "lint".
func Encode(checked *results.Repository, command string) ([]byte, error) {
	locate := words.Locator(checked)
	only := run{Results: []result{}}
	only.Tool.Driver = driver{Name: "hookdiff", Version: checked.Hookdiff, InformationURI: phrase.Repository, Rules: []rule{}}
	// An upload replaces the alerts of its category, which is the ID up to its last slash.
	only.Automation.ID = strings.TrimRight(cmp.Or(checked.Request.Category, defaultCategory(checked, command)), "/") + "/"
	for _, f := range results.FindingsOf(checked) {
		if f.Accepted != "" {
			continue
		}
		if rules := only.Tool.Driver.Rules; !slices.ContainsFunc(rules, func(known rule) bool { return known.ID == f.Rule }) {
			only.Tool.Driver.Rules = append(rules, newRule(f))
		}
		only.Results = append(only.Results, newResult(f, locate))
	}
	return json.MarshalIndent(log{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: inCategories(only, checked)}, "", " ")
}

// inCategories keeps an upload from closing the alerts of releases that it knows nothing of. A run of some releases has a category
// of its own, and so has one in which a release could not be judged. A whole run closes what such a one has opened.
func inCategories(whole run, checked *results.Repository) []run {
	if checked.IsOneChart() {
		return []run{whole}
	}
	if len(checked.Only) > 0 {
		whole.Automation.ID += "only/" + strings.Join(checked.Only, "+") + "/"
	}
	partial := whole
	partial.Automation.ID += "partial/"
	if !checked.IsWhole() {
		return []run{partial}
	}
	partial.Results = []result{}
	return []run{whole, partial}
}

// archiveVersion ends the name that `helm package` gives.
var archiveVersion = regexp.MustCompile(`-v?\d+\.\d+\.\d+[^/]*\.tgz$`)

// defaultCategory is the same for every run on one chart with the same values files, whatever its version.
func defaultCategory(checked *results.Repository, command string) string {
	check := checked.Request
	chart := cmp.Or(words.InRepository(check.Chart), archiveVersion.ReplaceAllString(path.Base(check.Chart), ""))
	parts := []string{chart}
	for _, file := range check.ValueFiles {
		parts = append(parts, path.Join(words.InRepository(path.Dir(file)), path.Base(file)))
	}
	if checked.ChangedSince != "" {
		// Such a run lacks the alerts of the releases that did not change, and must not close them.
		command += "-changed"
	}
	return "hookdiff/" + command + "/" + strings.Join(parts, "+")
}

func newRule(f results.Finding) rule {
	description := cmp.Or(rulebook.Describe(f.Rule), f.Rule)
	page := cmp.Or(f.Page, phrase.Repository+"/blob/main/docs/findings.md")
	return rule{
		ID:               f.Rule,
		ShortDescription: text{description},
		FullDescription:  text{description + "."},
		// GitHub shows this, and not helpUri.
		Help:    text{description + ". See " + page},
		HelpURI: page,
	}
}

func newResult(f results.Finding, locate func(results.Finding) (string, int)) result {
	message := f.String() + ": " + f.Message
	if f.Fix != "" {
		message += " " + words.Advice + ": " + f.Fix
	}
	r := result{
		RuleID:       f.Rule,
		Level:        strings.Replace(string(f.Severity), "info", "note", 1),
		Message:      text{escape.Replace(phrase.Line(message))},
		Fingerprints: map[string]string{"hookdiffObject/v1": f.Rule + " " + f.Namespace + "/" + f.String()},
	}
	if f.Release != "" {
		r.Message.Text = escape.Replace(phrase.Line(f.Release + ": " + message))
		r.Fingerprints["hookdiffObject/v1"] += " in " + f.Release
	}
	if f.OnlyCompared {
		r.Level = "note"
	}
	file, line := locate(f)
	place := &r.Locations[0].Physical
	place.Artifact.URI = (&url.URL{Path: file}).String()
	place.Region = region{StartLine: line, StartColumn: 1, EndLine: line}
	return r
}
