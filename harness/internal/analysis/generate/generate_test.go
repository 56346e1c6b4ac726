package generate

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func next(g *Generator, count int) (texts []string) {
	for range count {
		texts = append(texts, g.Next().String())
	}
	return texts
}

func TestASeedGivesTheSameChartsAlsoAfterItWasStored(t *testing.T) {
	whole := next(&Generator{Seed: 7}, 60)
	first, restored := &Generator{Seed: 7}, &Generator{}
	got := next(first, 30)
	must.Do(json.Unmarshal(must.Get(json.Marshal(first)), restored))
	if got = append(got, next(restored, 30)...); !slices.Equal(got, whole) {
		t.Errorf("got %q, want %q", got, whole)
	}
	if slices.Equal(next(&Generator{Seed: 8}, 60), whole) {
		t.Error("another seed gives the same charts")
	}
}

func TestShardsShareHardlyAChart(t *testing.T) {
	one, other := next(&Generator{Seed: 7, Stride: 2}, 100), next(&Generator{Seed: 7, Position: 1, Stride: 2}, 100)
	// The smallest charts are so few that both may draw one.
	if shared := slices.DeleteFunc(one, func(text string) bool { return !slices.Contains(other, text) }); len(shared) > 5 {
		t.Errorf("both ran %q", shared)
	}
}

func TestChoosingByCoverageCoversMoreThanChance(t *testing.T) {
	guided, byChance := &Generator{Seed: 3}, map[string]bool{}
	for position := range 200 {
		guided.Next()
		blind := Generator{Seed: 3, Position: position, Drawn: position}
		for _, combination := range blind.Next().combinations() {
			byChance[combination] = true
		}
	}
	if len(guided.Covered) <= len(byChance) {
		t.Errorf("it covers %d combinations, and %d with no memory", len(guided.Covered), len(byChance))
	}
}

func TestEveryTraitAndKindIsDrawn(t *testing.T) {
	g, drawn := &Generator{Seed: 1}, map[string]bool{}
	for range 600 {
		c := g.Next()
		for _, o := range c.Objects {
			drawn[o.Kind] = true
			for _, trait := range o.Traits {
				drawn[string(trait.Key)] = true
			}
		}
		for _, step := range c.Steps {
			for _, trait := range step.Traits {
				drawn[string(trait.Key)] = true
			}
		}
	}
	for _, twist := range slices.Concat(objectTwists, stepTwists) {
		if !drawn[string(twist.value.key)] {
			t.Errorf("no chart has %q", twist.value.key)
		}
	}
	for kind := range names {
		if !drawn[kind] {
			t.Errorf("no chart has a %s", kind)
		}
	}
}

func TestEveryPartOfACaseIsValidAndNoLarger(t *testing.T) {
	g := &Generator{Seed: 2, Drawn: 1000}
	for range 100 {
		c := g.Next()
		for _, parts := range []Parts{c.ByObjects(), c.BySteps(), c.ByDetails()} {
			if whole := parts.Keep(parts.All); whole.String() != c.String() {
				t.Fatalf("put together again, %s is %s", c, whole)
			}
			for i := range parts.All {
				part := parts.Keep(slices.Delete(slices.Clone(parts.All), i, i+1))
				if part.Size() > c.Size() || part.String() == c.String() || part.valid().String() != part.String() || part.Steps[0].Op != trace.Install {
					t.Fatalf("%s has the part %s", c, part)
				}
			}
		}
	}
}

func TestPlainerRelativesAreValidAndComeToAnEnd(t *testing.T) {
	g := &Generator{Seed: 4, Drawn: 1000}
	for range 100 {
		c, met := g.Next(), map[string]bool{}
		for relatives := c.PlainerRelatives(); len(relatives) > 0; relatives = c.PlainerRelatives() {
			met[c.String()] = true
			if c = relatives[0]; met[c.String()] || c.valid().String() != c.String() {
				t.Fatalf("it came to %s", c)
			}
		}
		if slices.ContainsFunc(c.Objects, Object.isHook) {
			t.Errorf("%s has no plainer relative", c)
		}
	}
}
