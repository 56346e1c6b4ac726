package run

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// ParseShard reads --shard I/N. It returns a zero Shard for "".
func ParseShard(text string) (results.Shard, error) {
	if text == "" {
		return results.Shard{}, nil
	}
	first, second, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(first))
	count, countErr := strconv.Atoi(strings.TrimSpace(second))
	if indexErr != nil || countErr != nil || index < 1 || index > count || count > results.MaxShards {
		return results.Shard{}, fault.Inputf("--shard is I/N with 1 <= I <= N <= %d, such as 1/4, not %q", results.MaxShards, text)
	}
	return results.Shard{Index: index, Count: count}, nil
}

// Share deals whole scenarios out, so that a row's engines stay together.
func Share(scenarios []*scenario.Scenario, shard results.Shard) []*scenario.Scenario {
	if shard.Count == 0 {
		return scenarios
	}
	var own []*scenario.Scenario
	for i := shard.Index - 1; i < len(scenarios); i += shard.Count {
		own = append(own, scenarios[i])
	}
	return own
}

// MarkShard notes which part the run is, and of what.
func MarkShard(r *results.ScenarioRun, shard results.Shard) {
	if shard.Count > 0 {
		columns := slices.SortedFunc(slices.Values(r.Columns), trace.Column.Compare)
		shard.Of = fmt.Sprintf("%s on %s %s", strings.Join(trace.Names(columns), ", "), r.Cluster.Type, r.Cluster.Kubernetes)
		r.Shards, r.Partial = []results.Shard{shard}, true
	}
}
