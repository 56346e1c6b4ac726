// Package gitops builds a repository as Flux and Argo CD would, and finds its releases: Applications, HelmReleases, or else charts.
// What it reads is not trusted. It reads only inside the folders that the user gave, runs no plugin, and reaches no cluster.
package gitops

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

// Release is one that the input deploys, or a row for something that cannot be built.
type Release struct {
	// Name is unique among those of one build.
	Name string
	// File and Line are its place, as the user knows it.
	File string
	Line int
	// Tool deploys it. It is "" for a chart by itself.
	Tool string
	// OnlyListed is true if it is known not to run, even before it is loaded.
	OnlyListed bool
	// HasNoChart is true if it is made of objects that were built otherwise. No other tool can then be compared.
	HasNoChart bool
	// DeploysOthers is true if the deployers among its objects have rows of their own.
	DeploysOthers bool

	// declaredName is the name before it was made unique.
	declaredName string
	finder       *finder
	seed         *seed
	// declared is its manifest. For a chart by itself that is made up.
	declared *manifest
	// load reads the chart and the values. With Offline set in the source it fetches nothing.
	load func(context.Context, charts.Source) (*Loaded, error)
	// fingerprint is set where loading could not tell it, or would tell too much.
	fingerprint string
	// namespace is where it goes, if that is known, and needsFetch whether any of its chart is remote.
	namespace   string
	needsFetch  bool
	destination string
	awaited     sets.Set[*manifest]
}

// Loaded is a release with its chart and its values.
type Loaded struct {
	Release, Namespace string
	Chart              *chart.Chart
	// Remote names the chart, if it comes from a chart repository.
	Remote     string
	Values     chart.Values
	Deployment spec.Deployment
	// Notes say in what the check differs from the real release, and Assumed what stands for something that only the cluster has.
	Notes, Assumed []string
	// Inputs lists the files and folders that it was read from, besides its manifest.
	Inputs []string
	// objects is all that a release with no chart has.
	objects []*manifest
	// manifestFiles lists the files that its sources without a chart have read.
	manifestFiles []string
}

// NotCheckedError says why hookdiff does not run a release that may well be sound.
type NotCheckedError struct {
	Reason string
	// HasNoChart is true if it is known to deploy none, so that there is nothing to check.
	HasNoChart bool
	// IsUntouched is true if it is known that no tool acts on it.
	IsUntouched bool
}

func (e *NotCheckedError) Error() string { return e.Reason }

func notChecked(format string, args ...any) error {
	return &NotCheckedError{Reason: fmt.Sprintf(format, args...)}
}

func hasNoChart(format string, args ...any) error {
	return &NotCheckedError{Reason: fmt.Sprintf(format, args...), HasNoChart: true}
}

func (m *manifest) row() *Release {
	return &Release{Name: m.title(), File: m.file, Line: m.line, declared: m, seed: m.seed}
}

// list adds a row of which only an error is known.
func (f *finder) list(r *Release, err error) *Release {
	r.finder = f
	r.Fail(err)
	f.releases = append(f.releases, r)
	return r
}

// listFailed is for a deployer of which it cannot be told what it deploys.
func (f *finder) listFailed(m *manifest, err error) {
	m.hasFailed = true
	f.list(m.row(), err)
}

// Fail makes the release a row with that reason.
func (r *Release) Fail(err error) {
	r.OnlyListed = true
	r.load = func(context.Context, charts.Source) (*Loaded, error) { return nil, err }
}

// isRedundant is true for the rows of a seed that another builds, and of a chart that a release deploys.
func (r *Release) isRedundant() bool {
	if r.seed.isDropped {
		return true
	}
	isChart := r.declared != nil && r.declared.is(chartKind)
	return isChart && !r.seed.isNamed && len(r.finder.readers[r.seed.file()]) > 0
}

