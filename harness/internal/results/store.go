package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/textfile"
)

// FileName is the file's name in a run's folder.
const FileName = "results.json"

const maxBytes = 1 << 30

// Read opens a run's folder, or its results.json.
func Read(location string) (*Run, error) {
	file := location
	if info, err := os.Stat(location); err == nil && info.IsDir() {
		file = filepath.Join(location, FileName)
	}
	if info, err := os.Stat(file); err == nil && info.Size() > maxBytes {
		return nil, fault.Inputf("%s: the file is over the limit of 1 GiB", file)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, fault.Input(err)
	}
	data = textfile.WithoutBOM(data)
	run := new(Run)
	err = json.Unmarshal(data, run)
	if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
		return nil, fault.Inputf("%s:%d: not JSON, or cut short: %w", file, 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	switch {
	case run.SchemaVersion == 0:
		return nil, fault.Inputf("%s: it has no schemaVersion, so it is not hookdiff's results", file)
	case run.SchemaVersion != SchemaVersion:
		return nil, fault.Inputf("%s: this hookdiff reads schemaVersion %d, not %d; a later release may", file, SchemaVersion, run.SchemaVersion)
	case err != nil:
		return nil, fault.Inputf("%s: %w", file, err)
	}
	run.complete()
	return run, nil
}

// complete fills in what a file with only the contract's fields leaves out.
func (r *Run) complete() {
	known := map[string]bool{}
	for _, s := range r.Scenarios {
		known[s.Name] = true
	}
	for _, cell := range r.Cells {
		if !known[cell.Scenario] {
			known[cell.Scenario], r.Scenarios = true, append(r.Scenarios, Scenario{Name: cell.Scenario})
		}
		r.Columns = union(r.Columns, cell.Column)
	}
}
