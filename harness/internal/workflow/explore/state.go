package explore

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/generate"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/signature"
	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/safefile"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// StateFile is the file of a run's folder from which a later run goes on.
const StateFile = "explore.json"

const stateFormat = 1

// state is all that an exploration knows.
type state struct {
	FormatVersion int                `json:"formatVersion"`
	Columns       []trace.Column     `json:"engines"`
	Generator     generate.Generator `json:"generator"`
	// Mechanisms are those that have been shrunk, whatever came of it.
	Mechanisms []mechanism `json:"mechanisms"`
	// Leads are the sightings that are yet to be shrunk, or are being shrunk.
	Leads []*lead `json:"leads"`
	// Unexplained holds the first broken steps whose cause no rule of `check` names, for whoever writes the next rule.
	Unexplained []unexplained `json:"unexplained,omitempty"`
	// Run holds the counts, the finds and the cells that confirmed them.
	Run *results.Exploration `json:"-"`
	// Stored is Run as the file has it.
	Stored results.File `json:"run"`
}

// mechanism is a signature that has been shrunk, so it explains every sighting that contains it.
type mechanism struct {
	signature.Signature
	// Scenario names the find or the known scenario that shows it. It is "" for one that was not confirmed.
	Scenario string `json:"scenario,omitempty"`
	// Generated is the case that first showed it, and Shrunk the smallest.
	Generated generate.Case `json:"generated,omitzero"`
	Shrunk    generate.Case `json:"shrunk,omitzero"`
}

// lead is a sighting that no mechanism explains, in the smallest case that has shown it so far.
type lead struct {
	Sighting  signature.Sighting `json:"sighting"`
	Case      generate.Case      `json:"case"`
	Generated generate.Case      `json:"generated"`
	taken     bool
}

// readState returns nil if the folder holds no earlier exploration.
func readState(dir string) (*state, error) {
	file := filepath.Join(dir, StateFile)
	data, err := os.ReadFile(file)
	if dir == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fault.Input(err)
	}
	var s state
	err = json.Unmarshal(data, &s)
	switch {
	case s.FormatVersion > stateFormat:
		return nil, fault.Inputf("%s has format %d, and this hookdiff reads up to %d: use a later release", file, s.FormatVersion, stateFormat)
	case err != nil || s.Stored.Explored == nil || slices.Contains(s.Leads, nil):
		return nil, fault.Inputf("%s is there already, and is no exploration that hookdiff can go on from. Move it, or name another folder", file)
	}
	s.Run = s.Stored.Result().(*results.Exploration)
	s.Mechanisms = slices.DeleteFunc(s.Mechanisms, func(m mechanism) bool { return m.Symptom == "" })
	return &s, nil
}

func (s *state) write(dir string) error {
	s.Stored = s.Run.File()
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(dir, StateFile), append(data, '\n'))
}
