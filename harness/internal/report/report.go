// Package report writes a judged run as files.
package report

import (
	"encoding/json"
	"path/filepath"

	"github.com/hookdiff/hookdiff/harness/internal/report/html"
	"github.com/hookdiff/hookdiff/harness/internal/report/junit"
	"github.com/hookdiff/hookdiff/harness/internal/report/markdown"
	"github.com/hookdiff/hookdiff/harness/internal/report/sarif"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/workspace"
)

// The files of a run's folder, besides results.json and the logs.
const (
	HTMLFile     = "report.html"
	MarkdownFile = "summary.md"
	JUnitFile    = "junit.xml"
	SARIFFile    = "results.sarif"
	ChangesFile  = "changes.md"
)

// Write writes results.json into dir, and then the reports that are made from it.
func Write(run *results.Run, dir string) error {
	if err := Save(run, dir); err != nil {
		return err
	}
	return Draw(run, dir)
}

// Save writes only results.json.
func Save(run *results.Run, dir string) error {
	data, err := json.Marshal(run)
	if err != nil {
		return err
	}
	return workspace.WriteFile(filepath.Join(dir, results.FileName), append(data, '\n'))
}

// Draw writes only the reports.
func Draw(run *results.Run, dir string) error {
	encoders := map[string]func(*results.Run) ([]byte, error){HTMLFile: html.Encode, MarkdownFile: markdown.Summary, JUnitFile: junit.Encode}
	if run.Check != nil {
		encoders[SARIFFile] = func(run *results.Run) ([]byte, error) {
			return sarif.Encode(run.Findings, run.Check.Chart, run.Hookdiff)
		}
	}
	for name, encode := range encoders {
		data, err := encode(run)
		if err == nil {
			err = workspace.WriteFile(filepath.Join(dir, name), data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
