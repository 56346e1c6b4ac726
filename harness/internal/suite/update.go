package suite

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/expected"
	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/judge"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/workspace"
)

// CheckUpdatable refuses --update before the run if it could write nowhere.
func CheckUpdatable(scenarios []*scenario.Scenario) error {
	for _, s := range scenarios {
		if s.Folder == "" {
			return fault.Inputf("--update cannot write to %s inside the binary: run it in a checkout, or name a scenario's folder", s.Name)
		}
	}
	return nil
}

// Update rewrites expected.yaml for each scenario whose repeats allow it, and puts the new file into the run.
// It returns why it refused the others.
func Update(r *results.Run, scenarios []*scenario.Scenario) (refusals []error, err error) {
	if r.Problem != "" {
		return []error{errors.New("the run is inconclusive")}, nil
	}
	repeats := r.Repeats()
	for _, s := range scenarios {
		described := &r.Scenarios[slices.IndexFunc(r.Scenarios, func(other results.Scenario) bool { return other.Name == s.Name })]
		if s.Spec.KindOnly != "" && r.Cluster.Type != cluster.Kind {
			continue
		}
		file, err := judge.Record(r, *described, repeats)
		if err != nil {
			refusals = append(refusals, err)
			continue
		}
		text, err := file.Encode()
		if err == nil {
			err = workspace.WriteFile(filepath.Join(s.Folder, expected.FileName), text)
		}
		if err != nil {
			return refusals, err
		}
		described.Expected = file
	}
	return refusals, nil
}
