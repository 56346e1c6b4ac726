package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hookdiff/hookdiff/harness/internal/config"
	"github.com/hookdiff/hookdiff/harness/internal/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/input"
	"github.com/hookdiff/hookdiff/harness/internal/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/redact"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/run"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// Subject loads and renders one release. The note says in what the check differs from the real release, or is "".
func (r *Repository) Subject(ctx context.Context, release input.Release) (subject *Subject, note string, err error) {
	loaded, err := release.Load(ctx, r.Source, r.Options.Progress.Note)
	if err != nil {
		return nil, "", err
	}
	q := r.requestFor(release, loaded)
	if err := q.validate(); err != nil {
		return nil, "", errors.New(strings.TrimPrefix(err.Error(), "--"))
	}
	options := r.Options
	options.Engines = r.enginesFor(release)
	current, notes := stepOf(loaded), loaded.Notes
	if _, existed := r.earlier[release.Name]; existed && q.upgrades() {
		var note string
		if subject, note, err = r.upgradeOf(ctx, q, release.Name, loaded, options); err != nil {
			note = r.withoutUpgrade(err.Error())
		}
		if note != "" {
			notes = append(notes, note)
		}
	}
	if subject == nil || err != nil {
		if subject, err = q.subject(ctx, release.Name, current, current, options.Renderers()); err != nil {
			return nil, "", err
		}
	}
	subject.Policy.Neighbours = len(r.Releases) > 1
	return subject, strings.Join(notes, "; "), r.setColumns(subject, release, options.Engines)
}

func stepOf(loaded *input.Loaded) scenario.Step {
	return scenario.Step{Chart: loaded.Chart, Values: loaded.Values, Deployment: loaded.Deployment}
}

func (r *Repository) setColumns(subject *Subject, release input.Release, list []string) error {
	choices, err := engines.Parse(list)
	if err != nil {
		return err
	}
	for _, choice := range choices {
		// With --engine every release runs under all, and a binary's version is not known yet.
		if len(r.Options.Engines) == 0 {
			subject.Columns = append(subject.Columns, choice.Column)
		}
		// Before an adopt, what Helm does is a part of the release's own story.
		if choice.Tool == release.Tool && subject.StepsByHelm() == 0 {
			subject.Check.DeployedBy = release.Tool
		}
	}
	if release.Tool == "" {
		return nil
	}
	return needsItsCluster(subject)
}

// needsItsCluster is for a deployed release that counts on what only its real cluster has. An error from that would be ours.
func needsItsCluster(subject *Subject) error {
	defined := map[schema.GroupKind]bool{}
	for _, d := range subject.Documents {
		if kind, isCRD := d.Defines(); isCRD {
			defined[kind] = true
		}
	}
	var lacking []string
	for _, d := range subject.Documents {
		kind := d.Content.GroupVersionKind().GroupKind()
		switch {
		case (kind.Group == "argoproj.io" && strings.HasPrefix(kind.Kind, "App")) || strings.HasSuffix(kind.Group, ".toolkit.fluxcd.io"):
			reason := fmt.Sprintf("its chart renders %s, which is for a live Argo CD or Flux; pipe what `helm template` makes of it into `hookdiff check -`", d.Ref)
			return &input.NotCheckedError{Reason: reason}
		case d.IsCustom() && !d.IsTest() && !defined[kind] && !slices.Contains(lacking, kind.String()):
			lacking = append(lacking, kind.String())
		}
	}
	if len(lacking) > 0 {
		return &input.NotCheckedError{Reason: fmt.Sprintf("it needs its cluster's CRDs for %s; add them with `setup` in %s, or with --setup", phrase.List(lacking), config.FileName)}
	}
	return nil
}

const (
	// batchSize is how many releases are in memory, and on the clusters, at once.
	batchSize = 10
	// sessionSize is how many get the same clusters. Their logs, caches and lists of secrets only grow.
	sessionSize = 100
)

// Check runs every release. One release's bad input stops no other.
func (r *Repository) Check(ctx context.Context, out string) (*results.Run, error) {
	trials := Trials{Options: r.RunOptions()}
	trials.Options.Out = out
	if len(r.Releases) > 1 {
		trials.Options.Progress = run.NotesOnly{Progress: r.Options.Progress}
	}
	all := r.newRun()
	var err error
	for batch := range slices.Chunk(r.Releases, batchSize) {
		if done := len(all.Releases); done%sessionSize == 0 && err == nil {
			err = trials.Close()
		}
		if err != nil || all.Problem != "" || ctx.Err() != nil {
			for _, release := range batch {
				all.Releases = append(all.Releases, results.Release{Name: release.Name, File: release.File, Line: release.Line, NotChecked: "the run ended before its turn"})
			}
			continue
		}
		r.announce(batch, len(all.Releases))
		err = r.checkBatch(ctx, &trials, batch, all)
	}
	all.Check.UnusedAssumptions = r.unusedAssumptions(all)
	return trials.Conclude(ctx, all, err)
}

