package results

import (
	"path"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Severity is how much a finding matters. Never is only a threshold.
type Severity string

// The severities, and the threshold that none reaches.
const (
	Info    Severity = "info"
	Warning Severity = "warning"
	Error   Severity = "error"
	Never   Severity = "never"
)

// Rank orders severities. It is -1 for an unknown one.
func (s Severity) Rank() int { return slices.Index([]Severity{Info, Warning, Error, Never}, s) }

// Finding is one cause of trouble in a chart.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	// Guarantee is the one that is broken, and Cause what explains that. A difference between the engines has neither, and a finding of `lint` no cause.
	Guarantee string `json:"guarantee,omitempty"`
	Cause     string `json:"cause,omitempty"`
	trace.Ref
	// Others lists the further objects that the same cause touches.
	Others []trace.Ref `json:"others,omitempty"`
	// SplitFrom names the more general rules whose acceptances cover it too.
	SplitFrom []string `json:"splitFrom,omitempty"`
	Message   string   `json:"message"`
	// Fix is advice that has not been run. Remedies are what `hookdiff fix` tries, the likeliest first.
	Fix      string        `json:"fix,omitempty"`
	Remedies []edit.Remedy `json:"remedies,omitempty"`
	// Probe names the scenario that shows it, unless the steps that were asked for do.
	Probe   string         `json:"probe,omitempty"`
	Columns []trace.Column `json:"engines,omitempty"`
	Step    string         `json:"step,omitempty"`
	// Template is relative to the chart's folder.
	Template string `json:"template,omitempty"`
	Line     int    `json:"line,omitempty"`
	// ChangedAt lists the lines of the change that lead to it, each as FILE:LINE.
	ChangedAt []string `json:"changedAt,omitempty"`
	// Proof is the few events that show it.
	Proof []Proof `json:"proof,omitempty"`
	// Page explains its kind of divergence, and Scenario shows it on the smallest chart.
	Page     string `json:"page,omitempty"`
	Scenario string `json:"scenario,omitempty"`
	// Release names its row, in a run of several.
	Release string `json:"release,omitempty"`
	// OnlyCompared is true if only tools that do not deploy the release show it.
	OnlyCompared bool `json:"onlyCompared,omitempty"`
	// Accepted is the user's reason to live with it.
	Accepted string `json:"accepted,omitempty"`
}

// Proof is an event with its place.
type Proof struct {
	Column trace.Column `json:"engine"`
	Step   string       `json:"step"`
	trace.Event
}

// Acceptance is an entry of the user's file of accepted findings.
type Acceptance struct {
	Rule string `json:"rule" yaml:"rule"`
	// Object is Kind/name, with * as a wildcard. Without it the whole rule is accepted.
	Object string `json:"object,omitempty" yaml:"object"`
	Reason string `json:"reason" yaml:"reason"`
}

// Covers reports whether the entry accepts the finding.
func (a Acceptance) Covers(f Finding) bool {
	names := func(ref trace.Ref) bool {
		matches, _ := path.Match(a.Object, ref.String())
		return matches || a.Object == ""
	}
	return (a.Rule == f.Rule || slices.Contains(f.SplitFrom, a.Rule)) && slices.ContainsFunc(f.Objects(), names)
}

// Objects is the finding's own object, and then the others.
func (f Finding) Objects() []trace.Ref { return append([]trace.Ref{f.Ref}, f.Others...) }

// Unused returns the entries that accept none of the findings.
func Unused(accepted []Acceptance, findings []Finding) []Acceptance {
	return slices.DeleteFunc(slices.Clone(accepted), func(entry Acceptance) bool { return slices.ContainsFunc(findings, entry.Covers) })
}

// Fails reports whether the finding reaches the threshold, whose default is Error.
func (f Finding) Fails(threshold Severity) bool {
	if threshold == "" {
		threshold = Error
	}
	return f.Accepted == "" && !f.OnlyCompared && f.Severity.Rank() >= threshold.Rank()
}

// ProvenFix is what `hookdiff fix` has shown to remove a finding.
type ProvenFix struct {
	Rule string `json:"rule"`
	trace.Ref
	Title string `json:"title"`
	// File is in the run's folder, and may hold other fixes too. Text is its content, masked as a template is.
	File string `json:"file"`
	Text string `json:"text"`
}

// ValueHint names the chart's own values with which a user can act on the finding of one rule on one object.
type ValueHint struct {
	Rule  string `json:"rule"`
	Cause string `json:"cause,omitempty"`
	trace.Ref
	// Advice is a sentence. It holds the values' names, and none of their content.
	Advice string `json:"advice"`
}
