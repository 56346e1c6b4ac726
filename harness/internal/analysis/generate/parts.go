package generate

import (
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Parts is a case taken apart in one way. Keep puts it together again with only some of the parts, as a valid case.
type Parts struct {
	All  []int
	Keep func([]int) Case
}

func parts(count int, keep func([]int) Case) Parts {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	return Parts{All: all, Keep: keep}
}

func only[T any](items []T, indexes []int) (kept []T) {
	for _, i := range indexes {
		kept = append(kept, items[i])
	}
	return kept
}

// ByObjects has a part for each object.
func (c Case) ByObjects() Parts {
	return parts(len(c.Objects), func(kept []int) Case { return Case{Objects: only(c.Objects, kept), Steps: c.Steps}.valid() })
}

// BySteps has a part for each step after the install.
func (c Case) BySteps() Parts {
	return parts(len(c.Steps)-1, func(kept []int) Case {
		return Case{Objects: c.Objects, Steps: slices.Concat(c.Steps[:1], only(c.Steps[1:], kept))}.valid()
	})
}

// ByDetails has a part for each trait, and for the kind of each object that a ConfigMap could stand in for.
func (c Case) ByDetails() Parts {
	details := c.details()
	return parts(len(details), func(kept []int) Case {
		simpler := c.clone()
		for i, remove := range details {
			if !slices.Contains(kept, i) {
				remove(simpler)
			}
		}
		return simpler.valid()
	})
}

// details has a function for each, which takes it out of a clone of the case.
func (c Case) details() (details []func(Case)) {
	for i, step := range c.Steps {
		for _, t := range step.Traits {
			details = append(details, func(c Case) { c.Steps[i].Traits = c.Steps[i].Traits.replace(t) })
		}
	}
	for i, o := range c.Objects {
		// A ConfigMap is also the quickest to run, so this is tried first.
		if c.canBeConfigMap(i) {
			details = append(details, func(c Case) { c.Objects[i].Kind = configMap })
		}
		// The events come last, since the other traits go with them.
		for _, t := range slices.Backward(o.Traits) {
			details = append(details, func(c Case) { c.Objects[i].Traits = c.Objects[i].Traits.replace(t) })
		}
	}
	return details
}

func (all Traits) replace(old Trait, with ...Trait) Traits {
	rest := slices.DeleteFunc(slices.Clone(all), func(t Trait) bool { return t == old })
	for _, t := range with {
		rest = rest.with(t)
	}
	return rest
}

// Through is the case up to and including one of its steps.
func (c Case) Through(step int) Case {
	return Case{Objects: c.Objects, Steps: c.Steps[:step+1]}.valid()
}

// Around is the case with only the objects that a trace calls so, and those that they need.
func (c Case) Around(ids []trace.ID) Case {
	var needed []string
	for _, o := range c.Objects {
		// A name may have gained a suffix.
		if slices.ContainsFunc(ids, func(id trace.ID) bool { return strings.HasPrefix(id.Name(), o.Name) }) {
			needed = append(append(needed, o.Name), o.Traits.values(Uses)...)
			if o.Kind == widget {
				needed = append(needed, names[definition]...)
			}
		}
	}
	c = c.clone()
	c.Objects = slices.DeleteFunc(c.Objects, func(o Object) bool { return !slices.Contains(needed, o.Name) })
	return c.valid()
}
