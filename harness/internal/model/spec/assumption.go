package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// The values of `ends`.
const (
	EndsFailed = "failed"
	EndsNever  = "never"
)

// Assumption says what the code of one object does, since the simulated node runs none. It has one key besides Object, and WrittenBy has Field too.
type Assumption struct {
	Object      trace.ID `json:"object" yaml:"object"`
	ReadyAfter  trace.ID `json:"readyAfter,omitempty" yaml:"readyAfter,omitempty"`
	Ends        string   `json:"ends,omitempty" yaml:"ends,omitempty" jsonschema:"enum=failed,enum=never"`
	FinalizedBy trace.ID `json:"finalizedBy,omitempty" yaml:"finalizedBy,omitempty"`
	DeletedBy   trace.ID `json:"deletedBy,omitempty" yaml:"deletedBy,omitempty"`
	WrittenBy   trace.ID `json:"writtenBy,omitempty" yaml:"writtenBy,omitempty"`
	Field       string   `json:"field,omitempty" yaml:"field,omitempty"`
}

// given lists the keys that are set, each with its value.
func (a Assumption) given() [][2]string {
	all := [][2]string{
		{"readyAfter", string(a.ReadyAfter)},
		{"ends", a.Ends},
		{"finalizedBy", string(a.FinalizedBy)},
		{"deletedBy", string(a.DeletedBy)},
		{"writtenBy", string(a.WrittenBy)},
	}
	return slices.DeleteFunc(all, func(key [2]string) bool { return key[1] == "" })
}

// Other is the second object that the entry names, or "".
func (a Assumption) Other() trace.ID {
	return cmp.Or(a.ReadyAfter, a.FinalizedBy, a.DeletedBy, a.WrittenBy)
}

// Validate checks what needs no chart.
func (a Assumption) Validate() error {
	kind, job := a.Object.Kind(), cmp.Or(a.ReadyAfter, a.DeletedBy, a.WrittenBy)
	switch {
	case a.Object == "":
		return errors.New("`object` is missing: write it as Kind/name")
	case len(a.given()) != 1:
		return errors.New("give exactly one of `readyAfter`, `ends`, `finalizedBy`, `deletedBy` and `writtenBy`")
	case (a.WrittenBy == "") != (a.Field == ""):
		return errors.New("`writtenBy` and `field` go together, as in `writtenBy: Job/certs, field: webhooks.clientConfig.caBundle`")
	case a.Ends != "" && a.Ends != EndsFailed && a.Ends != EndsNever:
		return fmt.Errorf("`ends` is %s or %s, not %q", EndsFailed, EndsNever, a.Ends)
	case a.Ends != "" && !trace.RunsOnce(kind):
		return fmt.Errorf("`ends` is for a Job or a Pod, not for %s", a.Object)
	case a.ReadyAfter != "" && (!trace.RunsPods(kind) || kind == "CronJob"):
		return fmt.Errorf("`readyAfter` is for an object whose Pods an installer can wait for, not for %s", a.Object)
	case job != "" && (!trace.RunsOnce(job.Kind()) || job == a.Object):
		return fmt.Errorf("`%s` names another Job or Pod, not %s", a.given()[0][0], job)
	case a.FinalizedBy != "" && (!trace.RunsPods(a.FinalizedBy.Kind()) || a.FinalizedBy == a.Object):
		return fmt.Errorf("`finalizedBy` names another workload, such as a Deployment, not %s", a.FinalizedBy)
	default:
		return nil
	}
}

// Objects lists what the entry names.
func (a Assumption) Objects() []trace.ID {
	if a.Other() == "" {
		return []trace.ID{a.Object}
	}
	return []trace.ID{a.Object, a.Other()}
}

// Entry is the assumption as a line of an assumptions file.
func (a Assumption) Entry() string {
	parts := []string{"object: " + string(a.Object)}
	for _, key := range a.given() {
		parts = append(parts, key[0]+": "+key[1])
	}
	if a.Field != "" {
		parts = append(parts, "field: "+strconv.Quote(a.Field))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// Sentence is the assumption as a report lists it.
func (a Assumption) Sentence() string {
	switch {
	case a.ReadyAfter != "":
		return fmt.Sprintf("%s was assumed to become ready only once %s has succeeded", a.Object, a.ReadyAfter)
	case a.FinalizedBy != "":
		return fmt.Sprintf("%s was assumed to have a finalizer that only %s takes off", a.Object, a.FinalizedBy)
	case a.DeletedBy != "":
		return fmt.Sprintf("%s was assumed to be deleted by %s", a.Object, a.DeletedBy)
	case a.WrittenBy != "":
		return fmt.Sprintf("%s was assumed to get its %s from %s", a.Object, a.Field, a.WrittenBy)
	case a.Ends == EndsFailed:
		return fmt.Sprintf("%s was assumed to fail", a.Object)
	case trace.RunsOnce(a.Object.Kind()):
		return fmt.Sprintf("%s was assumed never to end", a.Object)
	default:
		return fmt.Sprintf("%s was assumed not to be ready yet", a.Object)
	}
}