// Load reads the release, and fetches its chart.
func (r *Release) Load(ctx context.Context) (*Loaded, error) {
	loaded, err := r.load(ctx, r.finder.Source)
	if failure := new(charts.FetchError); errors.As(err, &failure) && failure.Unreachable {
		return nil, notChecked("its chart cannot be had: %s", err)
	}
	if err != nil && r.declared != nil && !errors.As(err, new(*NotCheckedError)) {
		for owner := range r.declared.owners() {
			if owner.hasDefaultsOnly {
				return nil, notChecked("the chart %s declares it, and had no values; add those as ci/NAME-values.yaml: %s", owner.name, err)
			}
		}
	}
	if err == nil && r.declared != nil {
		for _, name := range r.placeholders() {
			loaded.Assumed = append(loaded.Assumed, fmt.Sprintf("${%s} was given a placeholder, since only the cluster has its value", name))
		}
	}
	return loaded, err
}

func (r *Release) placeholders() []string {
	names := slices.Clone(r.declared.placeholders)
	for owner := range r.declared.owners() {
		// A Kustomization may hand the value on as one of its own variables.
		for _, name := range owner.placeholders {
			if bytes.Contains(r.declared.json, []byte(kube.Placeholder(name))) {
				names = append(names, name)
			}
		}
	}
	return names
}

func (r *Release) loadOffline(ctx context.Context) (*Loaded, error) {
	source := r.finder.Source
	source.Offline = true
	return r.load(ctx, source)
}

// Place is its file and line.
func (r *Release) Place() string { return place{r.File, r.Line}.String() }

// Manifest is its Application or HelmRelease as JSON. It is nil for one that no person wrote.
func (r *Release) Manifest() []byte {
	if owner := r.declared.unit.owner; r.Tool == "" || (owner != nil && owner.is(kindApplicationSet)) {
		return nil
	}
	return r.declared.json
}

// Inputs lists the files and folders that its manifest was built from.
func (r *Release) Inputs() []string {
	inputs := []string{r.File}
	for m := r.declared; m != nil; m = m.unit.owner {
		isOthers := func(file string) bool {
			written := r.finder.declared[file]
			isIt := func(other *manifest) bool { return other.GroupKind == m.GroupKind && other.name == m.name }
			return slices.ContainsFunc(written, (*manifest).deploys) && !slices.ContainsFunc(written, isIt)
		}
		inputs = append(slices.Concat(inputs, slices.DeleteFunc(slices.Clone(m.unit.inputs), isOthers)), m.file)
	}
	return inputs
}

// Fingerprint is equal for two releases that deploy the same. It is "" where that cannot be told: for a release with
// bad input, and for one whose chart or values cannot be read. It fetches no chart of a release.
func (r *Release) Fingerprint(ctx context.Context) string {
	if r.fingerprint != "" {
		return r.fingerprint
	}
	loaded, err := r.loadOffline(ctx)
	if unchecked := new(NotCheckedError); errors.As(err, &unchecked) && (unchecked.HasNoChart || unchecked.IsUntouched) {
		return unchecked.Reason
	} else if err != nil {
		return ""
	}
	sum := sha256.New()
	for _, file := range loaded.Chart.Files {
		fmt.Fprintf(sum, "%q %d ", file.Name, len(file.Data))
		sum.Write(file.Data)
	}
	for _, m := range r.siblings(loaded.Namespace) {
		sum.Write(m.json)
	}
	sum.Write(r.declared.json)
	if json.NewEncoder(sum).Encode([]any{loaded.Release, loaded.Namespace, loaded.Remote, loaded.Values, loaded.Deployment}) != nil {
		return ""
	}
	return string(sum.Sum(nil))
}

// nameUniquely adds the file to the names that several releases have, or else the root, and then a number.
func nameUniquely(releases []*Release) {
	names, places := map[string]int{}, map[[2]string]int{}
	for _, r := range releases {
		names[r.Name]++
		places[[2]string{r.Name, r.File}]++
	}
	seen := map[string]int{}
	for _, r := range releases {
		if r.declaredName = r.Name; names[r.Name] == 1 {
			continue
		}
		where := r.File
		if places[[2]string{r.Name, r.File}] > 1 && r.declared != nil {
			where = r.declared.unit.root.name
		}
		r.Name = fmt.Sprintf("%s in %s", r.Name, where)
		if seen[r.Name]++; seen[r.Name] > 1 {
			r.Name += fmt.Sprintf(" (%d)", seen[r.Name])
		}
	}
}
