package scenario

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/chart"
	"github.com/hookdiff/hookdiff/harness/internal/kube"
	"github.com/hookdiff/hookdiff/harness/internal/spec"
	"github.com/hookdiff/hookdiff/harness/internal/textfile"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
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
func (a Assumptions) CheckNames(s *Scenario) error {
	declared := s.refsByID()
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

// Knows reports whether the scenario has every object that the entry names.
func (s *Scenario) Knows(entry spec.Assumption) bool {
	declared := s.refsByID()
	return !slices.ContainsFunc(entry.Objects(), func(id trace.ID) bool { return declared[id].Kind == "" })
}

// refsByID leaves out the objects whose name the API server chooses.
func (s *Scenario) refsByID() map[trace.ID]trace.Ref {
	refs := map[trace.ID]trace.Ref{}
	for _, d := range s.Documents {
		if d.Name != "" {
			refs[s.Namer().ID(d.Ref, "")] = d.Ref
		}
	}
	return refs
}

// Behaviours turns the scenario's assumptions into those of the cell with that release name.
func (s *Scenario) Behaviours(release string) trace.Behaviours {
	declared := s.refsByID()
	inCell := func(id trace.ID) trace.Ref {
		ref := declared[id]
		ref.Namespace = strings.ReplaceAll(ref.Namespace, StandIn, release)
		ref.Name = strings.ReplaceAll(ref.Name, StandIn, release)
		return ref
	}
	behaviours := trace.Behaviours{}
	for _, entry := range s.Spec.Assume {
		actor := inCell(cmp.Or(entry.DeletedBy, entry.WrittenBy, entry.Object))
		behaviour := behaviours[actor]
		switch {
		case entry.DeletedBy != "":
			behaviour.Deletes = append(behaviour.Deletes, inCell(entry.Object))
		case entry.WrittenBy != "":
			behaviour.Writes = append(behaviour.Writes, trace.Write{Ref: inCell(entry.Object), Field: entry.Field})
		case entry.ReadyAfter != "":
			behaviour.ReadyAfter = append(behaviour.ReadyAfter, inCell(entry.ReadyAfter))
		case entry.FinalizedBy != "":
			behaviour.FinalizedBy = new(inCell(entry.FinalizedBy))
		case entry.Ends == spec.EndsFailed:
			behaviour.Fails = true
		default:
			behaviour.Endless = true
		}
		behaviours[actor] = behaviour
	}
	return behaviours
}
