package rulebook

// The rules' names are stable: users accept findings by them.
const (
	UnknownDeletePolicy  = "unknown-delete-policy"
	MiscasedDeletePolicy = "miscased-delete-policy"
	UnknownEvent         = "unknown-event"
	MiscasedEvent        = "miscased-event"
	BadWeight            = "bad-weight"
	KeepOnHook           = "keep-on-hook"
	MixedAnnotations     = "mixed-annotations"
	WeightTie            = "weight-tie"
	HookInList           = "hook-in-list"
)

// LintRule says what a rule finds, which scenario proves it, and which kind of divergence that is.
type LintRule struct{ Text, Scenario, Kind string }

// OfLint describes each rule.
var OfLint = map[string]LintRule{
	UnknownDeletePolicy:  {"A delete policy that neither tool defines, such as `never`", "unknown-delete-policy", "unknown-delete-policy"},
	MiscasedDeletePolicy: {"A delete policy with capital letters, which only Helm reads", "policy-letter-case", "annotation-parsing"},
	UnknownEvent:         {"An unknown or empty event, for which the whole object is dropped", "unknown-event", "annotation-parsing"},
	MiscasedEvent:        {"An event with capital letters, which only Helm reads", "event-letter-case", "annotation-parsing"},
	BadWeight:            {"A weight that is not one whole number in quotes", "odd-weights", "annotation-parsing"},
	KeepOnHook:           {"`keep` on a hook that its delete policy deletes anyway", "keep-does-not-protect-hook", "hook-recreation"},
	MixedAnnotations:     {"Helm's and Argo CD's hook annotations on one object", "mixed-policies-merge", "mixed-annotations"},
	WeightTie:            {"Weights and names that put a hook before what it uses", "equal-weight-job-first", "tie-order"},
	HookInList:           {"A hook inside a `kind: List`, which Helm takes for a plain object", "hook-in-list", "annotation-parsing"},
}
