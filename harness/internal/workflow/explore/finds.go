package explore

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/generate"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/judge"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/signature"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// FoundDir is the folder of a run's that holds a scenario for each find.
const FoundDir = "found"

// conclude makes a mechanism of a shrunk lead and, if it is new and its repeats bear it out, a find.
func (e *explorer) conclude(ctx context.Context, l *lead) error {
	at, isNew := e.learn(l)
	if !isNew {
		return nil
	}
	t, v, confirmed, err := e.confirm(ctx, l)
	e.mu.Lock()
	if err != nil || v.trouble != "" {
		// An empty signature explains nothing, so the mechanism is taken up again when it is next seen.
		e.Mechanisms[at].Signature = signature.Signature{}
	} else if !confirmed {
		e.counts().Unconfirmed++
	}
	e.mu.Unlock()
	if v.trouble != "" {
		e.Options.Progress.Note(fmt.Sprintf("the repeats of the chart with %s prove nothing under %s", l.Case, v.trouble))
	}
	if !confirmed {
		return err
	}
	find := e.describe(l, v)
	if err := e.keep(find, l.Case, t); err != nil {
		return err
	}
	e.mu.Lock()
	e.Mechanisms[at].Scenario = find.Name
	// Other columns may show the same mechanism from another side.
	for _, seen := range t.sightings(everyCell) {
		if !e.isExplained(seen.Signature) && seen.Step == l.Sighting.Step {
			e.Mechanisms = append(e.Mechanisms, mechanism{Signature: seen.Signature, Scenario: find.Name})
		}
	}
	e.mu.Unlock()
	e.Options.Progress.Note(fmt.Sprintf("found %s: %s", find.Name, find.Sentence))
	for _, column := range e.Columns {
		if trouble := t.trouble([]trace.Column{column}); trouble != "" {
			e.Options.Progress.Note(fmt.Sprintf("%s has no recording for %s", find.Name, trouble))
		}
	}
	return e.save()
}

// learn adds the mechanism before its repeats, so that no other lead pays for it meanwhile. It returns its position.
func (e *explorer) learn(l *lead) (at int, isNew bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	shrunk := l.Sighting.Signature
	if e.isExplained(shrunk) {
		return 0, false
	}
	learned := mechanism{Signature: shrunk, Generated: l.Generated, Shrunk: l.Case}
	if known, isKnown := e.known.showing(shrunk); isKnown {
		learned.Scenario = known.name
	}
	// A find that chance kept from shrinking as far is the same mechanism.
	if larger := slices.IndexFunc(e.Mechanisms, func(m mechanism) bool { return m.Scenario != "" && shrunk.Explains(m.Signature) }); larger >= 0 {
		learned.Scenario = e.Mechanisms[larger].Scenario
	}
	e.Mechanisms = append(e.Mechanisms, learned)
	if learned.Scenario == "" {
		e.Generator.Promising = append(e.Generator.Promising, l.Case)
	}
	return len(e.Mechanisms) - 1, learned.Scenario == ""
}

func (e *explorer) describe(l *lead, v verdict) results.Find {
	find := results.Find{
		Name:     nameOf(l.Sighting.Signature),
		Harm:     l.Sighting.Harm,
		Sentence: l.Sighting.Sentence,
		Chart:    l.Case.String(),
		// Every chart has one more, which is only there so that it is never empty.
		Objects: len(l.Case.Objects) + 1,
		Columns: l.Sighting.Columns,
		Race:    !v.isCertain(),
	}
	if find.Race {
		find.Sentence += fmt.Sprintf(" This is a race, which showed in %d of %d repeats.", v.showing, v.all)
	}
	if like, found := e.catalogue.showing(l.Sighting.Signature); found {
		find.Like, find.Kind = like.name, like.kind
	}
	return find
}

// nameOf is the same for one signature in any run, and starts with what sets its objects apart.
func nameOf(s signature.Signature) string {
	var words []string
	for _, feature := range slices.Concat(slices.Concat(s.Shape.Objects...), s.Shape.Steps) {
		if !slices.Contains([]string{"subject", "hook", "runs"}, feature) && !slices.Contains(words, feature) {
			words = append(words, feature)
		}
	}
	digest := sha256.Sum256(fmt.Append(nil, s.Symptom, s.Shape))
	return strings.Join(append(words[:min(len(words), 4)], fmt.Sprintf("%x", digest[:3])), "-")
}

// keep writes the find's folder, with what its repeats recorded, and adds it to the run.
func (e *explorer) keep(find results.Find, c generate.Case, t outcome) error {
	ran, err := recordAs(find, t)
	if err != nil {
		return err
	}
	described := &ran.Scenarios[0]
	folder, err := folderOf(c, described.Spec)
	if err != nil {
		return err
	}
	recorded, err := described.Expected.Encode()
	if err != nil {
		return err
	}
	folder[expected.FileName] = &fstest.MapFile{Data: recorded}
	dir := filepath.Join(e.Options.Out, FoundDir, find.Name)
	described.Argument = path.Clean(filepath.ToSlash(dir))
	// A folder of that name holds this very find, and may have been edited since.
	if _, err := os.Stat(dir); err != nil {
		if err := os.CopyFS(dir, folder); err != nil {
			return err
		}
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	ran.Seconds = 0
	e.Run.Append(ran)
	e.counts().AddFinds(find)
	return nil
}

// recordAs is the outcome as the run that recorded the find. It leaves out a column that did not run, or had an inconclusive repeat.
func recordAs(find results.Find, t outcome) (_ *results.Run, err error) {
	ran := *t.run
	ran.Problem = ""
	ran.Columns = slices.DeleteFunc(slices.Clone(ran.Columns), func(column trace.Column) bool {
		hasRun := slices.ContainsFunc(ran.Cells, func(cell trace.Cell) bool { return cell.Column == column })
		return !hasRun || slices.ContainsFunc(ran.Cells, func(cell trace.Cell) bool { return cell.Column == column && cell.Trouble() != "" })
	})
	ran.Cells = slices.DeleteFunc(slices.Clone(ran.Cells), func(cell trace.Cell) bool { return !slices.Contains(ran.Columns, cell.Column) })
	for i := range ran.Cells {
		ran.Cells[i].Scenario, ran.Cells[i].Log = find.Name, ""
	}
	described := ran.Scenarios[0]
	described.Name = find.Name
	described.Spec.Claim = fmt.Sprintf("%s The chart has %s.", find.Sentence, find.Chart)
	described.Spec.Kind = find.Kind
	described.Spec.Races = map[string]string{}
	for _, recording := range t.recordings(everyCell) {
		if len(recording.Race) > 0 || (find.Race && slices.Contains(find.Columns, recording.Column)) {
			described.Spec.Races[recording.Column.Line().String()] = "the repeats did not all give one result"
		}
	}
	described.Expected, err = judge.Record(&ran, described, ran.Repeats())
	ran.Scenarios = []results.Scenario{described}
	return &ran, err
}
