package finding

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// sentences is the whole message. The columns, the endings and the other objects are known only after the merge.
func (c candidate) sentences(deployedBy string) string {
	message, guess := c.Message, c.violation.Guess
	switch {
	case c.origin != ofViolation:
	case guess != nil && !guess.Prevents:
		message = fmt.Sprintf("%s, since %s. If so, then under %s, %s", guessed(*guess), guess.Because, phrase.Titles(c.Columns), message)
	case c.violation.Premise != "":
		message = fmt.Sprintf("If %s, then under %s, %s", c.violation.Premise, phrase.Titles(c.Columns), message)
	default:
		message = "Under " + phrase.Titles(c.Columns) + ", " + message
	}
	message += c.othersSentence() + c.endingSentence()
	unharmed := slices.DeleteFunc(slices.Clone(c.keptUnder), func(column trace.Column) bool { return slices.Contains(c.Columns, column) })
	if len(unharmed) > 0 {
		message += " Under " + phrase.Titles(unharmed) + " it stays as it is."
	}
	if guess != nil && guess.Prevents {
		message += fmt.Sprintf(" But %s first, since %s. This is an error unless it does.", guessed(*guess), guess.Because)
	}
	if c.origin == ofViolation && c.violation.Step.Cell.IsProbe(results.FreshInstall) {
		message += " This shows where the newer release is installed by itself."
	}
	if c.OnlyCompared {
		message += fmt.Sprintf(" This does not fail the check, since %s deploys the release.", trace.ToolNamed(deployedBy).Title)
	}
	return message
}

func guessed(guess guarantee.Guess) string {
	switch {
	case guess.FinalizedBy != "":
		return fmt.Sprintf("%s may put a finalizer on %s", guess.FinalizedBy, guess.Object)
	case guess.DeletedBy != "":
		return fmt.Sprintf("%s may delete %s", guess.DeletedBy, guess.Object)
	case guess.WrittenBy != "":
		return fmt.Sprintf("%s may write %s of %s", guess.WrittenBy, guess.Field, guess.Object)
	default:
		return fmt.Sprintf("%s may wait for %s", guess.Object, guess.ReadyAfter)
	}
}

// advice adds the chart's own values that would do, and how to settle a guess.
func (c candidate) advice(hints []results.ValueHint) string {
	advice := c.Fix
	for _, hint := range hints {
		if hint.Rule == c.Rule && hint.Cause == c.Cause && slices.Contains(c.Objects(), hint.Ref) {
			advice += " " + hint.Advice
			break
		}
	}
	guess := c.violation.Guess
	if guess == nil {
		return advice
	}
	assume := fmt.Sprintf("If the chart's code does that, put `- %s` under `assume` in a file for --assume.", guess.Entry())
	if guess.Prevents {
		return assume + " The rest is for a chart whose code does not. " + advice
	}
	accept := fmt.Sprintf("If it does not, put `- {rule: %s, object: %s, reason: ...}` under `accept` in a file for --accept.", c.Rule, c.Ref)
	return advice + " " + assume + " " + accept
}

// mostNamed is how many further objects a message names, unless it is an error's.
const mostNamed = 8

func (c candidate) othersSentence() string {
	if len(c.Others) == 0 {
		return ""
	}
	var names []string
	for _, ref := range c.Others {
		names = append(names, ref.String())
	}
	if len(names) > mostNamed && c.Severity != results.Error {
		names = append(names[:mostNamed], fmt.Sprintf("%d more", len(names)-mostNamed))
	}
	return " The same goes for " + phrase.List(names) + "."
}

// endingSentence names the columns only if the step ends in more than one way.
func (c candidate) endingSentence() string {
	var endings []string
	columns := map[string][]trace.Column{}
	for i, ending := range c.endings {
		if ending != "" && columns[ending] == nil {
			endings = append(endings, ending)
		}
		columns[ending] = append(columns[ending], c.Columns[i])
	}
	if len(endings) == 1 && len(columns) == 1 {
		return " The " + endings[0] + "."
	}
	var text string
	for _, ending := range endings {
		text += fmt.Sprintf(" Under %s the %s.", phrase.Titles(columns[ending]), ending)
	}
	return text
}

// ending is how the step ends because of the violation, such as "install fails", or "".
func ending(v guarantee.Violation) string {
	step := v.Step
	awaitsDeployment := slices.ContainsFunc(step.Blockers, func(b trace.Blocker) bool {
		return b.Kind == "Deployment" && !b.Incidental && b.Cause != trace.CauseSuspended && b.Cause != trace.CauseFinalizer
	})
	switch {
	case !v.BreaksStep || v.Breach == guarantee.GivesUp:
		return ""
	case step.Outcome == trace.Stuck && awaitsDeployment && step.Op != trace.Uninstall:
		return step.Label() + " hangs until the Deployment's progress deadline, ten minutes by default, and then fails"
	case step.Outcome == trace.Stuck:
		return step.Label() + " never ends"
	case step.TimedOut:
		return step.Label() + " fails at its timeout"
	default:
		return step.Label() + " fails"
	}
}
