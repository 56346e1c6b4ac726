package finding

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// merger makes one finding of all the candidates that have one cause.
type merger struct {
	accepted []results.Acceptance
	findings []results.Finding
	// owner maps an object to the finding that explains it.
	owner    map[trace.Ref]int
	happened map[occurrence]bool
	// unstarted maps a step that failed with no event to the object that its finding names.
	unstarted map[int]trace.Ref
}

// occurrence is a rule that applied to an object in one place.
type occurrence struct {
	rule string
	ref  trace.Ref
	at   place
}

// merge takes the candidates with causes before their effects.
func merge(candidates []candidate, accepted []results.Acceptance) []results.Finding {
	m := merger{accepted: accepted, owner: map[trace.Ref]int{}, happened: map[occurrence]bool{}, unstarted: map[int]trace.Ref{}}
	for _, c := range candidates {
		m.add(c)
	}
	return m.findings
}

func (m *merger) add(c candidate) {
	if c.unstarted {
		if first, ok := m.unstarted[c.at.step]; ok {
			c.Ref = first
		}
		m.unstarted[c.at.step] = c.Ref
	}
	i, taken := m.owner[c.Ref]
	if taken && c.at == (place{}) {
		return
	}
	isAccepted := func(entry results.Acceptance) bool { return entry.Covers(m.findings[i]) }
	if taken && m.findings[i].Rule != c.Rule && c.Severity == results.Error && slices.ContainsFunc(m.accepted, isAccepted) {
		// What is accepted explains only the steps in which it happened.
		taken = m.happened[occurrence{m.findings[i].Rule, c.Ref, c.at}]
	}
	for _, ref := range c.refs() {
		m.happened[occurrence{c.Rule, ref, c.at}] = true
	}
	if taken && c.Severity.Rank() <= m.findings[i].Severity.Rank() {
		f := &m.findings[i]
		if f.Rule == c.Rule && f.Ref == c.Ref && f.Severity == c.Severity && len(f.Columns) > 0 && !slices.Contains(f.Columns, c.at.column) {
			f.Columns = append(f.Columns, c.at.column)
		}
		return
	}
	if taken && m.findings[i].Ref == c.Ref {
		m.findings[i] = c.Finding
	} else {
		i, m.findings = len(m.findings), append(m.findings, c.Finding)
	}
	m.owner[c.Ref] = i
	for _, ref := range c.also {
		if _, taken := m.owner[ref]; !taken {
			m.owner[ref] = i
		}
	}
}
