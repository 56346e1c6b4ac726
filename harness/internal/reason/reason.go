// Package reason turns the words of the API server and the engines into typed data, so that rules need not read text that has been masked.
package reason

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// Complete returns the cell with a Failure for each broken step and a Refusal for each rejected event, and changes none that it has.
// A run calls it before its messages are masked. For a run that was saved without them, the masked messages are all there is.
func Complete(cell trace.Cell, declared []trace.Object) trace.Cell {
	cell.Steps = slices.Clone(cell.Steps)
	for i := range cell.Steps {
		step := &cell.Steps[i]
		step.Events = slices.Clone(step.Events)
		for j, e := range step.Events {
			if e.Action == trace.Rejected && e.Refusal == nil {
				step.Events[j].Refusal = refusalIn(e.Message)
			}
		}
		broke := step.Outcome == trace.Failed || step.Outcome == trace.Stuck
		if broke && step.Failure == nil {
			step.Failure = &trace.Failure{Cause: causeIn(step.Message), Object: objectIn(step.Message, declared), Refused: refusedIn(*step)}
		}
	}
	return cell
}

var mapKey = regexp.MustCompile(`\[\d*[^\d\]].*\]`)

// Field reads one cause of the server's status. A map's key may be a value of the user's, so it is left out.
func Field(path, causeType, message string) trace.RefusedField {
	return trace.RefusedField{
		Path:      mapKey.ReplaceAllString(path, "[*]"),
		Reason:    causeType,
		Immutable: isImmutable.MatchString(message),
	}
}

var isImmutable = regexp.MustCompile(`(?:field|spec) is immutable`)

// refusalIn goes by the sentences of k8s.io/apimachinery's api/errors, and tells only the causes that rules ask for.
func refusalIn(message string) *trace.Refusal {
	refusal := new(trace.Refusal)
	switch {
	case strings.Contains(message, " is invalid: "):
		refusal.Reason = trace.ReasonInvalid
	case strings.Contains(message, "forbidden: "):
		refusal.Reason = trace.ReasonForbidden
	case strings.Contains(message, "already exists"):
		refusal.Reason = trace.ReasonAlreadyExists
	case strings.Contains(message, "not found"):
		refusal.Reason = trace.ReasonNotFound
	}
	if isImmutable.MatchString(message) {
		refusal.Fields = append(refusal.Fields, trace.RefusedField{Immutable: true})
	}
	if strings.Contains(message, "metadata.annotations: Too long") {
		refusal.Fields = append(refusal.Fields, trace.RefusedField{Path: "metadata.annotations", Reason: trace.FieldTooLong})
	}
	return refusal
}

var (
	rendering = regexp.MustCompile(`(?:execution|parse) error at \(|YAML parse error on|executing \\*"[^"]*" at <|meet the specifications|` +
		"`helm template .*` failed exit status")
	retiredAPI = regexp.MustCompile(`PodSecurityPolicy|no matches for kind "\w+" in version "` +
		`(extensions|apps|batch|policy|autoscaling|(apiextensions|apiregistration|admissionregistration|networking|rbac.authorization|scheduling|storage).k8s.io)` +
		`/v\d(alpha|beta)`)
)

func causeIn(message string) trace.FailureCause {
	switch {
	case rendering.MatchString(message):
		return trace.FailureRendering
	case retiredAPI.MatchString(message):
		return trace.FailureRetiredAPI
	case strings.Contains(message, "no matches for kind") || strings.Contains(message, "could not find"):
		return trace.FailureUnknownKind
	case strings.Contains(message, "invalid ownership metadata"):
		return trace.FailureOwnership
	default:
		return ""
	}
}

// objectIn takes the longest name, since one name may be a part of another.
func objectIn(message string, declared []trace.Object) *trace.Ref {
	var found *trace.Ref
	for _, object := range declared {
		named := strings.Contains(message, `"`+object.Name+`"`) || strings.Contains(message, object.String())
		longer := object.Name != "" && (found == nil || len(object.Name) > len(found.Name))
		if named && longer && strings.Contains(message, object.Kind) {
			found = &object.Ref
		}
	}
	return found
}

func refusedIn(step trace.Step) []trace.Ref {
	var refs []trace.Ref
	for _, e := range step.Events {
		if e.Action == trace.Rejected && strings.Contains(step.Message, e.Name) {
			refs = append(refs, e.Ref)
		}
	}
	return refs
}
