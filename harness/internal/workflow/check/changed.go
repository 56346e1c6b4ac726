package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/input/gitops"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// keepChanged leaves out the releases that are as they were at ChangedSince. all has those that Only left out, too.
func (r *Repository) keepChanged(ctx context.Context, request gitops.Request, all []gitops.Release) error {
	now := r.folders[0]
	then, err := now.At(ctx, r.ChangedSince)
	if err != nil {
		return err
	}
	r.folders = append(r.folders, then)
	// Nothing tells what standard input would have been, so its releases count as new.
	request.Stdin = nil
	releases, err := then.Find(ctx, request)
	if err != nil {
		return err
	}
	var removed []gitops.Release
	r.earlier, removed = gitops.Pair(all, releases)
	settingsChanged := now.Differs(then, r.Config.Files())
	r.Releases = slices.DeleteFunc(r.Releases, func(release gitops.Release) bool {
		old, existed := r.earlier[release.Name]
		if !existed {
			return false
		}
		fingerprint := release.Fingerprint(ctx)
		if fingerprint == "" || fingerprint != old.Fingerprint(ctx) {
			return false
		}
		delete(r.earlier, release.Name)
		if !settingsChanged {
			r.unchanged++
		}
		return !settingsChanged
	})
	for _, release := range removed {
		if r.isChosen(release) {
			r.Releases = append(r.Releases, release.Unchecked("the change removes it; check it at "+r.ChangedSince+" to see what its uninstall does"))
		}
	}
	return nil
}

// upgradeOf is the check that installs the release as it was at ChangedSince. The note says what that check cannot show, or is "".
func (r *Repository) upgradeOf(ctx context.Context, q ChartRequest, name string, now *gitops.Loaded, options trial.Options) (_ *Subject, note string, err error) {
	then, err := r.earlier[name].Load(ctx, r.Source, r.Options.Progress.Note)
	if err != nil {
		return nil, "", err
	}
	if then.Release != now.Release || then.Namespace != now.Namespace {
		return nil, "", errors.New("its name or namespace has changed, so it is another release")
	}
	if then.Chart.SameFiles(now.Chart) {
		// Steps are told to have one chart by its address.
		then.Chart = now.Chart
		if then.Remote != now.Remote {
			note = "its chart's version or address has changed, but the same files stand for both"
		}
	}
	subject, err := q.subject(ctx, name, stepOf(then), stepOf(now), options.Renderers())
	return subject, note, err
}

func (r *Repository) withoutUpgrade(reason string) string {
	return fmt.Sprintf("it is checked without the upgrade from %s: %s", r.ChangedSince, reason)
}

// earlierDoesNotInstall is true if the release's run began with what it was at ChangedSince, and broke there under an engine that counts.
func (r *Repository) earlierDoesNotInstall(own *results.Check) bool {
	return slices.ContainsFunc(own.AskedFor(), func(cell trace.Cell) bool {
		_, existed := r.earlier[cell.Scenario]
		counts := own.Request.DeployedBy == "" || own.Request.DeployedBy == cell.Column.Tool
		upgrades := slices.ContainsFunc(cell.Steps, func(step trace.Step) bool { return step.Op == trace.Upgrade })
		return existed && counts && upgrades && cell.Steps[0].Broke()
	})
}
