package generate

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// Generator is all that decides the next case. It is stored as it is, so that a later run can go on from it.
type Generator struct {
	Seed uint64 `json:"seed"`
	// Position is the number of the next case among those of the seed, and Stride how far it moves with each.
	Position int `json:"position"`
	Stride   int `json:"stride"`
	// Covered counts how often each combination has been drawn.
	Covered map[string]int `json:"covered"`
	// Promising holds the cases that showed something new.
	Promising []Case `json:"promising,omitempty"`
	Drawn     int    `json:"drawn"`
}

const (
	// candidates is how many cases are drawn for each that is run.
	candidates = 6
	// Cases start plain and gain a twist after every so many, since a small one is shrunk in few runs and hides nothing behind its first divergence.
	casesPerTwist = 20
	mostTwists    = 6
	// largest keeps a case to what a person might write, and a shrinker can afford.
	largest = 26
)

// Next returns the candidate that, for its size, has the most combinations that have seldom been run.
func (g *Generator) Next() Case {
	r := rand.New(rand.NewPCG(g.Seed, uint64(g.Position)))
	mutates := len(g.Promising) > 0 && r.IntN(4) == 0
	var best Case
	bestScore := -1.0
	for i := 0; i < candidates || bestScore < 0; i++ {
		c := draw(r, min(mostTwists, 1+g.Drawn/casesPerTwist))
		if mutates && i < candidates {
			c = oneOf(r, g.Promising...).mutate(r)
		}
		if score := g.novelty(c); score > bestScore && c.Size() <= largest {
			best, bestScore = c, score
		}
	}
	if g.Covered == nil {
		g.Covered = map[string]int{}
	}
	for _, combination := range best.combinations() {
		g.Covered[combination]++
	}
	g.Position += max(1, g.Stride)
	g.Drawn++
	return best
}

// novelty is the mean over the combinations, since their number grows with the square of the size.
func (g *Generator) novelty(c Case) float64 {
	combinations := c.combinations()
	sum := 0.0
	for _, combination := range combinations {
		sum += 1 / float64(1+g.Covered[combination])
	}
	return sum / float64(len(combinations)+c.Size())
}

// combinations lists the pairs of features: two of one object, one of an object and one of the steps, and some of two objects.
func (c Case) combinations() []string {
	var steps, pairs []string
	for i, step := range c.Steps[1:] {
		steps = append(steps, string(step.Op)+" after "+string(c.Steps[i].Op))
	}
	for _, step := range c.Steps {
		for _, t := range step.Traits {
			steps = append(steps, string(step.Op)+" "+string(t.Key))
		}
	}
	for i, o := range c.Objects {
		own := append(c.features(o.Traits), o.Kind)
		pairs = append(pairs, pair(own, slices.Concat(own, steps), " with ")...)
		for _, other := range c.Objects[:i] {
			pairs = append(pairs, pair(c.features(o.Traits.acting()), c.features(other.Traits.acting()), " beside ")...)
		}
	}
	slices.Sort(pairs)
	return slices.Compact(pairs)
}

// acting keeps the traits that can change what happens to another object.
func (all Traits) acting() Traits {
	return slices.DeleteFunc(slices.Clone(all), func(t Trait) bool { return !slices.Contains([]Key{Policy, Command, Weight, Wave, Finalizer}, t.Key) })
}

// features are blind to names.
func (c Case) features(traits Traits) (features []string) {
	for _, t := range traits {
		if used, exists := c.named(t.Value); exists && t.Key == Uses {
			t.Value = used.Kind + " " + strings.Join(used.Traits.values(Event), " ")
		}
		features = append(features, t.String())
	}
	return features
}

func pair(these, those []string, word string) (pairs []string) {
	for _, a := range these {
		for _, b := range those {
			pairs = append(pairs, min(a, b)+word+max(a, b))
		}
	}
	return pairs
}
