package explore

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/signature"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
)

// library holds what written scenarios show, by symptom.
type library map[string][]entry

type entry struct {
	signature.Signature
	name, kind string
}

func newLibrary(scenarios []*scenario.Scenario) library {
	l := library{}
	for _, s := range scenarios {
		for _, recorded := range signature.Recorded(s) {
			l[recorded.Symptom] = append(l[recorded.Symptom], entry{Signature: recorded, name: s.Name, kind: s.Spec.Kind})
		}
	}
	for _, entries := range l {
		slices.SortStableFunc(entries, func(a, b entry) int { return a.Shape.Size() - b.Shape.Size() })
	}
	return l
}

// explaining finds a scenario all of which is in the sighting. That takes no shrinking.
func (l library) explaining(seen signature.Signature) (entry, bool) {
	for _, e := range slices.Backward(l[seen.Symptom]) {
		if e.Explains(seen) {
			return e, true
		}
	}
	return entry{}, false
}

// showing finds the smallest scenario that has all that a shrunk sighting needs, or else one that explains it.
func (l library) showing(shrunk signature.Signature) (entry, bool) {
	for _, e := range l[shrunk.Symptom] {
		if e.Shape.Contains(shrunk.Shape.Needs()) {
			return e, true
		}
	}
	return l.explaining(shrunk)
}
