package check

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/probe"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

// Probe adds the probes to the run that Try returned for the subject.
func (t *Checker) Probe(ctx context.Context, subject *Subject, r *results.Check) error {
	return t.probeAll(ctx, []*Subject{subject}, []*results.Check{r})
}

// plannedProbe is a probe of one subject, and the run that it adds to.
type plannedProbe struct {
	probe.Probe
	of   *Subject
	into *results.Check
}

// probeAll has two rounds: the probes that the chart gives a reason for, and then those that a failure in any of the runs does.
func (t *Checker) probeAll(ctx context.Context, subjects []*Subject, runs []*results.Check) (err error) {
	if t.Options.Retain {
		// The clusters that are kept must show the steps that were asked for.
		t = NewChecker(t.Options)
		t.Options.Retain = false
		defer func() { err = errors.Join(err, t.Close()) }()
	}
	var first, asked []plannedProbe
	for i, subject := range subjects {
		if runs[i].Problem != "" || subject.Request.Change == results.Removed {
			continue
		}
		probes, err := probe.Plan(ctx, subject.Scenario, &runs[i].Run, subject.Repeated, t.Options.Renderers())
		if err != nil {
			return err
		}
		for _, p := range probes {
			first = append(first, plannedProbe{Probe: p, of: subject, into: runs[i]})
		}
		asked = append(asked, plannedProbe{Probe: probe.Probe{Scenario: subject.Scenario}, of: subject, into: runs[i]})
	}
	if err := t.runProbes(ctx, first); err != nil {
		return err
	}
	var second []plannedProbe
	for _, ran := range slices.Concat(asked, first) {
		if ran.Note.Kind.FollowsFailure() {
			continue
		}
		if guesses, columns := finding.WaysOut(ran.into, ran.into.Scenario(ran.Name)); len(guesses) > 0 {
			second = append(second, plannedProbe{Probe: probe.MakeWay(ran.Scenario, guesses, columns), of: ran.of, into: ran.into})
		}
	}
	if err := t.runProbes(ctx, second); err != nil {
		return err
	}
	for _, ran := range asked {
		if err := t.tryFaults(ctx, ran); err != nil {
			return err
		}
	}
	return nil
}

// tryFaults runs what --faults asks for, whatever --probes says.
func (t *Checker) tryFaults(ctx context.Context, ran plannedProbe) error {
	faults := t.Options.Faults
	if len(faults.Kinds) == 0 {
		return nil
	}
	return faults.Try(probe.Faults(ran.Scenario, ran.into.AskedFor(), faults.Kinds), 1, ran.into, func(batch []probe.Probe) error {
		return t.runProbes(ctx, []plannedProbe{{Probe: batch[0], of: ran.of, into: ran.into}})
	})
}

func (t *Checker) runProbes(ctx context.Context, planned []plannedProbe) error {
	var running []plannedProbe
	var variants []*Subject
	for _, p := range planned {
		if p.of.NoProbes && p.Note.Kind != results.InjectedFailure {
			p.into.Request.ProbesLeftOut = append(p.into.Request.ProbesLeftOut, strings.TrimPrefix(p.Name, p.of.Name+", "))
			continue
		}
		variant := &Subject{Scenario: p.Scenario}
		if err := variant.Render(ctx, t.Options.Renderers()); err != nil {
			return err
		}
		p.Note.Wanted = variant.Request.Wanted
		running, variants = append(running, p), append(variants, variant)
	}
	if len(running) == 0 {
		return nil
	}
	probed, err := t.tryAll(ctx, variants)
	for i, r := range probed {
		for j := range r.Scenarios {
			r.Scenarios[j].Probe, r.Scenarios[j].Sources = &running[i].Note, nil
		}
		running[i].into.Append(&r.Run)
	}
	return err
}
