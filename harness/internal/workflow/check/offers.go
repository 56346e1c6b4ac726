package check

import (
	"cmp"
	"context"
	"iter"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hookdiff/hookdiff/harness/internal/input/gitops"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// offer is what a release would put into its cluster, or nil if that cannot be told.
func (r *Repository) offer(ctx context.Context, release *gitops.Release) []chart.Document {
	if r.since != nil && r.since.same.Has(release) {
		release = cmp.Or(r.since.later[release], release)
	}
	if documents, isKnown := r.offers[release]; isKnown {
		return documents
	}
	r.offers[release] = nil
	// Its own row reports a release that does not load or render.
	loaded, err := release.Load(ctx)
	if err != nil {
		return nil
	}
	renderers := r.Options.LibraryAlone()
	rendering, err := renderers.Render(ctx, loaded.Chart, loaded.Values, chart.Release{Name: loaded.Release, Namespace: loaded.Namespace, Kubernetes: renderers.Kubernetes})
	if err != nil {
		return nil
	}
	documents := []chart.Document{}
	for _, d := range rendering.Documents {
		if d.Text, d.Source = "", ""; !d.IsTest() {
			documents = append(documents, d)
		}
	}
	r.offers[release] = documents
	return documents
}

// candidate is an object that the release's cluster has, or will have.
type candidate struct {
	chart.Document
	// file declares it, or the release that renders it.
	file string
	// isGone reports whether the change deletes it.
	isGone func() bool
	// isTooLate is true if its release waits for the one that is being checked.
	isTooLate bool
}

func (p plan) built(s *side, namespaces []string) (candidates []candidate) {
	for _, object := range s.Surroundings(namespaces) {
		d := chart.Plain([]*unstructured.Unstructured{object.Unstructured}, s.Loaded.Namespace)[0]
		candidates = append(candidates, candidate{Document: d, file: object.File, isGone: func() bool { return s.isEarlier && p.Repository.now.Deletes(object) }})
	}
	return candidates
}

// offered yields the objects of other releases: those in the same namespace, those that the release waits for or that wait for it,
// and then those whose chart is local. To look into every remote chart would take longer than the check.
func (p plan) offered(ctx context.Context, s *side) iter.Seq[candidate] {
	isNear := func(n gitops.Neighbour) bool {
		return n.Namespace == s.Loaded.Namespace || s.WaitsFor(n.Release) || n.WaitsFor(s.Release)
	}
	return func(yield func(candidate) bool) {
		neighbours := s.Neighbours()
		for _, near := range []bool{true, false} {
			for _, n := range neighbours {
				if isNear(n) == near && (near || n.IsLocal) && !p.yieldOffer(ctx, s, n.Release, yield) {
					return
				}
			}
		}
	}
}

func (p plan) yieldOffer(ctx context.Context, s *side, other *gitops.Release, yield func(candidate) bool) bool {
	offer := func(from *gitops.Release, isTooLate bool) bool {
		for _, d := range p.offer(ctx, from) {
			if !yield(candidate{Document: d, file: from.File, isTooLate: isTooLate, isGone: func() bool { return s.isEarlier && p.drops(ctx, from, d) }}) {
				return false
			}
		}
		return true
	}
	if s.isEarlier || !other.WaitsFor(s.Release) {
		return offer(other, false)
	}
	// It is still as it was while this one is deployed.
	if old := p.earlier(other); old != nil && !offer(old, false) {
		return false
	}
	return offer(other, true)
}
