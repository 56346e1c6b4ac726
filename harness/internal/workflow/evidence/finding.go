package evidence

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/check"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// projectOfFinding is the first tool that shows it. A finding of the annotations alone is about the tool that defines them.
func projectOfFinding(f results.Finding) string {
	if len(f.Columns) == 0 || !trace.IsTool(f.Columns[0].Tool) {
		return engines.All[0].Name
	}
	return f.Columns[0].Tool
}

// choose returns the finding that --finding names, or else the gravest.
func (q *Request) choose(findings []results.Finding) (results.Finding, error) {
	rule, object, _ := strings.Cut(q.Finding, ":")
	at := slices.IndexFunc(findings, func(found results.Finding) bool {
		named := slices.ContainsFunc(found.Objects(), func(ref trace.Ref) bool { return ref.String() == object })
		return (rule == "" || found.Rule == rule || slices.Contains(found.SplitFrom, rule)) && (object == "" || named)
	})
	switch {
	case at < 0:
		return results.Finding{}, fault.Inputf("the saved run has no such finding; `hookdiff report DIR --timelines` lists them")
	case findings[at].Probe != "":
		return results.Finding{}, fault.Inputf("%s %s was shown by a probe, and evidence repeats only the steps that were asked for. "+
			"Check again with --from or --assume, or name another finding with --finding", findings[at].Rule, findings[at].Ref)
	default:
		return findings[at], nil
	}
}

func (q *Request) ofFinding(ctx context.Context, saved *results.Repository, printer *terminal.Printer) (Case, error) {
	wanted, err := q.choose(results.FindingsOf(saved))
	if err != nil {
		return Case{}, err
	}
	c := Case{Finding: &wanted, Project: cmp.Or(q.Project, projectOfFinding(wanted)), Shown: map[trace.Column]int{}}
	request, err := q.Chart.Repeat(saved)
	if err != nil {
		return c, err
	}
	subject, err := request.Load(ctx, q.Renderers(), q.Progress.Note)
	if err != nil {
		return c, err
	}
	if err := request.PrepareOut(&q.Options); err != nil {
		return c, err
	}
	if q.FailJobs = saved.Request.FailJobs; len(q.FailJobs) > 0 || len(subject.Spec.Assume) > 0 {
		q.Cluster = results.EmbeddedCluster
	}
	if q.Minimize {
		whole := subject
		if subject, err = minimizeFor(ctx, whole, wanted, q.Options); err != nil {
			return c, err
		}
		printer.Println(fmt.Sprintf("minimized from %d objects to %d", len(whole.Documents), len(subject.Documents)))
	}
	c.Scenario = subject.Scenario
	q.Engines = append(slices.Clone(q.Engines), engines.NewestLine(c.Project).String())
	err = c.recordFinding(ctx, subject, q.Options)
	return c, err
}

// minimizeFor runs its trials on the embedded cluster. The result is then recorded like any other, on new clusters.
func minimizeFor(ctx context.Context, subject *check.Subject, wanted results.Finding, options trial.Options) (_ *check.Subject, err error) {
	options.Cluster, options.Repeat, options.Out = results.EmbeddedCluster, 1, ""
	trials := check.NewChecker(options)
	defer func() { err = errors.Join(err, trials.Close()) }()
	goal := Goal{Essential: wanted.Ref}
	for _, proof := range wanted.Proof {
		goal.Related = append(goal.Related, proof.Ref)
	}
	goal.Holds = func(candidate *check.Subject) (bool, error) {
		options.Progress.Note(fmt.Sprintf("minimizing: trying %d of %d objects", len(candidate.Documents), len(subject.Documents)))
		tried, err := trials.Try(ctx, candidate)
		if err != nil {
			return false, err
		} else if tried.Problem != "" {
			return false, errors.New(tried.Problem)
		}
		_, isShown := shows(tried, wanted)
		return isShown, nil
	}
	return Minimize(ctx, subject, goal, options.Renderers())
}

// recordFinding gives each repeat new clusters, since a user's chart has one fixed release name. The logs are the last one's.
func (c *Case) recordFinding(ctx context.Context, subject *check.Subject, options trial.Options) error {
	repeats := options.Repeat
	var earlier []trace.Cell
	for options.Repeat = 1; repeats > 0; repeats-- {
		r, err := check.OfChart(subject, options).Check(ctx)
		if c.Result = r; err != nil || trouble(r) != "" {
			return err
		}
		own := r.Releases[0].Check
		found, isShown := shows(own, *c.Finding)
		for _, column := range r.Columns {
			if isShown && (len(found.Columns) == 0 || slices.Contains(found.Columns, column)) {
				c.Shown[column]++
			}
		}
		for i := range earlier {
			earlier[i].Repeat, earlier[i].Log = earlier[i].Repeat+1, ""
		}
		own.Cells = append(own.Cells, earlier...)
		earlier = slices.Clone(own.Cells)
	}
	if trial.Judge(c.Result); len(c.Shown) == 0 {
		return fmt.Errorf("the finding did not show again on the %s cluster; the logs are in %s", c.run().Cluster.Type, options.Out)
	}
	return nil
}

// shows judges the check, and looks for the same finding in it.
func shows(checked *results.Check, wanted results.Finding) (results.Finding, bool) {
	finding.Judge(checked)
	for _, found := range checked.Findings {
		if found.Rule == wanted.Rule && slices.Contains(found.Objects(), wanted.Ref) && found.Severity == wanted.Severity {
			return found, true
		}
	}
	return results.Finding{}, false
}

// trouble says why a result is no evidence, or is "".
func trouble(result results.Result) string {
	doubts := result.Whole().Troubles()
	for _, cell := range result.Whole().Cells {
		if cell.Steps[0].Outcome == trace.Skipped {
			doubts = append(doubts, cell.Steps[0].Message)
		}
	}
	return cmp.Or(doubts...)
}
