package engine

import (
	"regexp"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Script is a tool's lines of reproduce.sh. They make their requests with the code that a run uses, so that the two cannot drift apart.
//
// They may use $release, $ns, $timeout in seconds, and the scratch folder $work.
type Script struct {
	// Needs says what the person who runs it must have.
	Needs string
	// Functions defines what Step's commands call.
	Functions string
	// Begin returns the lines before the first step.
	Begin func(namespaceAdmin bool) string
	// Step returns "" for a step that the tool cannot do.
	Step func(ScriptStep) string
	// Interrupt stops the step's command, which runs in the background. It is "" for a tool that has no way to.
	Interrupt string
	// End lets go of the release, so that the next column does not meet it.
	End string
}

// ScriptStep is a step as the script has it.
type ScriptStep struct {
	Request
	// Earlier holds the steps before it.
	Earlier []Request
	Column  trace.Column
	Pace    Pace
	// ChartDir and ValuesFile are relative to the script's working folder. Changed is true if they differ from the last step's.
	ChartDir, ValuesFile string
	Changed              bool
	NamespaceAdmin       bool
	// Groups gives the API group of each of the chart's objects.
	Groups map[trace.ID]string
}

const variableMark = "\u2063"

// Variable stands for a variable of the script inside text that Quote will quote.
func Variable(name string) string { return variableMark + name + variableMark }

var variable = regexp.MustCompile(variableMark + `[a-z]+` + variableMark)

// Quote makes each text one word of the shell's, in which only a Variable is expanded.
func Quote(texts ...string) string {
	words := make([]string, len(texts))
	for i, text := range texts {
		at := 0
		for _, span := range variable.FindAllStringIndex(text, -1) {
			if span[0] > at {
				words[i] += shellescape.Quote(text[at:span[0]])
			}
			words[i] += `"${` + strings.Trim(text[span[0]:span[1]], variableMark) + `}"`
			at = span[1]
		}
		if at < len(text) || at == 0 {
			words[i] += shellescape.Quote(text[at:])
		}
	}
	return strings.Join(words, " ")
}

// WithRelease puts the script's release in place of the word that stands for it in an object's ID.
func WithRelease(text string) string {
	return strings.ReplaceAll(text, trace.ReleasePlaceholder, Variable("release"))
}
