package generate

import (
	"slices"
	"strings"
)

// PlainerRelatives are the cases in which one thing is replaced by a plainer one that could play its part.
// Shrinking does not reach them, since it only takes away, and one thing at a time.
func (c Case) PlainerRelatives() (relatives []Case) {
	add := func(change func(Case)) {
		relative := c.clone()
		change(relative)
		if relative = relative.valid(); relative.String() != c.String() {
			relatives = append(relatives, relative)
		}
	}
	add(func(c Case) { c.renameEvents("-upgrade", "-install") })
	add(func(c Case) { c.renameEvents("post-", "pre-") })
	for i, o := range c.Objects {
		add(func(c Case) { c.Objects[i].Traits = o.Traits.without(Event, ArgoHook) })
		if c.canBeConfigMap(i) {
			add(func(c Case) { c.Objects[i].Kind = configMap })
		}
	}
	return relatives
}

// canBeConfigMap is true for an object of another kind that has no trait of that kind's own.
func (c Case) canBeConfigMap(i int) bool {
	o := c.Objects[i]
	hasTwin := slices.ContainsFunc(slices.Concat(c.Objects[:i], c.Objects[i+1:]), func(other Object) bool { return other.Name == o.Name })
	return o.Kind != configMap && !o.Traits.has(Command) && !o.Traits.has(Uses) && !hasTwin
}

// renameEvents replaces a part of every hook event, in a clone of a case.
func (c Case) renameEvents(part, with string) {
	for i, o := range c.Objects {
		for _, t := range o.Traits {
			if t.Key == Event && strings.Contains(t.Value, part) {
				c.Objects[i].Traits = c.Objects[i].Traits.replace(t, Trait{Event, strings.Replace(t.Value, part, with, 1)})
			}
		}
	}
}
