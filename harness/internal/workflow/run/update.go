package run

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/safefile"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
)

// checkUpdatable refuses --update before the run if it could write nowhere.
func checkUpdatable(scenarios []*scenario.Scenario) error {
	for _, s := range scenarios {
		if s.Folder == "" {
			return fault.Inputf("--update cannot write to %s inside the binary: run it in a checkout, or name a scenario's folder", s.Name)
		}
		if err := safefile.Writable(s.Folder); err != nil {
			return fault.Inputf("--update cannot write to %s: %w", s.Folder, err)
		}
	}
	return nil
}

// Updated is what --update did.
type Updated struct {
	Written []string
	// Dropped names recordings of other engines that no longer fit their scenario's steps.
	Dropped  []string
	Refusals []error
}

// update rewrites expected.yaml for each scenario whose repeats allow it, and puts the new file into the run.
func update(r *results.Run, scenarios []*scenario.Scenario) (done Updated, err error) {
	if r.Problem != "" {
		return Updated{Refusals: []error{errors.New("the run is inconclusive")}}, nil
	}
	repeats := r.Repeats()
	for _, s := range scenarios {
		described := &r.Scenarios[slices.IndexFunc(r.Scenarios, func(other results.Scenario) bool { return other.Name == s.Name })]
		if s.Spec.KindOnly != "" && r.Cluster.Type != results.KindCluster {
			continue
		}
		file, err := judge.Record(r, *described, repeats)
		if err != nil {
			done.Refusals = append(done.Refusals, err)
			continue
		}
		text, err := file.Encode()
		if err == nil {
			err = safefile.Write(filepath.Join(s.Folder, expected.FileName), text)
		}
		if err != nil {
			return done, err
		}
		for _, old := range cmp.Or(described.Expected, file).Columns {
			if file.Find(old.Column) == nil {
				done.Dropped = append(done.Dropped, s.Name+" under "+old.Column.String())
			}
		}
		described.Expected, done.Written = file, append(done.Written, s.Name)
	}
	return done, nil
}
