// Package gitops finds the releases that a repository declares: Argo CD Applications and ApplicationSets, Flux HelmReleases, or charts.
// What it reads is not trusted. It reads only inside the folders that the user gave, runs no plugin, and reaches no cluster.
package gitops

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

// Release is one that the input declares.
type Release struct {
	// Name is unique among those of one Find.
	Name string
	// declaredName is the name before it was made unique.
	declaredName string
	// File and Line are its place, as the user knows it.
	File string
	Line int
	// Tool deploys it. It is "" for a chart by itself.
	Tool string
	// OnlyListed is true if it is known not to run, even before it is loaded.
	OnlyListed bool
	// declared is its manifest as JSON, if it has one.
	declared []byte
	// load reads the chart and the values. With Offline set in the source it fetches nothing.
	load func(context.Context, loading) (*Loaded, error)
}

// Loaded is a release with its chart and its values.
type Loaded struct {
	Release, Namespace string
	Chart              *chart.Chart
	// Remote names the chart, if it comes from a chart repository.
	Remote     string
	Values     chart.Values
	Deployment spec.Deployment
	// Notes say in what the check differs from the real release.
	Notes []string
}

// NotCheckedError says why hookdiff cannot check a release that may well be sound.
type NotCheckedError struct {
	Reason string
	// HasNoChart is true if it is known to deploy none, so that there is nothing to check.
	HasNoChart bool
}

func (e *NotCheckedError) Error() string { return e.Reason }

func notChecked(format string, args ...any) error {
	return &NotCheckedError{Reason: fmt.Sprintf(format, args...)}
}

func hasNoChart(format string, args ...any) error {
	return &NotCheckedError{Reason: fmt.Sprintf(format, args...), HasNoChart: true}
}

// failed is a release of which only an error is known.
func failed(name string, at place, err error) Release {
	return Release{Name: name, File: at.file, Line: at.line}.failing(err)
}

func (r Release) failing(err error) Release {
	r.OnlyListed = true
	r.load = func(context.Context, loading) (*Loaded, error) { return nil, err }
	return r
}

func (m manifest) failed(err error) Release {
	release := failed(m.title(), m.place, err)
	release.declared = m.json
	return release
}

// Unchecked is the release with a reason for which it is only listed.
func (r Release) Unchecked(reason string) Release {
	return r.failing(&NotCheckedError{Reason: reason})
}

// loading is what it takes to get a chart.
type loading struct {
	source   charts.Source
	progress func(string)
}

// Load reads the release. source has the user's flags for remote charts.
func (r Release) Load(ctx context.Context, source charts.Source, progress func(string)) (*Loaded, error) {
	source.Confined = true
	return r.load(ctx, loading{source: source, progress: progress})
}

// Place is its file and line.
func (r Release) Place() string { return place{r.File, r.Line}.String() }

// Fingerprint is equal for two releases that deploy the same. It is "" where that cannot be told: for a release with
// bad input, and for one whose chart or values cannot be read. It fetches nothing.
func (r Release) Fingerprint(ctx context.Context) string {
	loaded, err := r.Load(ctx, charts.Source{Offline: true}, func(string) {})
	if unchecked := new(NotCheckedError); errors.As(err, &unchecked) && unchecked.HasNoChart {
		return unchecked.Reason + string(r.declared)
	} else if err != nil {
		return ""
	}
	loaded.Chart.Origin = ""
	sum := sha256.New()
	sum.Write(r.declared)
	if json.NewEncoder(sum).Encode(loaded) != nil {
		return ""
	}
	return string(sum.Sum(nil))
}

// Pair gives each release, by its name, what it was in an earlier revision, and lists those that have gone since.
// A name changes when a second release takes it too, so it goes by the declared name, and first by the file as well.
func Pair(now, then []Release) (earlier map[string]Release, removed []Release) {
	earlier, removed = map[string]Release{}, slices.Clone(then)
	for _, mayHaveMoved := range []bool{false, true} {
		for _, release := range now {
			at := slices.IndexFunc(removed, func(old Release) bool {
				return old.declaredName == release.declaredName && (mayHaveMoved || old.File == release.File)
			})
			if _, paired := earlier[release.Name]; !paired && at >= 0 {
				earlier[release.Name] = removed[at]
				removed = slices.Delete(removed, at, at+1)
			}
		}
	}
	return earlier, removed
}

// chartFolders lists the paths in a git repository that its manifest takes charts from.
func (r Release) chartFolders() []string {
	var declared struct {
		Spec struct {
			Source  source
			Sources []source
			Chart   struct{ Spec chartTemplate }
		}
	}
	// Loading reports a manifest that cannot be read.
	_ = json.Unmarshal(r.declared, &declared)
	folders := []string{declared.Spec.Source.Path, declared.Spec.Chart.Spec.Chart}
	for _, s := range declared.Spec.Sources {
		folders = append(folders, s.Path)
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return folder == "" })
}

// nameUniquely adds the file to the names that several releases have, and then a number.
func nameUniquely(releases []Release) {
	count := map[string]int{}
	for _, r := range releases {
		count[r.Name]++
	}
	seen := map[string]int{}
	for i, r := range releases {
		releases[i].declaredName = r.Name
		if count[r.Name] == 1 {
			continue
		}
		name := fmt.Sprintf("%s in %s", r.Name, r.File)
		seen[name]++
		if seen[name] > 1 {
			name += fmt.Sprintf(" (%d)", seen[name])
		}
		releases[i].Name = name
	}
}
