package guarantee

import "slices"

// Breach is one way to break a guarantee.
type Breach int

// The breaches, by guarantee.
const (
	// Of Ends.
	JobFails Breach = iota
	Refused
	GivesUp
	Immutable
	TooLarge
	HookInTheWay
	NoNamespace
	BindingFirst
	Blocked
	MayHang
	ClaimUnbound
	Suspended
	WaitsForHook
	OutlivesOperator
	BlocksNextInstall

	// Of KeepsData.
	DataDeleted
	DataRecreated
	ClaimLeft

	// Of KeepsIdentity.
	IdentityChanged
	IdentityRecreated
	IdentityDeleted
	IdentityRenamed

	// Of HasWhatItNeeds.
	NeverMade
	MadeTooLate
	DeletedTooEarly
	ReplacedInUse
	PodRefused
	Crashes
	LacksRight
	OrderByLuck
	WebhookNotReady
	HookGetsTraffic

	// Of RunsAsMeant.
	FailureIgnored
	HookSkipped
	RunsAgain
	PutBack

	// Of Settles.
	Removed
	RenderedOnce
	Excluded
	Stale
	Drifts
	Churns
	WorkloadRecreated
	Orphaned
	HelmRecordStays
	Left

	// Of Recovers, which also has those of Ends for a retry that breaks.
	RemediationDeletes
	UndoBreaks
	UndoneByHand
	SkippedAfterFailure
	RepeatedAfterFailure
	LostAfterFailure
	DiffersAfterFailure
)

