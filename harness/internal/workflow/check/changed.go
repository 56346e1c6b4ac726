package check

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/hookdiff/hookdiff/harness/internal/input/gitops"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// comparison is the repository at the merge base, held against the working tree.
type comparison struct {
	gitops.Change
	then gitops.Build
	// later is the reverse of Earlier, and same holds the releases that are as they were.
	later map[*gitops.Release]*gitops.Release
	same  sets.Set[*gitops.Release]
	// leftOut counts those of them that are not checked.
	leftOut         int
	settingsChanged bool
	hunks           []gitops.Hunk
	// withoutUpgrade holds the releases whose earlier form turned out not to install.
	withoutUpgrade sets.Set[*gitops.Release]
}

// compare builds the merge base, and adds the releases that the change removes.
func (r *Repository) compare(ctx context.Context, request gitops.Request) error {
	folders, err := r.folders.At(ctx, r.ChangedSince)
	if err != nil {
		return err
	}
	c := &comparison{later: map[*gitops.Release]*gitops.Release{}, same: sets.New[*gitops.Release](), withoutUpgrade: sets.New[*gitops.Release]()}
	// Nothing tells what standard input would have been, so its releases count as new.
	request.Stdin = nil
	if c.then, err = folders.Find(ctx, request); err != nil {
		return err
	}
	if c.hunks, err = folders.Hunks(ctx); err != nil {
		return err
	}
	c.Change = r.now.Since(c.then)
	c.settingsChanged = r.folders.Differs(folders, r.Config.Files())
	for release, old := range c.Earlier {
		c.later[old] = release
		if fingerprint := release.Fingerprint(ctx); fingerprint != "" && fingerprint == old.Fingerprint(ctx) {
			c.same.Insert(release, old)
		}
	}
	r.since, r.Releases = c, append(r.Releases, c.Removed...)
	return nil
}

// keepChanged leaves out the releases that are as they were, unless they use something that the change takes away.
func (r *Repository) keepChanged(ctx context.Context) {
	if r.since.settingsChanged {
		return
	}
	lost := r.lostObjects(ctx)
	r.Releases = slices.DeleteFunc(r.Releases, func(release *gitops.Release) bool {
		if !r.since.same.Has(release) || r.usesAny(ctx, release, lost[release.Namespace()]) {
			return false
		}
		r.since.leftOut++
		return true
	})
}

// lostObjects lists by namespace what the change deletes from those in which some release stays the same.
func (r *Repository) lostObjects(ctx context.Context) map[string][]chart.Document {
	var lost []chart.Document
	for _, object := range r.now.Deleted(r.since.then) {
		lost = append(lost, chart.Plain([]*unstructured.Unstructured{object.Unstructured}, metav1.NamespaceDefault)...)
	}
	watched := sets.New[string]()
	for release := range r.since.same {
		watched.Insert(release.Namespace())
	}
	for _, old := range r.since.then.Releases {
		if old.Tool != "" && !r.since.same.Has(old) && watched.Has(old.Namespace()) {
			lost = append(lost, slices.DeleteFunc(slices.Clone(r.offer(ctx, old)), func(d chart.Document) bool { return !r.drops(ctx, old, d) })...)
		}
	}
	byNamespace := map[string][]chart.Document{}
	for _, d := range lost {
		if d.IsOperated() || slices.Contains([]string{"Secret", "ConfigMap", "ServiceAccount", "PersistentVolumeClaim"}, d.Kind) {
			byNamespace[d.Namespace] = append(byNamespace[d.Namespace], d)
		} else if d.Kind == "Namespace" {
			byNamespace[d.Name] = append(byNamespace[d.Name], d)
		}
	}
	return byNamespace
}

// drops reports whether the change deletes an object of an earlier release.
func (r *Repository) drops(ctx context.Context, old *gitops.Release, d chart.Document) bool {
	now := r.since.later[old]
	switch {
	case d.IsKept() || d.Hook() != "":
		return false
	case now == nil:
		return !old.OnlyListed && slices.Contains(r.since.Removed, old)
	default:
		offer := r.offer(ctx, now)
		return offer != nil && !slices.ContainsFunc(offer, func(other chart.Document) bool { return other.Ref == d.Ref })
	}
}

func (r *Repository) usesAny(ctx context.Context, release *gitops.Release, lost []chart.Document) bool {
	if len(lost) == 0 || release.Tool == "" || release.OnlyListed {
		return false
	}
	return slices.ContainsFunc(lost, func(d chart.Document) bool {
		return d.Kind == "Namespace" || slices.ContainsFunc(needsOf(r.offer(ctx, release)), func(need trace.Need) bool { return need.Ref == d.Ref || d.MayMake(need.Ref) })
	})
}

// earlier is what the release was, if its check is to start from that.
func (r *Repository) earlier(release *gitops.Release) *gitops.Release {
	if r.since == nil || r.since.withoutUpgrade.Has(release) {
		return nil
	}
	return r.since.Earlier[release]
}

func (r *Repository) isRemoved(release *gitops.Release) bool {
	return r.since != nil && slices.Contains(r.since.Removed, release)
}

func (r *Repository) withoutUpgrade(reason string) string {
	return fmt.Sprintf("it is checked without the upgrade from %s: %s", r.ChangedSince, reason)
}

// earlierDoesNotInstall is true if the release's run began with what it was at the merge base, and broke there under an engine that counts.
func earlierDoesNotInstall(own *results.Check) bool {
	return own.Request.Change != "" && own.Request.Change != results.Added && slices.ContainsFunc(own.AskedFor(), func(cell trace.Cell) bool {
		counts := own.Request.DeployedBy == "" || own.Request.DeployedBy == cell.Column.Tool
		return counts && cell.Steps[0].Broke()
	})
}
