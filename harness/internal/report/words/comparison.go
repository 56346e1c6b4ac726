package words

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func comparisonCounts(c *results.Comparison) []string {
	counts := []string{fmt.Sprintf("%s against %s in %s", c.Contrast.Head.Title(), c.Contrast.Base.Title(), phrase.Count(len(c.Matrix), "scenario"))}
	for _, effect := range results.Effects {
		others := slices.DeleteFunc(slices.Clone(c.Contrast.Differences), func(d results.Difference) bool { return d.Effect != effect })
		if len(others) > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", len(others), effect))
		}
	}
	if len(c.Contrast.Differences) == 0 {
		counts = append(counts, "no difference was shown")
	}
	return append(counts, verdictCounts(&c.Run, results.Inconclusive, results.Skipped)...)
}

func comparisonNotes(c results.Contrast) (notes []string) {
	if c.Charts > 0 {
		notes = append(notes, fmt.Sprintf("It also explored %s, whose finds are among the scenarios.", phrase.Count(c.Charts, "generated chart")))
	}
	if len(c.Races) > 0 {
		notes = append(notes, fmt.Sprintf("Results vary from run to run in %s, and the builds differ there no more than luck explains.", phrase.List(c.Races)))
	}
	if len(c.LeftOut) > 0 {
		notes = append(notes, fmt.Sprintf("Since they need a further tool, these run only if you name them: %s.", phrase.List(c.LeftOut)))
	}
	return notes
}

// Difference is one cause of a comparison, as every report has it.
type Difference struct {
	Effect results.Effect
	// Scenario is the smallest that shows it. Title is the effect with its rule, and Others may be "".
	Scenario, Title, Others, Evidence string
	Sentences                         []string
}

const mostSentences = 6

// Differences has the worst first.
func Differences(c *results.Comparison) (worded []Difference) {
	for _, d := range c.Contrast.Differences {
		own := Difference{Effect: d.Effect, Scenario: d.Scenarios[0], Title: strings.TrimSuffix(string(d.Effect)+": "+d.Rule, ": "), Sentences: d.Sentences}
		if more := len(d.Sentences) - mostSentences; more > 0 {
			left := fmt.Sprintf("The timelines show %s.", phrase.Count(more+1, "more difference"))
			own.Sentences = slices.Concat(d.Sentences[:mostSentences-2], d.Sentences[len(d.Sentences)-1:], []string{left})
		}
		if len(d.Scenarios) > 1 {
			own.Others = "The same shows in " + phrase.List(d.Scenarios[1:]) + "."
		}
		own.Evidence = commandFor("evidence", &c.Run, c.Scenario(own.Scenario), []trace.Column{c.Contrast.Base, c.Contrast.Head})
		worded = append(worded, own)
	}
	return worded
}
