// Package sarif writes findings as SARIF 2.1.0, for code scanning.
package sarif

import (
	"cmp"
	"encoding/json"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/finding"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
	"github.com/hookdiff/hookdiff/harness/internal/results"
)

type log struct {
	Schema  string `json:"$schema"`
	Version string `json:"version"`
	Runs    [1]struct {
		Tool struct {
			Driver driver `json:"driver"`
		} `json:"tool"`
		Results []result `json:"results"`
	} `json:"runs"`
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
	HelpURI          string `json:"helpUri,omitempty"`
}

type result struct {
	RuleID       string            `json:"ruleId"`
	Level        string            `json:"level"`
	Message      text              `json:"message"`
	Locations    [1]location       `json:"locations"`
	Fingerprints map[string]string `json:"partialFingerprints"`
	Suppressions []suppression     `json:"suppressions,omitempty"`
}

type location struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine int `json:"startLine"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

type suppression struct {
	Kind          string `json:"kind"`
	Justification string `json:"justification"`
}

// In a SARIF message, brackets make a link and braces a placeholder.
var escape = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// Encode places each finding below the chart's folder, as seen from the working directory.
func Encode(findings []results.Finding, chart, version string) ([]byte, error) {
	document := log{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0"}
	run := &document.Runs[0]
	run.Tool.Driver, run.Results = driver{Name: "hookdiff", Version: version, InformationURI: words.Repository, Rules: []rule{}}, []result{}
	folder := chartFolder(chart)
	for _, f := range findings {
		if rules := &run.Tool.Driver.Rules; !slices.ContainsFunc(*rules, func(known rule) bool { return known.ID == f.Rule }) {
			*rules = append(*rules, rule{ID: f.Rule, ShortDescription: text{cmp.Or(finding.Describe(f.Rule), f.Rule)}, HelpURI: f.Page})
		}
		message := f.String() + ": " + f.Message
		if f.Fix != "" {
			message += " Fix: " + f.Fix
		}
		r := result{
			RuleID: f.Rule, Level: strings.Replace(string(f.Severity), "info", "note", 1), Message: text{escape.Replace(words.Line(message))},
			Fingerprints: map[string]string{"hookdiffObject/v1": f.Rule + " " + f.Namespace + "/" + f.String()},
		}
		r.Locations[0].Physical.Artifact.URI = (&url.URL{Path: path.Join(folder, cmp.Or(f.Template, "Chart.yaml"))}).String()
		r.Locations[0].Physical.Region.StartLine = max(1, f.Line)
		if f.Accepted != "" {
			r.Suppressions = []suppression{{Kind: "external", Justification: f.Accepted}}
		}
		run.Results = append(run.Results, r)
	}
	return json.MarshalIndent(document, "", " ")
}

func chartFolder(chart string) string {
	if info, err := os.Stat(chart); err != nil || !info.IsDir() {
		return ""
	}
	if here, err := os.Getwd(); err == nil && filepath.IsAbs(chart) {
		if relative, err := filepath.Rel(here, chart); err == nil && filepath.IsLocal(relative) {
			chart = relative
		}
	}
	return filepath.ToSlash(chart)
}
