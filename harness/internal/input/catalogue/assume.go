package catalogue

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Assumptions is a list of them, with its place in the file that it came from.
type Assumptions struct {
	Entries []spec.Assumption
	File    *textfile.File
	At      textfile.Path
}

// AssumptionsFile is the format of --assume.
type AssumptionsFile struct {
	FormatVersion int               `json:"formatVersion" yaml:"formatVersion" jsonschema:"enum=1"`
	Assume        []spec.Assumption `json:"assume" yaml:"assume"`
}

// ReadAssumptions reads the file of --assume.
func ReadAssumptions(name string) (Assumptions, error) {
	var content AssumptionsFile
	file, err := textfile.Read(os.DirFS(filepath.Dir(name)), filepath.Base(name), name, textfile.MaxBytes, &content)
	if err != nil {
		return Assumptions{}, err
	}
	assumptions := Assumptions{Entries: content.Assume, File: file, At: at("assume")}
	return assumptions, assumptions.Validate()
}

// Validate checks what needs no chart.
func (a Assumptions) Validate() error {
	for i, entry := range a.Entries {
		if err := entry.Validate(); err != nil {
			return a.File.Errorf(slices.Concat(a.At, at(i)), "%s", err)
		}
	}
	return nil
}

// CheckNames refuses an entry about an object that the rendered scenario lacks, since it would silently assume nothing.
func (a Assumptions) CheckNames(s *scenario.Scenario) error {
	declared := s.RefsByID()
	for i, entry := range a.Entries {
		for _, id := range entry.Objects() {
			if _, ok := declared[id]; !ok {
				others := slices.DeleteFunc(slices.Sorted(maps.Keys(declared)), func(other trace.ID) bool { return other.Kind() != id.Kind() })
				return a.File.Errorf(slices.Concat(a.At, at(i)), "the chart renders no %s; of that kind it has %v", id, others)
			}
		}
		lacksField := func(d chart.Document) bool {
			return d.Ref == declared[entry.Object] && len(kube.MakePlaces(d.Content.DeepCopy().Object, entry.Field)) == 0
		}
		if entry.Field != "" && slices.ContainsFunc(s.Documents, lacksField) {
			return a.File.Errorf(slices.Concat(a.At, at(i)), "%s has nothing that could hold the field %s", entry.Object, entry.Field)
		}
	}
	return nil
}
