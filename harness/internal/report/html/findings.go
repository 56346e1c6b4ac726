package html

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

// findingCard has all that belongs to one finding: its events, its template, and its fixes.
type findingCard struct {
	Rule, Title, Message, Advice, Accepted, Page, Release string
	Severity                                              results.Severity
	OnlyCompared                                          bool
	// Row is the scenario whose cells show it, and Objects starts with its own.
	Row      string
	Objects  []trace.ID
	Columns  []trace.Column
	Template string
	Line     int
	Proof    []proof
	// File is the template below the chart, as the user named that.
	File     string
	Remedies []remedy
	Proven   []results.ProvenFix
}

type proof struct {
	Text, Step string
	Column     trace.Column
	ID         trace.ID
}

func newFindings(o words.Overview, r *results.Repository) (cards []findingCard) {
	charts := map[string]string{"": r.Request.Chart}
	for _, release := range r.Releases {
		if release.Check != nil {
			charts[release.Name] = release.Check.Request.Chart
		}
	}
	askedFor, namers := map[string]string{}, map[string]trace.Namer{}
	for _, s := range o.Scenarios {
		if s.Probe == nil {
			askedFor[s.Release] = s.Name
		}
	}
	for _, cell := range o.Cells {
		namers[cell.Scenario] = cell.Namer()
	}
	for _, f := range o.Findings {
		row := cmp.Or(f.Probe, askedFor[f.Release])
		card := newFindingCard(f, namers[row])
		card.Row, card.Remedies = row, newRemedies(f.Remedies, o.Scenario(row).Objects, namers[row])
		card.File = strings.TrimSuffix(charts[f.Release], "/") + "/" + f.Template
		card.Proven = slices.DeleteFunc(slices.Clone(r.Request.Fixes), func(fix results.ProvenFix) bool { return fix.Rule != f.Rule || fix.Ref != f.Ref })
		cards = append(cards, card)
	}
	return cards
}

func newFindingCard(f results.Finding, namer trace.Namer) findingCard {
	card := findingCard{
		Rule:         f.Rule,
		Title:        cmp.Or(rulebook.Describe(f.Rule), f.Rule),
		Message:      f.Message,
		Advice:       f.Fix,
		Accepted:     f.Accepted,
		Page:         f.Page,
		Release:      f.Release,
		Severity:     f.Severity,
		OnlyCompared: f.OnlyCompared,
		Columns:      f.Columns,
		Template:     f.Template,
		Line:         max(1, f.Line),
	}
	for _, ref := range f.Objects() {
		card.Objects = append(card.Objects, namer.ID(ref, ""))
	}
	for _, p := range f.Proof {
		card.Proof = append(card.Proof, proof{Text: words.Proof(p), Step: p.Step, Column: p.Column, ID: namer.Event(p.Event)})
	}
	return card
}
