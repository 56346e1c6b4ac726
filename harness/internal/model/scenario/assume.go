package scenario

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Knows reports whether the scenario has every object that the entry names.
func (s *Scenario) Knows(entry spec.Assumption) bool {
	declared := s.RefsByID()
	return !slices.ContainsFunc(entry.Objects(), func(id trace.ID) bool { return declared[id].Kind == "" })
}

// RefsByID leaves out the objects whose name the API server chooses.
func (s *Scenario) RefsByID() map[trace.ID]trace.Ref {
	refs := map[trace.ID]trace.Ref{}
	for _, d := range s.Documents {
		if d.Name != "" {
			refs[s.Namer().ID(d.Ref, "")] = d.Ref
		}
	}
	return refs
}

// RefIn is a declared object in the cell with that release name.
func (s *Scenario) RefIn(release string, id trace.ID) trace.Ref {
	ref := s.RefsByID()[id]
	ref.Group = strings.ReplaceAll(ref.Group, StandIn, release)
	ref.Namespace = strings.ReplaceAll(ref.Namespace, StandIn, release)
	ref.Name = strings.ReplaceAll(ref.Name, StandIn, release)
	return ref
}

// Behaviours turns the scenario's assumptions into those of the cell with that release name.
func (s *Scenario) Behaviours(release string) trace.Behaviours {
	inCell := func(id trace.ID) trace.Ref { return s.RefIn(release, id) }
	behaviours := trace.Behaviours{}
	for _, entry := range s.Spec.Assume {
		actor := inCell(cmp.Or(entry.DeletedBy, entry.WrittenBy, entry.Object))
		behaviour := behaviours[actor]
		switch {
		case entry.DeletedBy != "":
			behaviour.Deletes = append(behaviour.Deletes, inCell(entry.Object))
		case entry.WrittenBy != "":
			behaviour.Writes = append(behaviour.Writes, trace.Write{Ref: inCell(entry.Object), Field: entry.Field})
		case entry.ReadyAfter != "":
			behaviour.ReadyAfter = append(behaviour.ReadyAfter, inCell(entry.ReadyAfter))
		case entry.FinalizedBy != "":
			behaviour.FinalizedBy = new(inCell(entry.FinalizedBy))
		case entry.Ends == spec.EndsFailed:
			behaviour.Fails = true
		default:
			behaviour.Endless = true
		}
		behaviours[actor] = behaviour
	}
	return behaviours
}
