package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
)

const maxBytes = 1 << 30

// Read opens a run's folder, or its results.json.
func Read(location string) (Result, error) {
	file := location
	if info, err := os.Stat(location); err == nil && info.IsDir() {
		file = filepath.Join(location, outdir.Results)
	}
	if info, err := os.Stat(file); err == nil && info.Size() > maxBytes {
		return nil, fault.Inputf("%s: the file is over the limit of 1 GiB", file)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, fault.Input(err)
	}
	data = textfile.WithoutBOM(data)
	var stored File
	err = json.Unmarshal(data, &stored)
	if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
		return nil, fault.Inputf("%s:%d: not JSON, or cut short: %w", file, 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	switch {
	case stored.SchemaVersion == 0:
		return nil, fault.Inputf("%s: it has no schemaVersion, so it is not hookdiff's results", file)
	case stored.SchemaVersion != SchemaVersion:
		return nil, fault.Inputf("%s: this hookdiff reads schemaVersion %d, not %d; a later release may", file, SchemaVersion, stored.SchemaVersion)
	case err != nil:
		return nil, fault.Inputf("%s: %w", file, err)
	}
	return stored.Result(), nil
}

// FolderOf is the folder of what Read takes.
func FolderOf(location string) string {
	if info, err := os.Stat(location); err == nil && !info.IsDir() {
		return filepath.Dir(location)
	}
	return location
}
