package results

import (
	"fmt"
	"slices"
)

// ScenarioRun is what `hookdiff run` comes to: scenarios, held to what is written and recorded of them.
type ScenarioRun struct {
	Run
	Shards []Shard
	// Partial is true for a shard on its own, which does not yet miss the others.
	Partial bool
}

// Shard is one part of a run. Parts with the same Of belong together.
type Shard struct {
	Index int    `json:"index"`
	Count int    `json:"count"`
	Of    string `json:"of"`
}

// Doubts implements Result. A shard may have been dealt no scenario.
func (r *ScenarioRun) Doubts() (doubts []string) {
	if r.Problem != "" || len(r.Shards) == 0 {
		doubts = r.Run.Doubts()
	}
	if !r.Partial {
		doubts = append(doubts, r.missingShards()...)
	}
	return doubts
}

// ExitCode implements Result.
func (r *ScenarioRun) ExitCode() int { return r.exitCode(r.has(NotAsExpected), len(r.Doubts()) > 0) }

func (r *ScenarioRun) missingShards() []string {
	var missing []string
	for _, shard := range r.Shards {
		for index := 1; index <= min(shard.Count, MaxShards); index++ {
			if !slices.Contains(r.Shards, Shard{index, shard.Count, shard.Of}) {
				missing = union(missing, fmt.Sprintf("shard %d/%d of %s is missing", index, shard.Count, shard.Of))
			}
		}
	}
	return missing
}

// MaxShards limits --shard.
const MaxShards = 256
