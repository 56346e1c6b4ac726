package words

import (
	"cmp"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Effect is one thing that a merge does, and the objects that it does it to.
type Effect struct {
	Verb    string
	Objects []trace.Ref
}

// LosesData is the verb of the effect that comes first.
const LosesData = "Loses data in"

// Effects lists what the tool that deploys the release did in the step that stands for the merge. It is nil for a check of no change.
func Effects(check *results.Check) (effects []Effect) {
	op := map[results.Change]trace.Op{
		results.Added: trace.Install, results.Changed: trace.Upgrade, results.Renamed: trace.Upgrade, results.Removed: trace.Uninstall,
	}[check.Request.Change]
	cells := check.AskedFor()
	at := slices.IndexFunc(cells, func(cell trace.Cell) bool {
		return cmp.Or(check.Request.DeployedBy, cell.Column.Tool) == cell.Column.Tool
	})
	if at < 0 {
		return nil
	}
	step := slices.IndexFunc(cells[at].Steps, func(step trace.Step) bool { return step.Op == op })
	if step < 0 {
		return nil
	}
	effects = []Effect{{Verb: LosesData}, {Verb: "Deletes"}, {Verb: "Replaces"}, {Verb: "Changes"}, {Verb: "Creates"}, {Verb: "Runs"}}
	for _, f := range check.Findings {
		if f.Guarantee == "keeps-data" && f.Severity == results.Error && f.Probe == "" && f.Step == string(op) && !f.OnlyCompared {
			effects[0].Objects = append(effects[0].Objects, f.Ref)
		}
	}
	seen := slices.Clone(effects[0].Objects)
	events := cells[at].Steps[step].Events
	for _, e := range events {
		verb := verbOf(e.Ref, events)
		if at := slices.IndexFunc(effects, func(effect Effect) bool { return effect.Verb == verb }); at >= 0 && !slices.Contains(seen, e.Ref) {
			seen = append(seen, e.Ref)
			effects[at].Objects = append(effects[at].Objects, e.Ref)
		}
	}
	return slices.DeleteFunc(effects, func(effect Effect) bool { return len(effect.Objects) == 0 })
}

// verbOf is "" for an object that no engine touched, and for a hook that only serves another.
func verbOf(ref trace.Ref, events []trace.Event) string {
	did := func(actions ...trace.Action) int {
		return slices.IndexFunc(events, func(e trace.Event) bool {
			return e.Ref == ref && e.ByEngine() && slices.Contains(actions, e.Action) && (e.Action != trace.Updated || len(e.Changed) > 0)
		})
	}
	created, deleted := did(trace.Created), did(trace.Deleted, trace.Deleting)
	switch {
	case created >= 0 && events[created].Hook != "" && trace.RunsOnce(ref.Kind):
		return "Runs"
	case created >= 0 && deleted > created:
		return ""
	case created >= 0 && deleted >= 0:
		return "Replaces"
	case created >= 0:
		return "Creates"
	case deleted >= 0:
		return "Deletes"
	case did(trace.Updated) >= 0:
		return "Changes"
	default:
		return ""
	}
}
