package fix

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// identity is equal for one finding in two runs.
type identity struct {
	rule string
	ref  trace.Ref
}

// identities has one for each of the finding's objects. An object with a random name goes by its template.
func identities(r *results.Check, f results.Finding) []identity {
	var all []identity
	for _, ref := range f.Objects() {
		for _, s := range r.Scenarios {
			if at := slices.IndexFunc(s.Objects, func(o trace.Object) bool { return o.Ref == ref && o.Is(trace.UnstableName) }); at >= 0 {
				ref.Name = s.Objects[at].Template
			}
		}
		all = append(all, identity{f.Rule, ref})
	}
	return all
}

// judged is a run with its findings by identity.
type judged struct {
	*results.Check
	found map[identity]results.Finding
}

func judgeRun(r *results.Check) judged {
	finding.Judge(r)
	j := judged{Check: r, found: map[identity]results.Finding{}}
	// A finding of the annotations may be folded into another. It is no news when it shows by itself.
	for _, f := range slices.Concat(r.Request.Lint, r.Findings) {
		for _, id := range identities(r, f) {
			known := j.found[id]
			if known.Severity.Rank() > f.Severity.Rank() {
				continue
			} else if known.Severity == f.Severity {
				f.Columns = slices.Concat(known.Columns, f.Columns)
			}
			j.found[id] = f
		}
	}
	return j
}

// has reports whether the run has the other's finding under the column, at least as grave. A zero column stands for any.
func (j judged) has(other *results.Check, f results.Finding, column trace.Column) bool {
	return !slices.ContainsFunc(identities(other, f), func(id identity) bool {
		known, ok := j.found[id]
		return !ok || known.Severity.Rank() < f.Severity.Rank() || (column != trace.Column{} && !slices.Contains(known.Columns, column))
	})
}

// hid reports whether the run did not get through the finding's step under the column, and so could not show it.
func (j judged) hid(f results.Finding, column trace.Column) bool {
	for _, cell := range j.AskedFor() {
		for _, step := range cell.Steps {
			if cell.Column == column && (step.Broke() || step.Outcome == trace.Skipped) && (step.Label() == f.Step || f.Probe != "") {
				return true
			}
		}
	}
	return false
}

// isAbout is true if the finding is on one of the objects, or on a copy of one.
func isAbout(f results.Finding, refs []trace.Ref) bool {
	return slices.ContainsFunc(f.Objects(), func(own trace.Ref) bool {
		return slices.ContainsFunc(refs, func(ref trace.Ref) bool { return isSameOrCopy(own, ref) })
	})
}

// objection says why a run does not prove a candidate, or is "" if it has nothing against it.
func (s *state) objection(after *results.Check, target results.Finding, c candidate) string {
	if trouble := troubleIn(after); trouble != "" {
		return trouble
	}
	aimedAt := identities(s.run.Check, target)
	for _, f := range after.Findings {
		ids := identities(after, f)
		isAmong := func(list []identity) bool {
			return slices.ContainsFunc(ids, func(id identity) bool { return slices.Contains(list, id) })
		}
		switch {
		case f.Accepted != "":
		case isAmong(aimedAt) && f.Severity != results.Info && !s.isOfOtherColumns(after, f, target):
			return "the finding stays. " + f.Message
		case f.Severity.Rank() < target.Severity.Rank():
		case isAmong(s.removed) && !s.run.has(after, f, trace.Column{}):
			return "it brings back what an earlier fix removed: " + describe(f)
		case !s.isNoNews(after, f, c):
			return "it adds " + describe(f)
		}
	}
	return ""
}

// isOfOtherColumns is true for a finding that only other columns show, and that they had before. A milder one may have been hidden by the target.
func (s *state) isOfOtherColumns(after *results.Check, f, target results.Finding) bool {
	isNew := func(column trace.Column) bool {
		isMilder := f.Severity.Rank() < target.Severity.Rank()
		return slices.Contains(target.Columns, column) || (!isMilder && !s.run.has(after, f, column))
	}
	return len(f.Columns) > 0 && len(target.Columns) > 0 && !slices.ContainsFunc(f.Columns, isNew)
}

// isNoNews is true if, under each of its columns, the finding was there before or lay behind the one that is being fixed.
func (s *state) isNoNews(after *results.Check, f results.Finding, c candidate) bool {
	if len(f.Columns) == 0 {
		return s.run.has(after, f, trace.Column{})
	}
	return !slices.ContainsFunc(f.Columns, func(column trace.Column) bool {
		wasHidden := s.run.hid(f, column) && (!isAbout(f, c.touched) || s.run.has(after, f, trace.Column{}))
		return !wasHidden && !s.run.has(after, f, column)
	})
}

func troubleIn(r *results.Check) string {
	doubts := r.Troubles()
	if len(doubts) == 0 {
		return ""
	}
	return "its run is inconclusive. " + doubts[0]
}

func describe(f results.Finding) string {
	return fmt.Sprintf("the %s %s %s. %s", f.Severity, f.Rule, f.Ref, f.Message)
}

// broke reports whether the finding's step failed or hung, under any of its columns.
func (j judged) broke(f results.Finding) bool {
	return slices.ContainsFunc(j.Cells, func(cell trace.Cell) bool {
		isOwn := slices.Contains(f.Columns, cell.Column) && cell.Scenario == cmp.Or(f.Probe, j.Scenarios[0].Name)
		return isOwn && slices.ContainsFunc(cell.Steps, func(step trace.Step) bool { return step.Label() == f.Step && step.Broke() })
	})
}