// unusedAssumptions finds typos, which only a check of all the releases can tell.
func (r *Repository) unusedAssumptions(all *results.Run) (objects []trace.ID) {
	if r.ChangedSince != "" || len(r.Only) > 0 {
		return nil
	}
	for _, entry := range r.requestFor(input.Release{}, new(input.Loaded)).Configured.Assume {
		if !slices.ContainsFunc(all.Scenarios, func(s results.Scenario) bool { return slices.Contains(s.Spec.Assume, entry) }) {
			objects = append(objects, entry.Object)
		}
	}
	return objects
}

func (r *Repository) newRun() *results.Run {
	return &results.Run{
		SchemaVersion: results.SchemaVersion,
		Hookdiff:      Version(),
		Started:       time.Now().UTC().Format(time.RFC3339),
		Cluster:       results.Cluster{Type: r.Options.Cluster, Kubernetes: "v" + r.Options.KubernetesVersion()},
		Cells:         []trace.Cell{},
		Check: &results.Check{
			Chart:        r.Paths[0],
			FailOn:       results.Severity(r.FailOn),
			Category:     r.Category,
			ChangedSince: r.ChangedSince,
			Unchanged:    r.unchanged,
		},
	}
}

func (r *Repository) announce(batch []input.Release, done int) {
	var names []string
	for _, release := range batch {
		names = append(names, release.Name)
	}
	if len(r.Releases) > 1 {
		r.Options.Progress.Note(fmt.Sprintf("%d of %d releases done, %d left; now: %s", done, len(r.Releases), len(r.Releases)-done, strings.Join(names, ", ")))
	}
}

func (r *Repository) checkBatch(ctx context.Context, trials *Trials, batch []input.Release, all *results.Run) error {
	first := len(all.Releases)
	for _, release := range batch {
		all.Releases = append(all.Releases, results.Release{Name: release.Name, File: release.File, Line: release.Line})
	}
	rows := map[string]*results.Release{}
	for i, release := range batch {
		rows[release.Name] = &all.Releases[first+i]
	}
	// A change may be the very one that mends a release, so one that did not install at ChangedSince gets a second turn by itself.
	for len(batch) > 0 {
		var again []string
		for _, group := range r.groupsOf(ctx, batch, rows) {
			runs, err := trials.checkAll(ctx, group)
			for i, own := range runs {
				row := rows[group[i].Name]
				switch {
				case fault.ExitCode(err) == fault.ExitBadInput && len(group[i].Setup) > 0:
					row.BadInput, err = err.Error(), nil
				case err == nil && r.earlierDoesNotInstall(own):
					delete(r.earlier, row.Name)
					row.Note = r.withoutUpgrade("the release as it was then does not install")
					again = append(again, row.Name)
				default:
					addRelease(all, row, own)
				}
			}
			if err != nil {
				return err
			}
		}
		batch = slices.DeleteFunc(slices.Clone(batch), func(release input.Release) bool { return !slices.Contains(again, release.Name) })
	}
	return nil
}

// groupsOf returns the subjects that can run together, and writes into the rows what keeps the others from running.
func (r *Repository) groupsOf(ctx context.Context, batch []input.Release, rows map[string]*results.Release) [][]*Subject {
	groups := [][]*Subject{nil}
	for _, release := range batch {
		row := rows[release.Name]
		if row.Skipped = r.Config.WhySkipped(release.Name); row.Skipped != "" {
			continue
		}
		subject, note, err := r.Subject(ctx, release)
		row.Note = strings.Trim(row.Note+"; "+note, "; ")
		switch skipped := new(input.NotCheckedError); {
		case errors.As(err, &skipped) || ctx.Err() != nil:
			row.NotChecked = redact.URLs(cmp.Or(context.Cause(ctx), err).Error())
			row.HasNoChart = skipped.HasNoChart && ctx.Err() == nil
		case err != nil:
			row.BadInput = release.Place() + ": " + redact.URLs(err.Error())
		case len(subject.Setup) > 0:
			// A setup that the API server refuses ends the cells beside it.
			groups = append(groups, []*Subject{subject})
		default:
			groups[0] = append(groups[0], subject)
		}
	}
	return slices.DeleteFunc(groups, func(group []*Subject) bool { return len(group) == 0 })
}

func addRelease(all *results.Run, row *results.Release, own *results.Run) {
	row.Check = own.Check
	for i := range own.Scenarios {
		own.Scenarios[i].Release = row.Name
	}
	all.Append(own)
}
