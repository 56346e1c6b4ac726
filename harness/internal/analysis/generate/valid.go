package generate

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// valid drops whatever makes no sense where it is, such as a TTL on a Secret, or a rollback before any upgrade.
func (c Case) valid() Case {
	c = c.clone()
	if !c.HasDefinition() {
		c.Objects = slices.DeleteFunc(c.Objects, func(o Object) bool { return o.Kind == widget })
	}
	c.Steps = validSteps(c.Steps)
	// One trait may be the reason for another, as a hook's event is for its weight.
	for range 2 {
		for i, o := range c.Objects {
			c.Objects[i].Traits = slices.DeleteFunc(slices.Clone(o.Traits), func(t Trait) bool { return !c.fitsObject(t, o) })
		}
	}
	for i, step := range c.Steps {
		c.Steps[i].Traits = slices.DeleteFunc(slices.Clone(step.Traits), func(t Trait) bool { return !c.fitsStep(t, step) })
	}
	return c
}

func validSteps(steps []Step) (kept []Step) {
	installed, upgraded := false, false
	for _, step := range steps {
		if installed == (step.Op == trace.Install) || (step.Op == trace.Rollback && !upgraded) {
			continue
		}
		kept = append(kept, step)
		installed = step.Op != trace.Uninstall
		upgraded = installed && (upgraded || step.Op == trace.Upgrade)
	}
	return kept
}

// canBeUsed is true for the kinds that a Pod can refer to.
func canBeUsed(kind string) bool {
	return slices.Contains([]string{configMap, secret, account, claim}, kind)
}

// hasOwnName is true for an object whose name nothing else depends on.
func (c Case) hasOwnName(o Object) bool {
	isUser := func(other Object) bool { return slices.Contains(other.Traits.values(Uses), o.Name) }
	return o.Kind != definition && !slices.ContainsFunc(c.Objects, isUser)
}

func (c Case) fitsObject(t Trait, o Object) bool {
	switch t.Key {
	case Weight, Policy:
		return o.Traits.has(Event)
	case ArgoPolicy:
		return o.isHook()
	case Uses:
		used, exists := c.named(t.Value)
		return exists && canBeUsed(used.Kind) && trace.RunsPods(o.Kind)
	case Command:
		return trace.RunsOnce(o.Kind)
	case TTL:
		return o.Kind == job
	case Finalizer:
		return o.Kind != definition
	case GenerateName:
		return o.Traits.has(Event) && c.hasOwnName(o) && !o.Traits.has(Change)
	case ByRevision:
		return c.hasOwnName(o) && !o.Traits.has(GenerateName)
	case Content:
		return o.Kind == secret || o.Kind == configMap
	case Field:
		return slices.Contains(unusualFields[o.Kind], t.Value)
	case Change:
		return c.hasOp(trace.Upgrade) && c.fitsChange(t.Value, o)
	default:
		return true
	}
}

func (c Case) fitsChange(change string, o Object) bool {
	switch change {
	case becomesHook, becomesPlain:
		return o.isHook()
	case startsFailing, mended:
		return trace.RunsOnce(o.Kind) && o.Traits.value(Command) != fails
	case renamed:
		return c.hasOwnName(o)
	default:
		return true
	}
}

func (c Case) fitsStep(t Trait, step Step) bool {
	switch t.Key {
	case Wait:
		return step.Op != trace.Test
	case Atomic, ServerSide, Retry:
		return step.Op.Deploys()
	case Flag:
		return slices.Contains(spec.HelmFlagsFor(step.Op), t.Value)
	case DeleteFirst:
		o, exists := c.named(t.Value)
		isThere := !o.isHook() && !slices.ContainsFunc([]Key{Finalizer, ByRevision, OnlyIf, Change, TTL}, o.Traits.has)
		return step.Op == trace.Upgrade && exists && isThere && (o.Kind == configMap || o.Kind == secret || o.Kind == service)
	default:
		return step.Op == trace.Upgrade
	}
}
