package spec

import (
	"maps"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/claim"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Migrated is the spec in the newest format. In format 1 `all` meant the original tools, and not every tool.
func (s Spec) Migrated() Spec {
	if s.FormatVersion != 1 {
		return s
	}
	var original []string
	for _, tool := range trace.Tools() {
		if tool.Original {
			original = append(original, tool.Name)
		}
	}
	old := s
	s.FormatVersion = s.NewestFormat()
	s.Races, s.Expect = map[string]string{}, map[string]map[string][]string{}
	for selector, why := range old.Races {
		s.Races[claim.Narrow(selector, original)] = why
	}
	for _, selector := range slices.Sorted(maps.Keys(old.Expect)) {
		narrowed := claim.Narrow(selector, original)
		if s.Expect[narrowed] == nil {
			s.Expect[narrowed] = map[string][]string{}
		}
		for step, sentences := range old.Expect[selector] {
			s.Expect[narrowed][step] = append(s.Expect[narrowed][step], sentences...)
		}
	}
	return s
}
