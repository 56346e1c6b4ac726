package signature

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// history is one object in each version of a scenario's chart.
type history struct {
	id trace.ID
	// versions has no document for a version that lacks the object, and two for one that declares it twice.
	versions [][]chart.Document
}

// historiesOf takes objects whose names differ only by the revision for one.
func historiesOf(steps []scenario.Step, namer trace.Namer) map[trace.ID]*history {
	var versions [][]chart.Document
	for i, step := range steps {
		if i == 0 || !step.RendersLike(steps[i-1]) {
			versions = append(versions, nil)
		}
		newest := &versions[len(versions)-1]
		if len(*newest) == 0 {
			*newest = slices.Clone(step.Documents)
		}
		*newest = append(*newest, chart.Without(step.OnlyOnUpgrade, *newest)...)
	}
	histories := map[trace.ID]*history{}
	for version, documents := range versions {
		for _, d := range documents {
			id := namer.Object(d.Object)
			if strings.Contains(d.Source, "Release.Revision") {
				id = trace.ID(strings.TrimRight(string(id), "0123456789"))
			}
			if histories[id] == nil {
				histories[id] = &history{id: id, versions: make([][]chart.Document, len(versions))}
			}
			histories[id].versions[version] = append(histories[id].versions[version], d)
		}
	}
	return histories
}

func sortedHistories(steps []scenario.Step, namer trace.Namer) []*history {
	return slices.SortedFunc(maps.Values(historiesOf(steps, namer)), func(a, b *history) int { return cmp.Compare(a.id, b.id) })
}

func (h *history) first() chart.Document { return slices.Concat(h.versions...)[0] }

func (h *history) isCalled(id trace.ID) bool {
	return h.id == id || string(h.id) == strings.TrimRight(string(id), "0123456789")
}

func (h *history) features() (f Features) {
	for i, documents := range h.versions {
		for _, d := range documents {
			f.addDocument(d)
		}
		f.add(len(documents) > 1 && documents[0].Ref == documents[1].Ref, "twice")
		if i == 0 {
			continue
		}
		earlier := h.versions[i-1]
		f.add(len(earlier) == 0 && len(documents) > 0, "added")
		f.add(len(earlier) > 0 && len(documents) == 0, "dropped")
		if len(earlier) > 0 && len(documents) > 0 {
			wasHook, isHook := earlier[0].Hook() != "", documents[0].Hook() != ""
			f.add(!wasHook && isHook, "becomes-hook")
			f.add(wasHook && !isHook, "becomes-plain")
			f.add(wasHook == isHook && earlier[0].Text != documents[0].Text && !slices.Contains(f, "random"), "edited")
		}
	}
	return f
}
