package suite

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/probe"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/run"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// Trials runs one user's chart after another, on clusters and engines that stay up in between. It must be closed.
type Trials struct {
	Options run.Options
	session *run.Session
	// open is false once the session has been closed. It is kept, since it knows what to mask.
	open bool
}

// run always returns a run. With an error it may have no cells.
func (t *Trials) run(ctx context.Context, scenarios []*scenario.Scenario) (r *results.Run, err error) {
	if t.open && t.session.Spent() {
		err = t.Close()
	}
	if !t.open && err == nil {
		var stranger *scenario.Scenario
		if len(scenarios) > 0 && scenarios[0].Policy.OwnCluster {
			stranger = scenarios[0]
		}
		t.session, err = run.Open(ctx, t.Options, stranger)
		t.open = true
	}
	r = t.session.Results()
	if err == nil {
		r, err = t.session.Run(scenarios)
	}
	r.Hookdiff = Version()
	return r, err
}

// Run returns the traces of the steps that were asked for, and leaves the judging to the caller.
func (t *Trials) Run(ctx context.Context, subject *Subject) (*results.Run, error) {
	runs, err := t.runAll(ctx, []*Subject{subject})
	return runs[0], err
}

// runAll returns a run for each subject, with an error too.
func (t *Trials) runAll(ctx context.Context, subjects []*Subject) ([]*results.Run, error) {
	var scenarios []*scenario.Scenario
	var problems []error
	for _, subject := range subjects {
		problems = append(problems, probe.Study(ctx, subject.Scenario, t.Options.Renderers()))
		scenarios = append(scenarios, subject.Scenario)
	}
	together, err := t.run(ctx, scenarios)
	var runs []*results.Run
	for _, subject := range subjects {
		r := together.Only(subject.Name)
		r.Seconds /= float64(len(subjects))
		neverBegan := slices.ContainsFunc(r.Cells, func(cell trace.Cell) bool { return cell.NeedsNewCluster })
		if neverBegan && err == nil && r.Problem == "" {
			r, err = t.run(ctx, []*scenario.Scenario{subject.Scenario})
		}
		r.Check = subject.checkWith(t.Options)
		runs = append(runs, r)
	}
	return runs, errors.Join(append(problems, err)...)
}

// Check is Run, and then the probes that the chart gives a reason for.
func (t *Trials) Check(ctx context.Context, subject *Subject) (*results.Run, error) {
	runs, err := t.checkAll(ctx, []*Subject{subject})
	return runs[0], err
}

func (t *Trials) checkAll(ctx context.Context, subjects []*Subject) ([]*results.Run, error) {
	runs, err := t.runAll(ctx, subjects)
	if err != nil {
		return runs, err
	}
	return runs, t.probeAll(ctx, subjects, runs)
}

// Probe adds the probes to the run that Run returned for the subject.
func (t *Trials) Probe(ctx context.Context, subject *Subject, r *results.Run) error {
	return t.probeAll(ctx, []*Subject{subject}, []*results.Run{r})
}

// plannedProbe is a rendered probe, and the run that it adds to.
type plannedProbe struct {
	*Subject
	note results.Probe
	into *results.Run
}

func (t *Trials) probeAll(ctx context.Context, subjects []*Subject, runs []*results.Run) (err error) {
	var planned []plannedProbe
	var variants []*Subject
	for i, subject := range subjects {
		more, err := t.planProbes(ctx, subject, runs[i])
		if err != nil {
			return err
		}
		for _, p := range more {
			planned, variants = append(planned, p), append(variants, p.Subject)
		}
	}
	if len(planned) == 0 {
		return nil
	}
	if t.Options.Retain {
		// The clusters that are kept must show the steps that were asked for.
		t = &Trials{Options: t.Options}
		t.Options.Retain = false
		defer func() { err = errors.Join(err, t.Close()) }()
	}
	probed, err := t.runAll(ctx, variants)
	for i, r := range probed {
		for j := range r.Scenarios {
			r.Scenarios[j].Probe, r.Scenarios[j].Sources = &planned[i].note, nil
		}
		planned[i].into.Append(r)
	}
	return err
}

func (t *Trials) planProbes(ctx context.Context, subject *Subject, r *results.Run) ([]plannedProbe, error) {
	if r.Problem != "" {
		return nil, nil
	}
	probes, err := probe.Plan(ctx, subject.Scenario, r, t.Options.Renderers())
	if err != nil {
		return nil, err
	}
	var planned []plannedProbe
	for _, p := range probes {
		if subject.NoProbes {
			r.Check.ProbesLeftOut = append(r.Check.ProbesLeftOut, strings.TrimPrefix(p.Name, subject.Name+", "))
			continue
		}
		variant := &Subject{Scenario: p.Scenario}
		if err := variant.Render(ctx, t.Options.Renderers()); err != nil {
			return nil, err
		}
		p.Note.Wanted = variant.Check.Wanted
		planned = append(planned, plannedProbe{Subject: variant, note: p.Note, into: r})
	}
	return planned, nil
}

// MaskSource hides Secret data and the user's values in a template's text. A trial must have run.
func (t *Trials) MaskSource(text string) string { return t.session.MaskSource(text) }

// Close removes the clusters.
func (t *Trials) Close() error {
	if !t.open {
		return nil
	}
	t.open = false
	return t.session.Close()
}
