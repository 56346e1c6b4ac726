package explore

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"testing/fstest"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/finding"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/generate"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/signature"
	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/live/run"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// runner takes cases through the engines. Its clusters start when they are first needed.
type runner struct {
	renderers chart.Renderers
	// Charts with a CRD have a cluster of their own. On a shared one they would wait for a pause in the others, which never comes.
	usual, withCRDs lane
	sequence        atomic.Int64
}

func newRunner(options trial.Options) *runner {
	options.Out = ""
	options.Progress = quietCells{options.Progress}
	return &runner{
		renderers: options.LibraryAlone(),
		usual:     lane{options: options},
		withCRDs:  lane{options: options},
	}
}

// quietCells keeps the live line from being scrolled away by thousands of cells.
type quietCells struct{ run.Progress }

func (quietCells) Planned(int)                  {}
func (quietCells) Started(string, trace.Column) {}
func (quietCells) Finished(trace.Cell)          {}

func (r *runner) close() {
	r.usual.close()
	r.withCRDs.close()
}

// folderOf is the case as a scenario's folder.
func folderOf(c generate.Case, written spec.Spec) (fstest.MapFS, error) {
	written.FormatVersion = written.NewestFormat()
	text, err := textfile.Encode("# Found by `hookdiff explore`.\n", written)
	folder := fstest.MapFS{catalogue.FileName: {Data: text}}
	for name, text := range c.Files() {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return folder, err
}

// load reads the case as `run` would read its folder.
func (r *runner) load(ctx context.Context, c generate.Case, steps []spec.StepSpec) (*scenario.Scenario, error) {
	folder, err := folderOf(c, spec.Spec{Claim: c.String(), Steps: steps})
	if err != nil {
		return nil, err
	}
	s, err := catalogue.Load(ctx, folder, ".", fmt.Sprint("chart-", r.sequence.Add(1)), r.renderers)
	if err != nil && ctx.Err() == nil {
		// Its text is kept, and not that it is bad input: no user wrote it.
		return nil, fmt.Errorf("the generated chart with %s is not valid: %s", c, err.Error())
	}
	return s, err
}

// outcome is what running a case showed.
type outcome struct {
	scenario *scenario.Scenario
	run      *results.Run
	breaks   []finding.Break
	seconds  float64
}

func (r *runner) laneFor(c generate.Case) *lane {
	if c.HasDefinition() {
		return &r.withCRDs
	}
	return &r.usual
}

// try runs the case under the columns, or with nil under all.
func (r *runner) try(ctx context.Context, c generate.Case, columns []trace.Column, repeats int) (outcome, error) {
	return r.trySteps(ctx, c, c.StepSpecs(), columns, repeats)
}

func (r *runner) trySteps(ctx context.Context, c generate.Case, steps []spec.StepSpec, columns []trace.Column, repeats int) (outcome, error) {
	s, err := r.load(ctx, c, steps)
	if err != nil {
		return outcome{}, err
	}
	s.Columns = columns
	started := time.Now()
	ran, err := r.laneFor(c).run(ctx, repeats, s)
	if err != nil {
		return outcome{}, err
	}
	return outcome{scenario: s, run: ran, breaks: finding.Breaks(ran), seconds: time.Since(started).Seconds()}, nil
}

// recordings has what each column did, in the cells that the filter keeps. A column with no conclusive one is left out.
func (t outcome) recordings(keep func(trace.Cell) bool) (recordings []expected.Recording) {
	byColumn := map[trace.Column][]trace.Cell{}
	for _, cell := range t.run.Cells {
		if keep(cell) {
			byColumn[cell.Column] = append(byColumn[cell.Column], cell)
		}
	}
	for _, column := range t.run.Columns {
		if recording, conclusive := judge.Behaviour(byColumn[column]); conclusive {
			recordings = append(recordings, recording)
		}
	}
	return recordings
}

// trouble is why a cell of the columns proves nothing, or "" if all are conclusive.
func (t outcome) trouble(columns []trace.Column) string {
	for _, cell := range t.run.Cells {
		if trouble := cell.Trouble(); trouble != "" && slices.Contains(columns, cell.Column) {
			return cell.Column.Title() + ": " + trouble
		}
	}
	return ""
}

func everyCell(trace.Cell) bool { return true }

func (t outcome) sightings(keep func(trace.Cell) bool) []signature.Sighting {
	recordings := t.recordings(keep)
	sightings := signature.Sightings(t.scenario, recordings)
	for i, seen := range sightings {
		sightings[i].Cause = causeOf(seen, recordings, t.breaks)
	}
	return sightings
}
