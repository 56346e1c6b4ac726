// Package report writes a judged run as files.
package report

import (
	"encoding/json"

	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/report/html"
	"github.com/hookdiff/hookdiff/harness/internal/report/junit"
	"github.com/hookdiff/hookdiff/harness/internal/report/markdown"
	"github.com/hookdiff/hookdiff/harness/internal/report/sarif"
)

// Drawn names the files that Draw writes for any result. For a repository it writes SARIF too.
func Drawn() []string { return []string{outdir.HTML, outdir.Markdown, outdir.JUnit} }

// Write writes results.json into dir, and then the reports that are made from it.
func Write(result results.Result, dir string) error {
	if err := Save(result.File(), dir); err != nil {
		return err
	}
	return Draw(result, dir)
}

// Save writes only results.json.
func Save(file results.File, dir string) error {
	data, err := json.Marshal(file)
	if err != nil {
		return err
	}
	return outdir.In(dir, outdir.Results).Write(append(data, '\n'))
}

// Draw writes only the reports.
func Draw(result results.Result, dir string) error {
	encoders := map[string]func(results.Result) ([]byte, error){outdir.HTML: html.Encode, outdir.Markdown: markdown.Summary, outdir.JUnit: junit.Encode}
	for name, encode := range encoders {
		data, err := encode(result)
		if err == nil {
			err = outdir.In(dir, name).Write(data)
		}
		if err != nil {
			return err
		}
	}
	if r, isRepository := result.(*results.Repository); isRepository {
		return WriteSARIF(r, outdir.In(dir, outdir.SARIF))
	}
	return nil
}

// HasSARIF is false for a check that broke, and for that of one chart which is not whole: code scanning closes every alert that an upload lacks.
func HasSARIF(r *results.Repository) bool { return r.IsWhole() || (!r.IsOneChart() && r.Problem == "") }

// WriteSARIF removes the file of a check that has none.
func WriteSARIF(r *results.Repository, file outdir.File) error {
	if !HasSARIF(r) {
		return file.Remove()
	}
	data, err := sarif.Encode(r, "check")
	if err != nil {
		return err
	}
	return file.Write(data)
}
