package cause

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// AnnotationRemedies are those for a finding of `lint`, which is its own explanation.
func AnnotationRemedies(chart *facts.Chart, f results.Finding) []edit.Remedy {
	object := chart.Get(f.Ref)
	rewrite := func(title, annotation, value string) []edit.Remedy {
		return []edit.Remedy{{Title: title, Edits: []edit.Edit{edit.Annotate(f.Ref, map[string]string{annotation: value})}}}
	}
	switch f.Rule {
	case rulebook.MiscasedEvent:
		return rewrite("Write the events in lower case", trace.HelmHook, strings.ToLower(object.Annotations[trace.HelmHook]))
	case rulebook.MiscasedDeletePolicy:
		return rewrite("Write the delete policy in lower case", trace.HelmPolicy, strings.ToLower(object.Annotations[trace.HelmPolicy]))
	case rulebook.BadWeight:
		weight, _ := strconv.Atoi(strings.TrimSpace(object.Annotations[trace.HelmWeight]))
		return rewrite("Write the weight as a whole number in quotes", trace.HelmWeight, strconv.Itoa(weight))
	case rulebook.UnknownEvent:
		events := slices.DeleteFunc(object.Tokens(trace.HelmHook), func(event string) bool { return !slices.Contains(trace.HelmEvents, event) })
		return rewrite("Keep only the events that Helm knows", trace.HelmHook, strings.Join(events, ","))
	case rulebook.KeepOnHook:
		return []edit.Remedy{asPlainObject(object)}
	case rulebook.WeightTie:
		return supplyHook(chart, object)
	default:
		return nil
	}
}
