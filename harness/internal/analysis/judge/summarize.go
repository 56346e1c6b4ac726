package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// summarize keeps what held on every one of an engine's conclusive repeats. If they disagree on more than
// order, Race lists each result and Steps holds the most frequent.
func summarize(cells []trace.Cell) expected.Recording {
	var variants [][][]observation
	index := map[string]int{}
	for _, cell := range cells {
		steps := observe(cell)
		key := signature(steps)
		if _, known := index[key]; !known {
			index[key], variants = len(variants), append(variants, nil)
		}
		variants[index[key]] = append(variants[index[key]], steps)
	}
	slices.SortStableFunc(variants, func(a, b [][]observation) int { return cmp.Compare(len(b), len(a)) })

	recording := expected.Recording{Column: cells[0].Column, Repeats: len(cells)}
	usual := variants[0]
	for i, step := range usual[0] {
		repeats := make([]observation, len(usual))
		for r := range usual {
			repeats[r] = usual[r][i]
		}
		step.Order = stableOrder(repeats)
		recording.Steps = append(recording.Steps, step.Facts)
	}
	if len(variants) > 1 {
		for i, variant := range variants {
			other := variants[0]
			if i == 0 {
				other = variants[1]
			}
			recording.Race = append(recording.Race, expected.Variant{Count: len(variant), Result: contrast(variant[0], other[0])})
		}
	}
	return recording
}

// contrast tells a result by its outcomes and by what sets it apart from another.
func contrast(steps, other []observation) string {
	var parts []string
	for i, step := range steps {
		parts = append(parts, step.Step+" "+outcomeWords(step.Facts))
		if i >= len(other) {
			continue
		}
		for _, id := range sortedKeys(step.Lives, other[i].Lives) {
			if life := step.Lives[id]; !life.Equal(other[i].Lives[id]) {
				parts = append(parts, fmt.Sprintf("%s %s", id, life))
			}
		}
		for _, id := range sortedKeys(step.Changes, other[i].Changes) {
			if content := contentOf(step.Facts, id); content != contentOf(other[i].Facts, id) {
				parts = append(parts, fmt.Sprintf("%s %s", id, content))
			}
		}
	}
	return strings.Join(parts, "; ")
}
