package explore

import (
	"context"
	"errors"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/generate"
	"github.com/hookdiff/hookdiff/harness/internal/analysis/signature"
)

// mostLeads keeps the list short. The largest go first, since their mechanisms will turn up in smaller cases.
const mostLeads = 400

// explanation names the known scenario or the find that explains a signature. A mechanism that is not confirmed has no name. It needs the lock.
func (e *explorer) explanation(seen signature.Signature) (name string, isExplained bool) {
	if known, isKnown := e.known.explaining(seen); isKnown {
		return known.name, true
	}
	if at := slices.IndexFunc(e.Mechanisms, func(m mechanism) bool { return m.Explains(seen) }); at >= 0 {
		return e.Mechanisms[at].Scenario, true
	}
	return "", false
}

// isExplained needs the lock.
func (e *explorer) isExplained(seen signature.Signature) bool {
	_, isExplained := e.explanation(seen)
	return isExplained
}

// dropExplained needs the lock. It leaves the smallest lead first.
func (e *explorer) dropExplained() {
	before := len(e.Leads)
	e.Leads = slices.DeleteFunc(e.Leads, func(l *lead) bool { return !l.taken && e.isExplained(l.Sighting.Signature) })
	e.counts().Known += before - len(e.Leads)
	slices.SortStableFunc(e.Leads, func(a, b *lead) int { return a.cost() - b.cost() })
	e.Leads = e.Leads[:min(len(e.Leads), mostLeads)]
}

// cost guesses how many runs it takes to shrink the lead.
func (l *lead) cost() int { return l.Case.Size() + l.firstGuess().Size() }

// dullness holds back the leads that are least likely to be a bug. It is counted in runs, as cost is.
func (l *lead) dullness() (runs int) {
	// Tools that are built differently differ by design, but relatives are meant to agree.
	if columns := l.Sighting.Columns; len(columns) == 2 && !signature.AreRelated(columns[0], columns[1]) {
		runs += 15
	}
	if l.Sighting.InBrokenStep() {
		runs += 15
	}
	return runs
}

// firstGuess is right whenever an object's fate depends only on itself and on what it uses.
func (l *lead) firstGuess() generate.Case {
	if l.Sighting.IsOfOutcome() {
		return l.Case
	}
	return l.Case.Around(l.Sighting.Subjects)
}

// takeLead takes the cheapest lead of the symptom that has had the least work, so that a common symptom does not crowd out a rare one.
func (e *explorer) takeLead() *lead {
	e.mu.Lock()
	defer e.mu.Unlock()
	busy, work := map[string]int{}, map[string]int{}
	for _, m := range e.Mechanisms {
		work[m.Symptom]++
	}
	for _, l := range e.Leads {
		if l.taken {
			busy[l.Sighting.Symptom]++
			busy[l.Sighting.Cause]++
		}
	}
	// Two leads with one symptom often have one mechanism, so only few are shrunk at once. With one cause they always have.
	free := slices.DeleteFunc(slices.Clone(e.Leads), func(l *lead) bool {
		return l.taken || busy[l.Sighting.Symptom] >= 2 || (l.Sighting.Cause != "" && busy[l.Sighting.Cause] > 0)
	})
	if len(free) == 0 {
		return nil
	}
	price := func(l *lead) int {
		return l.cost() + l.dullness() + 3*work[l.Sighting.Symptom] + 12*busy[l.Sighting.Symptom]
	}
	chosen := slices.MinFunc(free, func(a, b *lead) int { return price(a) - price(b) })
	chosen.taken = true
	return chosen
}

func (e *explorer) isShrinking() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.ContainsFunc(e.Leads, func(l *lead) bool { return l.taken })
}

var errExplained = errors.New("the mechanism is known by now")

// follow leaves the lead in the list, as small as it has got, if the exploration ends first.
func (e *explorer) follow(ctx context.Context, l *lead) error {
	err := e.shrink(ctx, l)
	if err == nil {
		err = e.conclude(ctx, l)
	}
	if err != nil && !errors.Is(err, errExplained) {
		return err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.Leads = slices.DeleteFunc(e.Leads, func(other *lead) bool { return other == l })
	e.dropExplained()
	return nil
}
