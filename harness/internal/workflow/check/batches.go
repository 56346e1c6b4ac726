package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/input/gitops"
	"github.com/hookdiff/hookdiff/harness/internal/live/run"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

const (
	// batchSize is how many releases are in memory, and on the clusters, at once.
	batchSize = 10
	// sessionSize is how many get the same clusters. Their logs, caches and lists of secrets only grow.
	sessionSize = 100
)

// Check runs every release. One release's bad input stops no other.
func (r *Repository) Check(ctx context.Context) (*results.Repository, error) {
	if r.Options.Retain && len(r.Releases) > 1 {
		return nil, fault.Inputf("--retain keeps the clusters of one release: choose it with --only")
	}
	trials := NewChecker(r.RunOptions())
	if len(r.Releases) > 1 {
		trials.Options.Progress = run.NotesOnly{Progress: r.Options.Progress}
	}
	all := r.newResult()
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
		err = r.checkBatch(ctx, trials, batch, all)
	}
	all.UnusedAssumptions = r.unusedAssumptions(all)
	return all, trials.Conclude(ctx, all, err)
}

// unusedAssumptions finds typos, which only a check of all the releases can tell.
func (r *Repository) unusedAssumptions(all *results.Repository) (objects []trace.ID) {
	if r.ChangedSince != "" || len(r.Only) > 0 {
		return nil
	}
	for _, entry := range r.requestFor(new(gitops.Release), new(gitops.Loaded)).Configured.Assume {
		if !slices.ContainsFunc(all.Whole().Scenarios, func(s results.Scenario) bool { return slices.Contains(s.Spec.Assume, entry) }) {
			objects = append(objects, entry.Object)
		}
	}
	return objects
}

func (r *Repository) newResult() *results.Repository {
	all := &results.Repository{Selection: results.Selection{ChangedSince: r.ChangedSince, Only: r.Only}}
	if r.since != nil {
		all.Unchanged = r.since.leftOut
	}
	all.Hookdiff = trial.Version()
	all.Started = time.Now().UTC().Format(time.RFC3339)
	all.Cluster = results.Cluster{Type: r.Options.Cluster, Kubernetes: "v" + r.Options.KubernetesVersion()}
	if r.chart != nil {
		all.Request = r.chart.Request
	} else {
		all.Request = results.Request{Chart: r.Paths[0], FailOn: results.Severity(r.FailOn), Category: r.Category}
	}
	return all
}

func (r *Repository) announce(batch []*gitops.Release, done int) {
	var names []string
	for _, release := range batch {
		names = append(names, release.Name)
	}
	if len(r.Releases) > 1 {
		r.Options.Progress.Note(fmt.Sprintf("%d of %d releases done, %d left; now: %s", done, len(r.Releases), len(r.Releases)-done, strings.Join(names, ", ")))
	}
}

func (r *Repository) checkBatch(ctx context.Context, trials *Checker, batch []*gitops.Release, all *results.Repository) error {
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
				case fault.ExitCode(err) == fault.ExitBadInput && len(group[i].Setup) > 0 && r.chart == nil:
					row.BadInput, err = err.Error(), nil
				case err == nil && earlierDoesNotInstall(own) && own.Request.Change == results.Removed:
					row.NotChecked = "the change removes it, and as it was it does not install here, so its uninstall cannot be shown"
				case err == nil && earlierDoesNotInstall(own) && len(group[i].droppedStores()) > 0:
					row.NotChecked = "the change drops " + phrase.Refs(group[i].droppedStores()) + ", and as it was the release does not install here, so the loss cannot be shown"
				case err == nil && earlierDoesNotInstall(own):
					r.since.withoutUpgrade.Insert(group[i].release)
					row.Note = r.withoutUpgrade("the release as it was then does not install")
					again = append(again, row.Name)
				default:
					r.addChangedLines(ctx, trials, group[i], own)
					addRelease(all, row, own)
				}
			}
			if err != nil {
				return err
			}
		}
		batch = slices.DeleteFunc(slices.Clone(batch), func(release *gitops.Release) bool { return !slices.Contains(again, release.Name) })
	}
	return nil
}

// groupsOf returns the subjects that can run together, and writes into the rows what keeps the others from running.
func (r *Repository) groupsOf(ctx context.Context, batch []*gitops.Release, rows map[string]*results.Release) [][]*Subject {
	groups := [][]*Subject{nil}
	for _, release := range batch {
		row := rows[release.Name]
		if row.Skipped = r.Config.WhySkipped(release.Name); row.Skipped != "" {
			continue
		}
		subject, note, err := r.Subject(ctx, release)
		row.Note = strings.Trim(row.Note+"; "+note, "; ")
		switch skipped := new(gitops.NotCheckedError); {
		case errors.As(err, &skipped) || ctx.Err() != nil:
			row.NotChecked = redact.URLs(cmp.Or(context.Cause(ctx), err).Error())
			row.HasNoChart = skipped.HasNoChart && ctx.Err() == nil
			row.IsUntouched = skipped.IsUntouched && ctx.Err() == nil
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

// addRelease moves what went wrong with the run as a whole to the repository, since it is no fault of that release.
func addRelease(all *results.Repository, row *results.Release, own *results.Check) {
	all.Add(own.Conditions)
	own.Problem = ""
	row.Check = own
}
