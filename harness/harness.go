// Package harness is what `go test ./e2e` needs of hookdiff. All else is internal; programs use the command.
package harness

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/judge"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/run"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/suite"
)

// Suite is some scenarios, and after Run their verdicts.
type Suite struct {
	options   run.Options
	scenarios []*scenario.Scenario
	progress  *terminal.Progress
	run       *results.Run
}

// FromEnvironment loads what $SCENARIO, $ENGINE, $CLUSTER, $KUBERNETES and $OUT name. Relative paths start at the checkout's root.
// Without $SCENARIO it takes the founding cases, and with SCENARIO=all the catalogue.
func FromEnvironment() (*Suite, error) {
	if err := os.Chdir(cmp.Or(scenario.Checkout(), ".")); err != nil {
		return nil, err
	}
	list := func(variable string) []string {
		return strings.FieldsFunc(os.Getenv(variable), func(r rune) bool { return r == ',' || r == ' ' })
	}
	s := &Suite{progress: terminal.NewProgress(os.Stderr)}
	s.options = run.Options{Engines: list("ENGINE"), Cluster: cmp.Or(os.Getenv("CLUSTER"), cluster.Auto), Kubernetes: os.Getenv("KUBERNETES"), Progress: s.progress}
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
	s.scenarios, err = scenario.OpenCatalogue(s.options.KubernetesVersion()).Select(names, tags)
	return s, err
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

// Run runs every cell side by side on one cluster, removes the cluster, and prints the matrix. It handles Ctrl-C.
func (s *Suite) Run() (err error) {
	if s.options.Out, err = suite.PrepareOut(os.Getenv("OUT"), suite.DefaultOut); err != nil {
		return err
	}
	if s.run, err = suite.Execute(suite.Begin(s.progress.Note), s.options, s.scenarios); err != nil {
		return err
	}
	suite.Publish(s.run, s.options.Out, terminal.New(os.Stdout), false)
	if doubts := judge.Doubts(s.run); len(doubts) > 0 {
		return fmt.Errorf("inconclusive: %s", doubts[0])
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
