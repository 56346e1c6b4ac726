package guarantee

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/facts"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// orphans finds what Helm installed, and the tool that takes the release over does not have in its chart.
func orphans(step *facts.Step) (violations []Violation) {
	if !step.TakesOver() {
		return nil
	}
	for _, object := range step.Cell.Stored {
		creation, isMade := step.Cell.Creation(object.Ref)
		isTouched := slices.ContainsFunc(step.EventsOf(object.Ref), trace.Event.ByEngine)
		isManaged := object.Hook() == "" && step.Wants(step.Namer.Object(object))
		if !isMade || creation.Column == step.Column || !step.ExistsAfter(object.Ref) || isTouched || isManaged {
			continue
		}
		v := Violation{Breach: Orphaned, Severity: results.Warning, Object: object.Ref}
		v.Message = fmt.Sprintf("the first sync does not touch %s, which Helm made. Nothing will update or delete it from now on.", object.Ref)
		if object.Hook() != "" {
			v.Severity = results.Info
		}
		violations = append(violations, v)
	}
	return append(violations, Violation{
		Breach:   HelmRecordStays,
		Severity: results.Info,
		Object:   step.Cell.Whole,
		Message:  "Helm's record of the release stays, and `helm uninstall` would still delete the release's objects.",
	})
}

// leftovers lists what an engine made, and an uninstall that succeeded has left.
func leftovers(step *facts.Step) []trace.Object {
	if step.Op != trace.Uninstall || !step.Succeeded() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(step.Cell.Stored), func(object trace.Object) bool {
		_, isMade := step.Cell.Creation(object.Ref)
		story := step.Cell.Story(object.Ref)
		return !isMade || !slices.Contains(step.After[step.Namer.Object(object)], story[len(story)-1].UID)
	})
}

func isLeftHook(object trace.Object) bool {
	return object.Hook() != "" && !object.IsKept() && object.Kind != "CustomResourceDefinition"
}

func leftBehind(step *facts.Step) (violations []Violation) {
	for _, object := range leftovers(step) {
		v := Violation{Breach: Left, Severity: results.Info, Object: object.Ref, Message: fmt.Sprintf("%s is still there after the uninstall.", object.Ref)}
		switch {
		case !isLeftHook(object):
		case runsOn(object) || object.Kind == "CronJob":
			v.Severity, v.Message = results.Warning, fmt.Sprintf("%s runs on after the uninstall.", object.Ref)
		case strings.HasSuffix(object.Kind, "WebhookConfiguration") || object.Kind == "APIService":
			v.Severity, v.Message = results.Warning, fmt.Sprintf("%s is still there after the uninstall, so the API server goes on calling a Service that is gone.", object.Ref)
		}
		violations = append(violations, v)
	}
	return violations
}
