package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/reason"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// This file builds small records by hand, for the tests of the rules.

const (
	helm   = "helm@3.22.1"
	argocd = "argocd@2.14.21"
	flux   = "flux@1.6.2"
)

func ref(id string) trace.Ref {
	kind, name, _ := strings.Cut(id, "/")
	return trace.Ref{Kind: kind, Namespace: "default", Name: name}
}

// object takes its hook's events, or "", and what it uses.
func object(id, hook string, uses ...string) trace.Object {
	o := trace.Object{Ref: ref(id), Annotations: map[string]string{}}
	if hook != "" {
		o.Annotations[trace.HelmHook] = hook
	}
	for _, used := range uses {
		o.Uses = append(o.Uses, ref(used))
	}
	return o
}

func binding(id, hook, role, account string) trace.Object {
	o := object(id, hook, role)
	o.Grants = []trace.Ref{ref(account)}
	return o
}

// did takes events such as "created Job/x", "updated Secret/db data.password" and "expired Job/x".
func did(op trace.Op, outcome trace.Outcome, events ...string) trace.Step {
	s := trace.Step{Op: op, Outcome: outcome}
	for _, text := range events {
		words := strings.Fields(text)
		s.Events = append(s.Events, trace.Event{Action: trace.Action(words[0]), Ref: ref(words[1]), Changed: words[2:]})
	}
	return s
}

func ok(op trace.Op, events ...string) trace.Step { return did(op, trace.Succeeded, events...) }

func blockedBy(s trace.Step, id string, cause trace.Cause, needs string) trace.Step {
	b := trace.Blocker{Ref: ref(id), Cause: cause}
	if needed := ref(needs); needs != "" {
		b.Needs = &needed
	}
	s.Blockers = append(s.Blockers, b)
	return s
}

func with(s trace.Step, change func(*trace.Step)) trace.Step {
	change(&s)
	return s
}

func having(o trace.Object, traits ...trace.Trait) trace.Object {
	o.Traits, o.Template = traits, "templates/"+o.Kind+".yaml"
	return o
}

// refusing is a step that fails, since the API server refuses the objects with that message.
func refusing(op trace.Op, message string, ids ...string) []trace.Step {
	s := did(op, trace.Failed)
	for _, id := range ids {
		s.Events = append(s.Events, trace.Event{Action: trace.Rejected, Ref: ref(id), Message: message})
	}
	return []trace.Step{s}
}

type steps = map[string][]trace.Step

type example struct {
	name    string
	objects []trace.Object
	steps   steps
	check   results.Request
	diverge string
	// divergeIn is results.InLife unless it is set.
	divergeIn string
	assume    []spec.Assumption
	// probe, if set, makes the steps those of a probe.
	probe *results.Probe
	// asked holds the steps of the run that the probe is judged against.
	asked steps
	// says is a part of the first finding's message or advice.
	says string
	// want lists the findings as "severity rule Kind/name".
	want []string
}

func (e example) run() *results.Check {
	run := &results.Check{Request: e.check}
	run.Scenarios = []results.Scenario{{Name: "app", Objects: e.objects}}
	for name := range e.steps {
		run.Columns = append(run.Columns, trace.ParseColumn(name))
	}
	slices.SortFunc(run.Columns, trace.Column.Compare)
	for _, column := range run.Columns {
		run.Cells = append(run.Cells, e.cell(column))
	}
	run.Scenarios[0].Spec.Assume = e.assume
	if e.diverge != "" {
		last := run.Cells[0].Steps[len(run.Cells[0].Steps)-1]
		divergence := results.Divergence{Between: [2]trace.Column(run.Columns), Step: last.Label(), In: cmp.Or(e.divergeIn, results.InLife), Object: trace.ID(e.diverge)}
		run.Matrix = []results.Row{{Scenario: "app", Divergences: []results.Divergence{divergence}}}
	}
	if e.probe != nil {
		run.Scenarios[0].Probe = e.probe
		run.Scenarios = slices.Insert(run.Scenarios, 0, results.Scenario{Name: "asked"})
		for name := range e.asked {
			cell := example{objects: e.objects, steps: e.asked}.cell(trace.ParseColumn(name))
			cell.Scenario = "asked"
			run.Cells, run.Request.OnlyFailures = append(run.Cells, cell), true
		}
	}
	return run
}

func (e example) cell(column trace.Column) trace.Cell {
	cell := trace.Cell{Scenario: "app", Column: column, Namespace: "default", Objects: e.objects}
	revision, lives := 0, map[trace.Ref]int{}
	for _, s := range e.steps[column.String()] {
		s.Events = slices.Clone(s.Events)
		for i := range s.Events {
			event := &s.Events[i]
			revision++
			event.ResourceVersion, event.Actor = strconv.Itoa(revision), cell.Under(s).Tool
			switch event.Action {
			case trace.Created:
				lives[event.Ref]++
			case trace.Completed, trace.Crashed:
				event.Actor = "job-controller"
			case "provided":
				lives[event.Ref]++
				event.Action, event.Actor = trace.Created, "statefulset-controller"
			case "expired":
				event.Action, event.Actor = trace.Deleted, "ttl-after-finished-controller"
			}
			event.UID = fmt.Sprint(event.Ref, lives[event.Ref])
			if at := slices.IndexFunc(e.objects, func(o trace.Object) bool { return o.Ref == event.Ref }); at >= 0 {
				event.Hook = e.objects[at].Hook()
			}
		}
		cell.Steps = append(cell.Steps, s)
	}
	return reason.Complete(cell, e.objects)
}

func checkExamples(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		var got []string
		for i, f := range Find(e.run()) {
			if text := f.Message + " " + f.Fix; i == 0 && !strings.Contains(text, e.says) {
				t.Errorf("%s: %q is not in %q", e.name, e.says, text)
			}
			line := fmt.Sprint(f.Severity, " ", f.Rule, " ", phrase.Refs(f.Objects()))
			if f.Accepted != "" {
				line += " accepted"
			}
			got = append(got, line)
		}
		if !slices.Equal(got, e.want) {
			t.Errorf("%s:\ngot  %q\nwant %q", e.name, got, e.want)
		}
	}
}
