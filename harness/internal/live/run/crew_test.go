package run

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/workspace"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// diary is a cell whose engines only note what they are asked to do.
type diary struct {
	space *workspace.Workspace
	lines []string
}

func (d *diary) note(words ...any) {
	d.lines = append(d.lines, strings.TrimSpace(fmt.Sprintln(words...)))
}

func (*diary) shared(engine.Engine) (*station, error)    { return nil, nil }
func (*diary) place() engine.Site                        { return engine.Site{} }
func (d *diary) start(s *station, e engine.Engine) error { return s.start(e, d.space, "") }

func (*diary) target(_ context.Context, _ engine.Engine, step scenario.Step) (engine.Target, error) {
	return engine.Target{Release: step.Release.Name}, nil
}

// fakeEngine is its own installation, and each of its releases.
type fakeEngine struct {
	engine.Engine
	engine.Release
	*diary
	column trace.Column
}

func (f fakeEngine) Column() trace.Column { return f.column }

func (f fakeEngine) Install(context.Context, engine.Site) (engine.Installation, error) {
	f.note("install", f.column.Tool)
	return f, nil
}

func (f fakeEngine) Start(_ context.Context, e engine.Engine, _ engine.Launch) error {
	f.note("start", e.Column())
	return nil
}

func (f fakeEngine) Open(_ context.Context, target engine.Target) (engine.Release, error) {
	f.note("open", target.Release, "under", f.column.Tool)
	return f, nil
}

func TestACrewStartsWhatEachStepNeedsAndNoMore(t *testing.T) {
	for steps, want := range map[string]string{
		"a helm@4.0.0, a helm@4.0.0":       "install helm; start helm@4.0.0; open a under helm",
		"a helm@4.0.0, b helm@4.0.0":       "install helm; start helm@4.0.0; open a under helm; open b under helm",
		"a argocd@2.0.0, a argocd@3.0.0":   "install argocd; start argocd@2.0.0; open a under argocd; start argocd@3.0.0",
		"a helm@4.0.0, a flux@1.0.0":       "install helm; start helm@4.0.0; open a under helm; install flux; start flux@1.0.0; open a under flux",
		"a flux@1.0.0, stop, a flux@1.0.0": "install flux; start flux@1.0.0; open a under flux; start flux@1.0.0",
	} {
		d := &diary{space: new(workspace.Workspace)}
		c := newCrew(d)
		for step := range strings.SplitSeq(steps, ", ") {
			if step == "stop" {
				c.stations[trace.Flux.Name].stop()
				continue
			}
			release, column, _ := strings.Cut(step, " ")
			e := fakeEngine{diary: d, column: trace.ParseColumn(column)}
			must.Get(c.releaseFor(t.Context(), e, scenario.Step{Release: scenario.Release{Name: release}}))
		}
		c.dismiss()
		if got := strings.Join(d.lines, "; "); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", steps, got, want)
		}
	}
}

func (*diary) needsProxy(string) bool { return false }
