package catalogue

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/scenarios"
)

// DocumentedFile lists what the projects' manuals say of hooks.
const DocumentedFile = "documented.yaml"

// Documented is one claim of a project's manual, in our words.
type Documented struct{ ID, Project, Source, Text string }

// AllDocumented reads the catalogue's file.
func AllDocumented() ([]Documented, error) {
	var file struct {
		FormatVersion int `yaml:"formatVersion"`
		Claims        []Documented
	}
	_, err := textfile.Read(scenarios.FS, DocumentedFile, DocumentedFile, textfile.MaxBytes, &file)
	return file.Claims, err
}

// DocumentedIn returns the claims of one project on which a scenario bears.
func DocumentedIn(written spec.Spec, project string) ([]Documented, error) {
	all, err := AllDocumented()
	return slices.DeleteFunc(all, func(claim Documented) bool { return claim.Project != project || written.Documents[claim.ID] == "" }), err
}
