// Package harness is what `go test ./e2e` needs of hookdiff. All else is internal; programs use the command.
package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/run"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// Suite is some scenarios, and after Run their verdicts.
type Suite struct {
	options   trial.Options
	scenarios []*scenario.Scenario
	progress  *terminal.Progress
	run       *results.ScenarioRun
}

// FromEnvironment loads what $SCENARIO, $ENGINE, $CLUSTER, $KUBERNETES, $DOWNLOAD and $OUT name. Relative paths start at the checkout's root.
// Without $SCENARIO it takes the founding cases, and with SCENARIO=all the catalogue.
//
// Charts are rendered by a second copy of the program, which is started with a subcommand. In that copy it does not return.
func FromEnvironment() (*Suite, error) {
	if slices.Equal(os.Args[1:], []string{charts.WorkerCommand}) {
		charts.Serve(os.Stdin, os.Stdout)
		os.Exit(0)
	}
	if err := os.Chdir(cmp.Or(catalogue.Checkout(), ".")); err != nil {
		return nil, err
	}
	list := func(variable string) []string {
		return strings.FieldsFunc(os.Getenv(variable), func(r rune) bool { return r == ',' || r == ' ' })
	}
	s := &Suite{progress: terminal.NewProgress(os.Stderr)}
	s.options = trial.Options{
		Engines:    list("ENGINE"),
		Cluster:    cmp.Or(os.Getenv("CLUSTER"), results.AutoCluster),
		Kubernetes: os.Getenv("KUBERNETES"),
		Progress:   s.progress,
		Library:    charts.NewLibrary(),
	}
	if setting := os.Getenv("DOWNLOAD"); setting != "" {
		var err error
		if s.options.Download, err = strconv.ParseBool(setting); err != nil {
			return nil, fault.Inputf("DOWNLOAD is 1 or 0, not %q", setting)
		}
	}
	if err := s.options.Validate(); err != nil {
		return nil, err
	}
	names, tags := list("SCENARIO"), []string{}
	if len(names) == 0 {
		tags = []string{"founding"}
	} else if slices.Equal(names, []string{"all"}) {
		names = nil
	}
	var err error
	s.scenarios, err = catalogue.Open(s.options.Renderers()).Select(context.Background(), names, tags)
	return s, inert(err)
}

// ExitCode is the command's exit code for an error of this package.
func ExitCode(err error) int { return fault.ExitCode(err) }

// Scenarios returns the scenarios' names.
func (s *Suite) Scenarios() []string {
	names := make([]string, len(s.scenarios))
	for i, loaded := range s.scenarios {
		names[i] = loaded.Name
	}
	return names
}

func (s *Suite) spec(name string) spec.Spec {
	for _, loaded := range s.scenarios {
		if loaded.Name == name {
			return loaded.Spec
		}
	}
	return spec.Spec{}
}

// Steps returns the names of a scenario's steps.
func (s *Suite) Steps(name string) []string {
	var labels []string
	for _, step := range s.spec(name).Steps {
		labels = append(labels, step.Label())
	}
	return labels
}

// Labels returns a scenario's values for the keys "tag", "group" and "kind".
func (s *Suite) Labels(name string) map[string][]string {
	spec := s.spec(name)
	return map[string][]string{"tag": spec.Tags, "group": strings.Fields(spec.Group), "kind": strings.Fields(spec.Kind)}
}

// Keep narrows the suite to the named scenarios.
func (s *Suite) Keep(names []string) {
	s.scenarios = slices.DeleteFunc(s.scenarios, func(loaded *scenario.Scenario) bool { return !slices.Contains(names, loaded.Name) })
}

// Run runs every cell side by side on one cluster, removes the cluster, and prints the matrix. It handles Ctrl-C.
func (s *Suite) Run() (err error) {
	s.options.Locks, s.options.Out = new(outdir.Locks), os.Getenv("OUT")
	defer s.options.Locks.Release()
	if s.run, err = run.Execute(trial.Begin(s.progress.Note), &s.options, s.scenarios); err != nil {
		return inert(err)
	}
	trial.Publish(s.run, s.options.Out, terminal.New(os.Stdout), false)
	if doubts := s.run.Doubts(); len(doubts) > 0 {
		return inert(fmt.Errorf("inconclusive: %s", doubts[0]))
	}
	return nil
}

// Judge returns nil if the scenario was as expected. skipped says why it did not run.
func (s *Suite) Judge(name string) (skipped string, err error) {
	i := slices.IndexFunc(s.run.Matrix, func(row results.Row) bool { return row.Scenario == name })
	switch {
	case i < 0:
		return "", fmt.Errorf("%s did not run", name)
	case s.run.Matrix[i].Verdict == results.AsExpected:
		return "", nil
	case s.run.Matrix[i].Verdict == results.Skipped:
		return s.run.Matrix[i].Squares[0].Problem, nil
	default:
		return "", fmt.Errorf("%s; see above, or %s", words.Verdict(s.run.Matrix[i].Verdict), filepath.Join(s.options.Out, "report.html"))
	}
}

// JudgeStep returns nil if one step of the scenario was as expected under every engine. skipped says why it did not run.
func (s *Suite) JudgeStep(name, step string) (skipped string, err error) {
	if skipped, err = s.Judge(name); err == nil {
		return skipped, nil
	}
	i := slices.IndexFunc(s.run.Matrix, func(row results.Row) bool { return row.Scenario == name })
	if i < 0 {
		return "", err
	}
	var problems []error
	report := func(where string, mismatches []results.Mismatch) {
		for _, m := range mismatches {
			// A mismatch with no step is one of them all.
			if m.Step == step || m.Step == "" {
				problems = append(problems, fmt.Errorf("%s: expected %s; seen %s", where, m.Expected, phrase.Shorten(m.Seen, 600)))
			}
		}
	}
	for _, square := range s.run.Matrix[i].Squares {
		report(square.Column.String(), square.Mismatches)
		if square.Problem != "" {
			problems = append(problems, fmt.Errorf("%s is inconclusive: %s", square.Column, square.Problem))
		}
	}
	report("the divergences", s.run.Matrix[i].Mismatches)
	return "", inert(errors.Join(problems...))
}

// inertError prints as text that a CI runner cannot take for a command, whatever a chart put into it.
type inertError struct{ error }

func (e inertError) Error() string { return phrase.Inert(phrase.Visible(e.error.Error())) }

func (e inertError) Unwrap() error { return e.error }

func inert(err error) error {
	if err == nil {
		return nil
	}
	return inertError{err}
}