// breaches gives each the rule under which it is reported, and the advice that holds whatever its cause.
var breaches = map[Breach]struct{ rule, advice string }{
	JobFails:             {"step-fails", "Read the log of its Pod, on a check with --logs, and make the command succeed."},
	Refused:              {"step-fails", "Change the object as the API server's message asks."},
	GivesUp:              {"step-fails", "Change the chart as the engine's message asks."},
	Immutable:            {"immutable-field", "Keep that field as the installed release has it."},
	TooLarge:             {"too-large-to-apply", "Apply it on the server side."},
	HookInTheWay:         {"hook-already-exists", "Add the delete policy before-hook-creation."},
	NoNamespace:          {"namespace-comes-later", "Create the Namespace before the release, or put the hook into the release's namespace."},
	BindingFirst:         {"order-by-privilege", "Create the role before its binding."},
	Blocked:              {"step-hangs", "Remove what blocks it."},
	MayHang:              {"step-hangs", "Remove ttlSecondsAfterFinished."},
	ClaimUnbound:         {"unbound-claim", "Make the claim a plain object in the same wave as a workload that mounts it."},
	Suspended:            {"suspended", "Let it run, or render it only when it is meant to."},
	WaitsForHook:         {"waits-for-hook", "Start the Job together with the workload."},
	OutlivesOperator:     {"outlives-operator", "Delete the resource before its operator."},
	BlocksNextInstall:    {"left-behind", "Add the delete policy before-hook-creation."},
	DataDeleted:          {"state-deleted", "Keep it in the chart. If the deletion is meant, save what it holds and accept this finding."},
	DataRecreated:        {"state-recreated", "Make it a plain object, which is updated in place."},
	ClaimLeft:            {"claim-abandoned", "Keep the names that the installed release has. If the move is meant, copy the data and accept this finding."},
	IdentityChanged:      {"content-changes", "Take the value from the chart's values or from an existing Secret."},
	IdentityRecreated:    {"state-recreated", "Take the value from the chart's values or from an existing Secret."},
	IdentityDeleted:      {"state-deleted", "Make it a plain object that is marked keep."},
	IdentityRenamed:      {"content-changes", "Keep the name of the Secret and of its key, or let the template take the value from the old one."},
	NeverMade:            {"missing-dependency", "Add it to the chart, or correct the name. If the cluster is meant to have it already, pass it with --setup."},
	MadeTooLate:          {"used-before-created", "Create it before what needs it."},
	DeletedTooEarly:      {"deleted-before-use", "Keep it for as long as anything uses it."},
	ReplacedInUse:        {"state-recreated", "Make it a plain object, which is updated in place."},
	PodRefused:           {"step-hangs", "Change the Pod template as that message asks. If the cluster is meant to have what is missing, pass it with --setup."},
	Crashes:              {"crash-loop", "Make its command keep running."},
	LacksRight:           {"permission-missing", "Create the role and its binding before the Job."},
	OrderByLuck:          {"order-by-name", "Give the Job a higher weight than what it needs."},
	WebhookNotReady:      {"webhook-not-ready", "Send it only once the webhook is up: as a post hook in an install with --wait, or after a hook Job that waits for the webhook."},
	HookGetsTraffic:      {"hook-gets-traffic", "Give the hook's Pods labels that the Service does not select."},
	FailureIgnored:       {"failure-ignored", "Make it a hook with no ttlSecondsAfterFinished, so that its failure stops the release."},
	HookSkipped:          {"one-engine-only", "Do not count on this hook under that tool."},
	RunsAgain:            {"one-engine-only", "Make it safe to run at any time."},
	PutBack:              {"out-of-sync", "Remove what deletes or renames it, or make it a hook."},
	Removed:              {"removed-while-wanted", "The timelines show when it was deleted, and by whom."},
	RenderedOnce:         {"rendered-only-once", "Render it every time."},
	Excluded:             {"excluded-kind", "Take the kind out of resource.exclusions in argocd-cm, and accept this finding. Or let the chart do without the object."},
	Stale:                {"not-updated", "Apply it yourself before the upgrade."},
	Drifts:               {"out-of-sync", "`argocd app diff` shows the difference, on a check with --retain."},
	Churns:               {"content-changes", "Render the same value each time. If the change is meant, such as to restart the Pods, accept this finding."},
	WorkloadRecreated:    {"state-recreated", "Make it a plain object."},
	Orphaned:             {"orphaned", "Render it whatever `lookup`, .Release.IsUpgrade and .Release.Revision say."},
	HelmRecordStays:      {"left-behind", "Delete the Secrets with the labels owner=helm and name=RELEASE, and never run `helm uninstall` on it."},
	RemediationDeletes:   {"remediation-deletes", "Mark it helm.sh/resource-policy: keep. Or let the tool undo nothing: Helm without --atomic, Flux with the strategy RetryOnFailure."},
	UndoBreaks:           {"no-way-back", "Change the chart as that message asks, or plan to mend a failed release by another upgrade."},
	UndoneByHand:         {"no-way-back", "Nothing in the chart. Let the pipeline roll back, or uninstall a first install, before it tries again."},
	SkippedAfterFailure:  {"skipped-after-failure", "Let the hook run on upgrades too, and make it safe to run again."},
	RepeatedAfterFailure: {"repeated-after-failure", "Make it safe to run twice, and then accept this finding."},
	LostAfterFailure:     {"state-deleted", "Make it a plain object that is marked keep."},
	DiffersAfterFailure:  {"differs-after-failure", "If it must be there, make it a plain object. If it is a hook that stays, the delete policy before-hook-creation makes that harmless."},
	Left:                 {"left-behind", "Nothing, if that is meant."},
}

// Rule is the name by which users accept it.
func (b Breach) Rule() string { return breaches[b].rule }

// Advice is what to do where no cause knows better.
func (b Breach) Advice() string { return breaches[b].advice }

// IsDeletion is true if the breach is that its object was deleted, whether or not it was made anew.
func (b Breach) IsDeletion() bool {
	deletions := []Breach{DataDeleted, DataRecreated, IdentityRecreated, IdentityDeleted, DeletedTooEarly, ReplacedInUse, Removed, RenderedOnce}
	return slices.Contains(deletions, b)
}
