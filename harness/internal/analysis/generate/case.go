// Package generate makes small, valid charts and step sequences from a seed. It knows nothing of what a run of one shows.
package generate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Case is a chart, its next version, and the steps that they go through. Every chart also has one plain ConfigMap that never changes.
type Case struct {
	Objects []Object `json:"objects"`
	Steps   []Step   `json:"steps"`
}

// Object is one template. Two have the same name only if they have the same kind too.
type Object struct {
	Kind   string `json:"kind"`
	Name   string `json:"name"`
	Traits Traits `json:"traits,omitempty"`
}

// Step is an operation with its options.
type Step struct {
	Op     trace.Op `json:"op"`
	Traits Traits   `json:"traits,omitempty"`
}

// Trait is one thing that sets an object or a step apart from the plainest of its kind.
type Trait struct {
	Key   Key    `json:"key"`
	Value string `json:"value,omitempty"`
}

// Key is what a trait is about.
type Key string

// The traits of an object.
const (
	Event        Key = "hook"
	Weight       Key = "weight"
	Policy       Key = "delete policy"
	Keep         Key = "resource policy"
	ArgoHook     Key = "Argo CD hook"
	ArgoPolicy   Key = "Argo CD delete policy"
	Wave         Key = "sync wave"
	SyncOption   Key = "sync option"
	Uses         Key = "uses"
	Command      Key = "its command"
	TTL          Key = "TTL"
	Finalizer    Key = "a finalizer"
	GenerateName Key = "a generated name"
	ByRevision   Key = "named by the revision"
	Content      Key = "content from"
	OnlyIf       Key = "only if"
	Change       Key = "in the next version"
	// Field has a line of YAML as its value.
	Field  Key = "with"
	InList Key = "inside a List"
)

// The traits of a step.
const (
	Wait        Key = "wait"
	Atomic      Key = "atomic"
	Automated   Key = "automated"
	ServerSide  Key = "server-side apply"
	NoPrune     Key = "no pruning"
	Retry       Key = "a retry"
	DeleteFirst Key = "after deleting"
	Flag        Key = "with Helm's"
)

// The values of Command, Content and Change.
const (
	fails  = "fails"
	isSlow = "is slow"

	random = "random"
	lookup = "lookup"

	added         = "added"
	dropped       = "dropped"
	renamed       = "renamed"
	edited        = "edited"
	becomesHook   = "first a hook"
	becomesPlain  = "no longer a hook"
	startsFailing = "failing"
	mended        = "no longer failing"
)

// The kinds that are generated.
const (
	configMap   = "ConfigMap"
	secret      = "Secret"
	account     = "ServiceAccount"
	claim       = "PersistentVolumeClaim"
	service     = "Service"
	job         = "Job"
	pod         = "Pod"
	deployment  = "Deployment"
	statefulSet = "StatefulSet"
	daemonSet   = "DaemonSet"
	definition  = "CustomResourceDefinition"
	widget      = "Widget"
)

// Traits are in the order in which they are written.
type Traits []Trait

func (t Trait) String() string { return strings.TrimSpace(string(t.Key) + " " + t.Value) }

func (all Traits) values(key Key) (values []string) {
	for _, t := range all {
		if t.Key == key {
			values = append(values, t.Value)
		}
	}
	return values
}

// value joins a list as an annotation does.
func (all Traits) value(key Key) string { return strings.Join(all.values(key), ",") }

func (all Traits) has(key Key) bool { return len(all.values(key)) > 0 }

func (all Traits) without(keys ...Key) Traits {
	return slices.DeleteFunc(slices.Clone(all), func(t Trait) bool { return slices.Contains(keys, t.Key) })
}

// with adds to a list, and replaces any other value.
func (all Traits) with(t Trait) Traits {
	isList := slices.Contains([]Key{Event, Policy, ArgoHook, ArgoPolicy, SyncOption, Uses, Flag}, t.Key)
	switch {
	case slices.Contains(all, t):
		return all
	case isList:
		return append(slices.Clip(all), t)
	default:
		return append(all.without(t.Key), t)
	}
}

func (all Traits) describe() string {
	var parts []string
	for i, t := range all {
		if !all[:i].has(t.Key) {
			parts = append(parts, Trait{t.Key, all.value(t.Key)}.String())
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return " (" + strings.Join(parts, "; ") + ")"
}

func (o Object) isHook() bool { return o.Traits.has(Event) || o.Traits.has(ArgoHook) }

func (c Case) clone() Case {
	return Case{Objects: slices.Clone(c.Objects), Steps: slices.Clone(c.Steps)}
}

func (c Case) named(name string) (Object, bool) {
	at := slices.IndexFunc(c.Objects, func(o Object) bool { return o.Name == name })
	if at < 0 {
		return Object{}, false
	}
	return c.Objects[at], true
}

func (c Case) hasOp(op trace.Op) bool {
	return slices.ContainsFunc(c.Steps, func(step Step) bool { return step.Op == op })
}

// HasDefinition is true for a chart with a CRD.
func (c Case) HasDefinition() bool {
	return slices.ContainsFunc(c.Objects, func(o Object) bool { return o.Kind == definition })
}

// Size counts its objects, steps and traits.
func (c Case) Size() int { return len(c.Objects) + len(c.Steps) + len(c.details()) }

// String says all of it in a phrase, so two cases with the same text are the same.
func (c Case) String() string {
	var objects, steps []string
	for _, o := range c.Objects {
		objects = append(objects, o.Kind+"/"+o.Name+o.Traits.describe())
	}
	for _, step := range c.Steps {
		steps = append(steps, string(step.Op)+step.Traits.describe())
	}
	if len(objects) == 0 {
		objects = []string{"one plain ConfigMap"}
	}
	return fmt.Sprintf("%s, through %s", phrase.List(objects), phrase.List(steps))
}
