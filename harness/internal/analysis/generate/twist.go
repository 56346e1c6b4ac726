package generate

import (
	"math/rand/v2"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// family is a trait's key with the values that it is drawn from.
type family struct {
	key    Key
	values []string
}

func (f family) draw(r *rand.Rand) Trait {
	if len(f.values) == 0 {
		return Trait{Key: f.key}
	}
	return Trait{f.key, oneOf(r, f.values...)}
}

var objectTwists = []choice[family]{
	{6, family{Event, trace.HelmEvents}},
	{1, family{Event, []string{"Pre-Install", "POST-INSTALL"}}},
	{6, family{Weight, []string{"-5", "-1", "1", "5"}}},
	{3, family{Policy, trace.DeletePolicies}},
	{2, family{Policy, []string{"never", "never", "Hook-Succeeded"}}},
	{4, family{Keep, []string{"keep"}}},
	{5, family{ArgoHook, []string{"PreSync", "PostSync", "Sync", "SyncFail", "Skip", "PreDelete", "PostDelete"}}},
	{3, family{ArgoPolicy, []string{"BeforeHookCreation", "HookSucceeded", "HookFailed"}}},
	{3, family{Wave, []string{"-1", "1"}}},
	{4, family{SyncOption, []string{"Prune=false", "Delete=false", "Replace=true", "Force=true", "PruneLast=true", "ServerSideApply=true"}}},
	{12, family{Command, []string{fails}}},
	{2, family{Command, []string{isSlow}}},
	{2, family{TTL, []string{"0"}}},
	{1, family{Finalizer, nil}},
	{2, family{GenerateName, nil}},
	{2, family{ByRevision, nil}},
	{5, family{Content, []string{random, lookup, lookup}}},
	{3, family{OnlyIf, []string{"IsInstall", "IsUpgrade"}}},
	{16, family{Change, []string{added, dropped, dropped, renamed, edited, edited, becomesHook, becomesPlain, startsFailing, mended}}},
}

var stepTwists = []choice[family]{
	{3, family{Wait, nil}},
	{2, family{Atomic, nil}},
	{3, family{Automated, nil}},
	{2, family{ServerSide, nil}},
	{1, family{NoPrune, nil}},
	{5, family{Flag, []string{
		"--server-side=false", "--force-replace", "--force-conflicts", "--take-ownership", "--wait=legacy", "--wait-for-jobs", "--cleanup-on-fail",
		"--keep-history", "--cascade=foreground",
	}}},
}

// twist returns the case with one thing more.
func (c Case) twist(r *rand.Rand) Case {
	// Most traits fit only some objects, and a case without objects takes hardly any.
	for range 20 {
		if twisted := c.tryTwist(r).withStepsForTraits().valid(); twisted.String() != c.String() {
			return twisted
		}
	}
	return c
}

func (c Case) tryTwist(r *rand.Rand) Case {
	c = c.clone()
	step := &c.Steps[r.IntN(len(c.Steps))]
	if len(c.Objects) == 0 {
		step.Traits = step.Traits.with(pick(r, stepTwists).draw(r))
		return c
	}
	object, other := &c.Objects[r.IntN(len(c.Objects))], oneOf(r, c.Objects...)
	switch percent := r.IntN(100); {
	case percent < 82:
		object.Traits = object.Traits.with(pick(r, objectTwists).draw(r))
	case percent < 92:
		step.Traits = step.Traits.with(pick(r, stepTwists).draw(r))
	case percent < 94:
		step.Traits = step.Traits.with(Trait{DeleteFirst, other.Name})
	case percent < 98:
		object.Traits = object.Traits.with(Trait{Uses, other.Name})
	case other.Kind != definition:
		// A second hook of the same name, as a chart has for another event.
		c.Objects = append(c.Objects, Object{Kind: other.Kind, Name: other.Name, Traits: (&draft{random: r}).hook()})
	}
	return c
}

// mutate changes a case that showed something new, since its neighbours are likely to as well.
func (c Case) mutate(r *rand.Rand) Case {
	switch r.IntN(4) {
	case 0:
		d := &draft{Case: c.clone(), random: r}
		if len(c.Objects) > 0 {
			d.events = c.Objects[0].Traits.value(Event)
		}
		pick(r, motifs)(d)
		return d.withStepsForTraits().valid()
	case 1:
		c = c.clone()
		c.Steps = append(c.Steps, Step{Op: oneOf(r, trace.Upgrade, trace.Upgrade, trace.Rollback, trace.Uninstall, trace.Install)})
		return c.valid().twist(r)
	default:
		return c.twist(r)
	}
}
