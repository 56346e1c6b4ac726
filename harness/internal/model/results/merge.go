package results

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func union[T comparable](list []T, more ...T) []T {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func joinDistinct(separator, a, b string) string {
	parts := union(strings.Split(a, separator), strings.Split(b, separator)...)
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// Merge joins shards, or runs of other engines. Cells of one scenario and engine become repeats.
func Merge(all []Result) (Result, error) {
	merged := all[0].File()
	merged.Partial = false
	for _, result := range all[1:] {
		other := result.File()
		switch {
		case merged.Check != nil || other.Check != nil:
			return nil, fault.Inputf("the results of `hookdiff check` cannot be merged with others")
		case (merged.Explored == nil) != (other.Explored == nil):
			return nil, fault.Inputf("the results of `hookdiff explore` can be merged only with others of it")
		case (merged.Compared == nil) != (other.Compared == nil), other.Compared != nil && len(union(slices.Clone(merged.Columns), other.Columns...)) > 2:
			return nil, fault.Inputf("the results of `hookdiff compare` can be merged only with others of the same two builds")
		case other.Compared != nil:
			merged.Compared.add(other.Compared)
		case other.Explored != nil:
			merged.Explored.add(other.Explored)
		}
		merged.Shards = union(merged.Shards, other.Shards...)
		merged.merge(&other.Run)
	}
	return merged.Result(), nil
}

func (r *Run) merge(other *Run) {
	other.Scenarios = slices.DeleteFunc(other.Scenarios, func(s Scenario) bool {
		return slices.ContainsFunc(r.Scenarios, func(known Scenario) bool { return known.Name == s.Name })
	})
	other.Cluster = Cluster{
		Type:       joinDistinct(", ", r.Cluster.Type, other.Cluster.Type),
		Kubernetes: joinDistinct(", ", r.Cluster.Kubernetes, other.Cluster.Kubernetes),
		Reason:     joinDistinct("; ", r.Cluster.Reason, other.Cluster.Reason),
	}
	r.Cost = nil
	r.Append(other)
}

// Add takes in the conditions of a later run on clusters of the same type.
func (c *Conditions) Add(later Conditions) {
	c.Cluster = cmp.Or(later.Cluster, c.Cluster)
	c.Columns = union(c.Columns, later.Columns...)
	c.Settings = union(c.Settings, later.Settings...)
	c.Seconds += later.Seconds
	c.Problem = joinDistinct("\n", c.Problem, later.Problem)
}

// Append adds a later run on clusters of the same type.
func (r *Run) Append(later *Run) {
	r.Add(later.Conditions)
	r.Scenarios = append(r.Scenarios, later.Scenarios...)
	r.Cells = append(r.Cells, later.Cells...)
}

// Only is the run with the named scenario alone.
func (r *Run) Only(scenario string) *Run {
	only := *r
	only.Scenarios = slices.DeleteFunc(slices.Clone(r.Scenarios), func(s Scenario) bool { return s.Name != scenario })
	only.Cells = slices.DeleteFunc(slices.Clone(r.Cells), func(cell trace.Cell) bool { return cell.Scenario != scenario })
	return &only
}
