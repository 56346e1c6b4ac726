package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/textfile"

	"github.com/hookdiff/hookdiff/harness/internal/fault"
)

// FileName is the file's name in a run's folder.
const FileName = "results.json"

const maxBytes = 1 << 30

// Read opens a run's folder, or its results.json.
func Read(location string) (*Run, error) {
	file := location
	if info, err := os.Stat(location); err == nil && info.IsDir() {
		file = filepath.Join(location, FileName)
	}
	if info, err := os.Stat(file); err == nil && info.Size() > maxBytes {
		return nil, fault.Inputf("%s: the file is over the limit of 1 GiB", file)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, fault.Input(err)
	}
	data = textfile.WithoutBOM(data)
	run := new(Run)
	err = json.Unmarshal(data, run)
	if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
		return nil, fault.Inputf("%s:%d: not JSON, or cut short: %w", file, 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	switch {
	case run.SchemaVersion == 0:
		return nil, fault.Inputf("%s: it has no schemaVersion, so it is not hookdiff's results", file)
	case run.SchemaVersion != SchemaVersion:
		return nil, fault.Inputf("%s: this hookdiff reads schemaVersion %d, not %d; a later release may", file, SchemaVersion, run.SchemaVersion)
	case err != nil:
		return nil, fault.Inputf("%s: %w", file, err)
	}
	run.complete()
	return run, nil
}

// complete fills in what a file with only the contract's fields leaves out.
func (r *Run) complete() {
	known := map[string]bool{}
	for _, s := range r.Scenarios {
		known[s.Name] = true
	}
	for _, cell := range r.Cells {
		if !known[cell.Scenario] {
			known[cell.Scenario], r.Scenarios = true, append(r.Scenarios, Scenario{Name: cell.Scenario})
		}
		r.Engines = union(r.Engines, cell.Engine)
	}
}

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
func Merge(runs []*Run) (*Run, error) {
	merged := runs[0]
	merged.Partial = false
	for _, run := range runs[1:] {
		if merged.Check != nil || run.Check != nil {
			return nil, fault.Inputf("the results of `hookdiff check` cannot be merged with others")
		}
		merged.Cluster = Cluster{
			Type:       joinDistinct(", ", merged.Cluster.Type, run.Cluster.Type),
			Kubernetes: joinDistinct(", ", merged.Cluster.Kubernetes, run.Cluster.Kubernetes),
			Reason:     joinDistinct("; ", merged.Cluster.Reason, run.Cluster.Reason),
		}
		merged.Problem = joinDistinct("\n", merged.Problem, run.Problem)
		merged.Seconds, merged.Cost = merged.Seconds+run.Seconds, nil
		merged.Engines, merged.Settings = union(merged.Engines, run.Engines...), union(merged.Settings, run.Settings...)
		merged.Shards, merged.Cells = union(merged.Shards, run.Shards...), append(merged.Cells, run.Cells...)
		for _, s := range run.Scenarios {
			if !slices.ContainsFunc(merged.Scenarios, func(known Scenario) bool { return known.Name == s.Name }) {
				merged.Scenarios = append(merged.Scenarios, s)
			}
		}
	}
	return merged, nil
}

// MissingShards names the parts that the run lacks.
func (r *Run) MissingShards() []string {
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
