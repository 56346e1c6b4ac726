package trace

import "slices"

// Refusal is why the API server turned a request down. Rules read this, and never the message, which is masked.
type Refusal struct {
	// Reason is the server's status reason, such as Invalid, Forbidden, AlreadyExists or NotFound. It may be empty.
	Reason string         `json:"reason,omitempty"`
	Fields []RefusedField `json:"fields,omitempty"`
	// Unauthorized is true if the sender lacked a right. Admission and validation answer Forbidden too.
	Unauthorized bool `json:"unauthorized,omitempty"`
	// NoNamespace is true if the object's namespace does not exist.
	NoNamespace bool `json:"noNamespace,omitempty"`
}

// The status reasons that rules ask for.
const (
	ReasonAlreadyExists = "AlreadyExists"
	ReasonForbidden     = "Forbidden"
	ReasonInvalid       = "Invalid"
	ReasonNotFound      = "NotFound"
)

// RefusedField is one cause of a refusal.
type RefusedField struct {
	// Path is the field's, with * in place of a map's key that is no valid name.
	Path string `json:"path"`
	// Reason is the server's type of cause, such as FieldValueInvalid or FieldValueTooLong.
	Reason string `json:"reason,omitempty"`
	// Immutable is true if the field may not change. The server has no type of cause for that.
	Immutable bool `json:"immutable,omitempty"`
	// Manager owns the field, in a conflict of server-side apply.
	Manager string `json:"manager,omitempty"`
	// Entry names the item that a list has twice, such as name="PORT".
	Entry string `json:"entry,omitempty"`
	// NotRendered is true if the chart does not set the field, so that its value is one that the live object had.
	NotRendered bool `json:"notRendered,omitempty"`
}

// The types of cause that rules ask for.
const (
	FieldTooLong   = "FieldValueTooLong"
	FieldForbidden = "FieldValueForbidden"
	FieldConflict  = "FieldManagerConflict"
	// The server gives these three no type. They are why server-side apply cannot read an object.
	FieldRepeated  = "RepeatedEntry"
	FieldUnknown   = "NotInSchema"
	FieldWrongType = "WrongType"
)

// FieldsWith returns the causes of that type.
func (r *Refusal) FieldsWith(reason string) []RefusedField {
	return slices.DeleteFunc(slices.Clone(r.Fields), func(field RefusedField) bool { return field.Reason != reason })
}

// IsImmutable reports whether a field may not change.
func (r *Refusal) IsImmutable() bool {
	return slices.ContainsFunc(r.Fields, func(field RefusedField) bool { return field.Immutable })
}

// Failure is what an engine's message says of a step that broke. Rules read this, and never the message, which is masked.
type Failure struct {
	Cause FailureCause `json:"cause,omitempty"`
	// Object is the chart's object that the message is about.
	Object *Ref `json:"object,omitempty"`
	// Named lists all the chart's objects that it names.
	Named []Ref `json:"named,omitempty"`
	// Refused lists the objects of the step's refused requests that the message names.
	Refused []Ref `json:"refused,omitempty"`
}

// FailureCause is a reason for which an engine gives up before it writes.
type FailureCause string

// The causes that are told apart. Any other is "".
const (
	FailureRendering    FailureCause = "rendering"
	FailureRetiredAPI   FailureCause = "retired-api"
	FailureUnknownKind  FailureCause = "unknown-kind"
	FailureOwnership    FailureCause = "ownership"
	FailureNoName       FailureCause = "no-name"
	FailureDuplicate    FailureCause = "duplicate"
	FailureRepeatedKey  FailureCause = "repeated-key"
	FailureAutomated    FailureCause = "automated"
	FailureVanished     FailureCause = "vanished"
	FailureNoHistory    FailureCause = "no-history"
	FailureImmutable    FailureCause = "immutable"
	FailureReplacedGone FailureCause = "replaced-gone"
)
