package cli

import (
	"strconv"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/run"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// faultKinds is the value of --faults.
type faultKinds struct{ *trial.Faults }

func (f faultKinds) String() string { return "none" }

func (f faultKinds) Type() string { return "kinds" }

func (f faultKinds) Set(list string) (err error) {
	f.Kinds, err = trial.ParseFaults(strings.Split(list, ","))
	return err
}

// shardValue is the value of --shard.
type shardValue struct{ shard *results.Shard }

func (shardValue) String() string { return "" }

func (shardValue) Type() string { return "shard" }

func (v shardValue) Set(text string) (err error) {
	*v.shard, err = run.ParseShard(text)
	return err
}

// seedValue is a number that stays nil unless its flag is given.
type seedValue struct{ seed **uint64 }

func (seedValue) String() string { return "" }

func (seedValue) Type() string { return "uint" }

func (v seedValue) Set(text string) error {
	seed, err := strconv.ParseUint(text, 0, 64)
	*v.seed = &seed
	return err
}
