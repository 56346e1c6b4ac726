package generate

import (
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// FreshInstall is the one step that installs the chart's next version.
func FreshInstall() []spec.StepSpec { return []spec.StepSpec{{Op: trace.Install, Chart: nextChart}} }

// Gap is an object that an upgrade leaves otherwise than a fresh install of the same version does.
type Gap struct {
	Object trace.ID
	// How is "missing", "left" or "stale".
	How string
}

// Settling lists the objects that the first upgrade changes, and must bring to what a fresh install has. It is empty unless that follows the install.
func (c Case) Settling() (objects []Object) {
	if len(c.Steps) < 2 || c.Steps[1].Op != trace.Upgrade || c.Steps[1].Traits.has(NoPrune) {
		return nil
	}
	// The tools' docs let each of these outlive its template, or go by itself.
	excuses := []Key{Event, ArgoHook, Keep, SyncOption, OnlyIf, ByRevision, Finalizer, TTL}
	for _, o := range c.Objects {
		isExcused := slices.ContainsFunc(c.Objects, func(other Object) bool {
			return other.Name == o.Name && slices.ContainsFunc(excuses, other.Traits.has)
		})
		// A custom resource goes with its definition.
		if o.Traits.has(Change) && !isExcused && o.Kind != definition && o.Kind != widget {
			objects = append(objects, o)
		}
	}
	return objects
}

// Gaps compares what one engine did in the install and the upgrade with what it did in the fresh install.
func (c Case) Gaps(install, upgrade, fresh expected.Facts) (gaps []Gap) {
	if install.Outcome != trace.Succeeded || upgrade.Outcome != trace.Succeeded || fresh.Outcome != trace.Succeeded {
		return nil
	}
	for _, o := range c.Settling() {
		next, _ := o.inVersion(2)
		for _, name := range slices.Compact([]string{o.Name, next.Name}) {
			id := trace.ID(o.Kind + "/" + name)
			isThere, shouldBe := isLeft(slices.Concat(install.Lives[id], upgrade.Lives[id])), isLeft(fresh.Lives[id])
			isWritten := len(upgrade.Changes[id]) > 0 || slices.Contains(upgrade.Lives[id], trace.Created)
			switch {
			case shouldBe && !isThere:
				gaps = append(gaps, Gap{id, "missing"})
			case isThere && !shouldBe:
				gaps = append(gaps, Gap{id, "left"})
			case isThere && next.hasNewContent() && !isWritten:
				gaps = append(gaps, Gap{id, "stale"})
			}
		}
	}
	return gaps
}

// hasNewContent is false for an edit of the labels alone, which no trace shows.
func (o Object) hasNewContent() bool {
	hasNewData := o.Traits.value(Field) == immutable && !o.Traits.has(Content)
	return o.Traits.has(Change) && (trace.RunsPods(o.Kind) || hasNewData)
}

// isLeft counts an object that is marked for deletion as gone, since the engine has done its part.
func isLeft(life trace.Life) bool {
	isThere := false
	for _, action := range life {
		isThere = action == trace.Created || (isThere && action != trace.Deleting && action != trace.Deleted)
	}
	return isThere
}
