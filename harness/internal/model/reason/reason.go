// Package reason turns the words of the API server and the engines into typed data, so that rules need not read text that has been masked.
package reason

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Complete returns the cell with a Failure for each broken step and a Refusal for each rejected event, and changes none that it has.
// A run calls it before its messages are masked.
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
		if step.Broke() && step.Failure == nil {
			step.Failure = failureOf(*step, declared)
		}
	}
	return cell
}

var (
	mapKey = regexp.MustCompile(`\[\d*[^\d\]].*\]`)
	// validKey is a map's key that is a name, or the keys by which server-side apply knows the item of a list.
	validKey = regexp.MustCompile(`^(?:\[(?:[\w./-]{1,100}|\w+=[\w"./=,-]{1,100})\][\w.]*)+$`)
	manager  = regexp.MustCompile(`^conflict with "([^"]*)"`)
)

// Field reads one cause of the server's status. A map's key that is no name may be a value of the user's, so it is left out.
func Field(path, causeType, message string) trace.RefusedField {
	field := trace.RefusedField{
		Path:      strings.TrimPrefix(path, "."),
		Reason:    causeType,
		Immutable: isImmutable.MatchString(message),
	}
	if !validKey.MatchString(mapKey.FindString(path)) {
		field.Path = mapKey.ReplaceAllString(field.Path, "[*]")
	}
	if match := manager.FindStringSubmatch(message); match != nil {
		field.Manager = match[1]
	}
	return field
}

// unreadable matches the errors of structured-merge-diff, which the server passes on as text, with no causes.
var unreadable = regexp.MustCompile(`\s(\.[\w.]+(?:\[[^\]]*\][\w.]*)*): ` +
	`(?:duplicate entries for key \[(\w+=[\w"./=,-]{1,100})\]|(duplicate entries)|(field not declared in schema)|expected )`)

// UnreadableFields returns those for which server-side apply could not read an object.
func UnreadableFields(message string) (fields []trace.RefusedField) {
	if !strings.HasPrefix(message, "failed to create typed ") {
		return nil
	}
	for _, match := range unreadable.FindAllStringSubmatch(message, -1) {
		field := Field(match[1], trace.FieldWrongType, "")
		if field.Entry = match[2]; match[2] != "" || match[3] != "" {
			field.Reason = trace.FieldRepeated
		} else if match[4] != "" {
			field.Reason = trace.FieldUnknown
		}
		fields = append(fields, field)
	}
	return fields
}

// The server has no type of cause for a field that may not change, so each kind's validation has its own sentence.
var isImmutable = regexp.MustCompile(`(?:field|spec) is immutable|updates to statefulset spec for fields other than|cannot change roleRef|` +
	`may not change once set|pod updates may not change fields|updates to \w+ are forbidden|may not be changed in an update|field can not be less than`)

var lacksRight = regexp.MustCompile(`is forbidden: User "[^"]*" cannot |is attempting to grant RBAC permissions not currently held`)

// IsUnauthorized tells the authorizer's two refusals from those of admission and validation, which have the same status reason.
func IsUnauthorized(message string) bool { return lacksRight.MatchString(message) }

var noNamespace = regexp.MustCompile(`^namespaces "[^"]+" not found`)

// refusalIn goes by the sentences of k8s.io/apimachinery's api/errors, and tells only the causes that rules ask for.
func refusalIn(message string) *trace.Refusal {
	refusal := &trace.Refusal{Unauthorized: IsUnauthorized(message), NoNamespace: noNamespace.MatchString(message)}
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
	repeatedKey  = regexp.MustCompile(`mapping key \\*"[^"]*" already defined at line`)
	unknownKind  = regexp.MustCompile(`no matches for kind|could not find|failed to determine scope of \w+ hook`)
	replacedGone = regexp.MustCompile(`error when replacing "[^"]*": \S+ "[^"]*" not found`)
	retiredAPI   = regexp.MustCompile(`PodSecurityPolicy|no matches for kind "\w+" in version "` +
		`(extensions|apps|batch|policy|autoscaling|(apiextensions|apiregistration|admissionregistration|networking|rbac.authorization|scheduling|storage).k8s.io)` +
		`/v\d(alpha|beta)`)
)

func causeIn(message string) trace.FailureCause {
	switch {
	case rendering.MatchString(message):
		return trace.FailureRendering
	case retiredAPI.MatchString(message):
		return trace.FailureRetiredAPI
	case unknownKind.MatchString(message):
		return trace.FailureUnknownKind
	case strings.Contains(message, "invalid ownership metadata"):
		return trace.FailureOwnership
	case strings.Contains(message, "resource name may not be empty") || strings.Contains(message, "missing metadata.name in object"):
		return trace.FailureNoName
	case strings.Contains(message, "may not add resource with an already registered id"):
		return trace.FailureDuplicate
	case repeatedKey.MatchString(message):
		return trace.FailureRepeatedKey
	case strings.Contains(message, "rollback cannot be initiated when auto-sync is enabled"):
		return trace.FailureAutomated
	case strings.Contains(message, "does not have deployment with id"):
		return trace.FailureNoHistory
	case strings.Contains(message, "is missing, it might have been deleted"):
		return trace.FailureVanished
	case strings.Contains(message, "error calculating server side diff") && isImmutable.MatchString(message):
		return trace.FailureImmutable
	case replacedGone.MatchString(message):
		return trace.FailureReplacedGone
	default:
		return ""
	}
}

func failureOf(step trace.Step, declared []trace.Object) *trace.Failure {
	failure := &trace.Failure{Cause: causeIn(step.Message), Named: namedIn(step.Message, declared), Refused: refusedIn(step)}
	if len(failure.Named) > 0 {
		// The longest, since one name may be a part of another.
		failure.Object = new(slices.MaxFunc(failure.Named, func(a, b trace.Ref) int { return len(a.Name) - len(b.Name) }))
	}
	return failure
}

var word = regexp.MustCompile(`[\w./-]*\w`)

// namedIn goes by whole words, since Service is a part of ServiceMonitor.
func namedIn(message string, declared []trace.Object) []trace.Ref {
	words := word.FindAllString(message, -1)
	kinds := strings.FieldsFunc(message, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	var refs []trace.Ref
	for _, object := range declared {
		quoted := strings.Contains(message, `"`+object.Name+`"`) && slices.Contains(kinds, object.Kind)
		joined := slices.ContainsFunc(words, func(w string) bool { return strings.HasSuffix("/"+w, "/"+object.String()) })
		if object.Name != "" && (quoted || joined) && !slices.Contains(refs, object.Ref) {
			refs = append(refs, object.Ref)
		}
	}
	return refs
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
