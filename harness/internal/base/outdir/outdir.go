// Package outdir writes into a run's folder, which may hold the user's files too. It never deletes or replaces a file that
// hookdiff did not write. It knows ours by how they begin, since a list of them would not survive a kill or an upload.
package outdir

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/safefile"
)

// The files of a run's folder, besides the logs.
const (
	Results  = "results.json"
	HTML     = "report.html"
	Markdown = "summary.md"
	JUnit    = "junit.xml"
	SARIF    = "results.sarif"
	Changes  = "changes.md"
)

// marks tells how each of those files begins, in every release.
var marks = map[string]*regexp.Regexp{
	Results:  regexp.MustCompile(`(?s)^\{\s*"schemaVersion":\s*\d.*"cluster":\s*\{\s*"type":\s*"[^"]*",\s*"kubernetes":`),
	HTML:     regexp.MustCompile(`(?s)^<!doctype html>.*<title>hookdiff: (PASS|FAIL|INCONCLUSIVE)`),
	Markdown: regexp.MustCompile(`^(# hookdiff\n\n\*\*(PASS|FAIL|INCONCLUSIVE)|\*\*INCONCLUSIVE: no job left results)`),
	JUnit:    regexp.MustCompile(`^<\?xml [^>]*>\s*<testsuites name="hookdiff"`),
	SARIF:    regexp.MustCompile(`"driver": \{\s*"name": "hookdiff"`),
	Changes:  regexp.MustCompile(`^# Changes since the earlier run\n`),
}

// head returns the start of a regular file, and nil for anything else.
func head(path string) []byte {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 1024))
	return start
}

// File is a place for one of the files above. Path may have another name than Kind.
type File struct{ Path, Kind string }

// In is the file of that name in a run's folder.
func In(dir, name string) File { return File{Path: filepath.Join(dir, name), Kind: name} }

func (f File) isOurs() bool {
	if slices.Contains(Fixes, f.Kind) {
		return isUneditedFix(f.Path)
	}
	return marks[f.Kind].Match(head(f.Path)) && (f.Kind != SARIF || hasOnlyOurRuns(f.Path))
}

// hasOnlyOurRuns is false for a SARIF file into which the user has merged other tools' runs after ours.
func hasOnlyOurRuns(path string) bool {
	type run struct {
		Tool struct{ Driver struct{ Name string } }
	}
	var log struct{ Runs []run }
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, &log) != nil {
		return false
	}
	return !slices.ContainsFunc(log.Runs, func(r run) bool { return r.Tool.Driver.Name != "hookdiff" })
}

// Check refuses a place that holds something of the user's. An empty file, such as mktemp makes, holds nothing.
func (f File) Check() error {
	info, err := os.Lstat(f.Path)
	if err != nil || f.isOurs() || (info.Mode().IsRegular() && info.Size() == 0) {
		return nil
	}
	return notOurs(f.Path)
}

func notOurs(path string) error {
	return fault.Inputf("%s is there already, and hookdiff did not write it as it is now. Move it, or name another place", path)
}

// Write replaces the file at once or not at all.
func (f File) Write(data []byte) error {
	if err := f.Check(); err != nil {
		return err
	}
	return safefile.Write(f.Path, data)
}

// Remove deletes the file if it is ours.
func (f File) Remove() error {
	if !f.isOurs() {
		return nil
	}
	return os.Remove(f.Path)
}

// Check refuses a folder in which one of the names is taken.
func Check(dir string, names ...string) error {
	var problems []error
	for _, name := range names {
		problems = append(problems, In(dir, name).Check())
	}
	return errors.Join(problems...)
}

// Clear removes an earlier run's reports and logs, which would pass for the next one's, above all if that is killed.
func Clear(dir string) error {
	var problems []error
	for _, name := range Logs(dir) {
		problems = append(problems, os.Remove(filepath.Join(dir, name)))
	}
	for name := range marks {
		problems = append(problems, In(dir, name).Remove())
	}
	return errors.Join(problems...)
}
