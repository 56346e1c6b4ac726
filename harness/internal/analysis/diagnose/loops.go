package diagnose

import (
	"math"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

const (
	// loopCount is how often an engine must create one name in one step for that to be a loop. Hooks come twice at most.
	loopCount = 4
	// floodCount is the same for one generateName, which several hooks of a chart may share.
	floodCount = 10
)

// loops leaves out the rounds during which another Job still ran, since a loop that only waits for that Job ends with it.
func loops(objects []snapshot.Object, blockers []trace.Blocker) (found []trace.Blocker) {
	since := lastSingleJobsEnd(objects, blockers)
	early := map[trace.Ref]int{}
	for _, object := range objects {
		if object.Fresh && object.Born < since {
			early[object.Ref]++
		}
	}
	for _, object := range objects {
		if object.Creations-early[object.Ref] >= loopCount && object.Owner == "" {
			found = append(found, snapshot.Loop(object.Ref))
		}
	}
	return found
}

// lastSingleJobsEnd is the revision by which all the Jobs had ended that the step made once, and that nothing blocks.
func lastSingleJobsEnd(objects []snapshot.Object, blockers []trace.Blocker) (revision uint64) {
	for _, job := range objects {
		isBlocked := slices.ContainsFunc(blockers, func(b trace.Blocker) bool { return b.Ref == job.Ref })
		switch {
		case job.Kind != "Job" || job.Creations != 1 || job.Owner != "" || isBlocked:
		case job.Ended || job.Gone:
			revision = max(revision, job.Changed)
		default:
			return math.MaxUint64
		}
	}
	return revision
}

// floods calls each hook by its prefix and a star, as its ID does.
func floods(objects []snapshot.Object) (blockers []trace.Blocker) {
	made := map[trace.Ref]int{}
	for _, object := range objects {
		if object.GenerateName == "" || !object.IsHook || !object.Fresh || object.Owner != "" {
			continue
		}
		ref := object.Ref
		ref.Name = object.GenerateName + "*"
		if made[ref]++; made[ref] == floodCount {
			blockers = append(blockers, trace.Blocker{Ref: ref, Cause: trace.CauseLoop, Message: "it is created again and again, each time under a new name"})
		}
	}
	return blockers
}
