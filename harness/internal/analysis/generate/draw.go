package generate

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// choice is a value with how often it is drawn, against the others of its list.
type choice[T any] struct {
	times int
	value T
}

func pick[T any](r *rand.Rand, choices []choice[T]) T {
	total := 0
	for _, c := range choices {
		total += c.times
	}
	at := r.IntN(total)
	for _, c := range choices {
		if at < c.times {
			return c.value
		}
		at -= c.times
	}
	panic("a weight is negative")
}

func oneOf[T any](r *rand.Rand, values ...T) T { return values[r.IntN(len(values))] }

// The lists of events and of policies that charts commonly have.
var (
	usualEvents = []choice[string]{
		{12, "pre-install,pre-upgrade"}, {9, "post-install,post-upgrade"},
		{4, "pre-install"}, {3, "post-install"}, {2, "pre-upgrade"}, {1, "post-upgrade"}, {1, "post-install,pre-upgrade"},
		{2, "pre-delete"}, {2, "post-delete"}, {1, "pre-rollback"}, {1, "post-upgrade,post-rollback"},
	}
	usualPolicies = []choice[string]{
		{6, ""}, {2, "before-hook-creation"}, {4, "before-hook-creation,hook-succeeded"}, {4, "hook-succeeded"},
		{1, "hook-failed"}, {1, "hook-succeeded,hook-failed"}, {1, "before-hook-creation,hook-succeeded,hook-failed"},
	}
)

// names has several for each kind, so that they sort in either order against another kind's. None starts with another.
var names = map[string][]string{
	configMap:   {"config", "scripts", "marker", "banner"},
	secret:      {"credentials", "token", "auth"},
	account:     {"admin", "runner", "worker"},
	claim:       {"data", "volume"},
	service:     {"frontend"},
	job:         {"backup", "init", "migrate", "seed", "verify"},
	pod:         {"smoke", "check"},
	deployment:  {"web", "api"},
	statefulSet: {"db"},
	daemonSet:   {"node-agent"},
	definition:  {"widgets"},
	widget:      {"sample"},
}

// draft is a case while it is drawn.
type draft struct {
	Case
	random *rand.Rand
	// events are those of the last hook.
	events string
}

// add returns the new object's name, or that of an earlier one if the kind has no name left.
func (d *draft) add(kind string, traits Traits) string {
	free := slices.DeleteFunc(slices.Clone(names[kind]), func(name string) bool {
		_, taken := d.named(name)
		return taken
	})
	if len(free) == 0 {
		return names[kind][0]
	}
	name := oneOf(d.random, free...)
	d.Objects = append(d.Objects, Object{Kind: kind, Name: name, Traits: traits})
	return name
}

func list(key Key, text string) (traits Traits) {
	for value := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		traits = append(traits, Trait{key, value})
	}
	return traits
}

// hook mostly keeps to the events of the hook before, as a chart's hooks do.
func (d *draft) hook() Traits {
	if d.events == "" || d.random.IntN(3) == 0 {
		d.events = pick(d.random, usualEvents)
	}
	return slices.Concat(list(Event, d.events), list(Policy, pick(d.random, usualPolicies)))
}

func (d *draft) hookOrPlain(percentHooks int) Traits {
	if d.random.IntN(100) < percentHooks {
		return d.hook()
	}
	return nil
}

// mostlyEarlier puts a hook before the one that needs it, as most authors do. A chart that cannot be installed shows nothing of its later steps.
func (d *draft) mostlyEarlier(traits Traits) Traits {
	if traits.has(Event) && d.random.IntN(4) > 0 {
		return traits.with(Trait{Weight, "-5"})
	}
	return traits
}

// mayFail does not leave a failing Job to the twists, since half of what a tool does with hooks is done only after one.
func (d *draft) mayFail(traits Traits) Traits {
	if d.random.IntN(4) == 0 {
		return traits.with(Trait{Command, fails})
	}
	return traits
}

// motifs are the groups of objects that charts are made of.
var motifs = []choice[func(*draft)]{
	{10, func(d *draft) { d.add(job, d.mayFail(d.hook())) }},
	{10, func(d *draft) { d.add(oneOf(d.random, configMap, configMap, secret, account), d.hook()) }},
	{7, func(d *draft) {
		d.add(oneOf(d.random, configMap, configMap, secret, secret, claim, service, job, deployment), nil)
	}},
	{6, func(d *draft) {
		used := d.add(oneOf(d.random, account, account, configMap, secret, claim), d.mostlyEarlier(d.hookOrPlain(75)))
		d.add(job, d.mayFail(d.hook().with(Trait{Uses, used})))
	}},
	{6, func(d *draft) {
		shared := d.hook()
		d.add(oneOf(d.random, job, configMap), d.mostlyEarlier(shared))
		d.add(job, d.mayFail(shared))
	}},
	{3, func(d *draft) {
		used := d.add(oneOf(d.random, secret, configMap, account, claim), d.hookOrPlain(40))
		d.add(deployment, Traits{{Uses, used}})
	}},
	{2, func(d *draft) {
		d.add(definition, d.mostlyEarlier(d.hookOrPlain(60)))
		d.add(widget, d.hookOrPlain(80))
	}},
	{1, func(d *draft) {
		d.add(pod, slices.Concat(list(Event, "test"), list(Policy, pick(d.random, usualPolicies))))
	}},
}

// draw makes a case with up to that many twists. More twists also bring more objects.
func draw(r *rand.Rand, twists int) Case {
	d := &draft{random: r}
	d.Steps = []Step{{Op: trace.Install}}
	groups := 1 + r.IntN(2+twists/3)
	if twists == mostTwists && r.IntN(2) == 0 {
		pick(r, rareMotifs)(d)
		groups--
	}
	for range groups {
		pick(r, motifs)(d)
	}
	for _, next := range []choice[trace.Op]{{55, trace.Upgrade}, {8, trace.Upgrade}, {10, trace.Rollback}, {30, trace.Uninstall}, {20, trace.Install}} {
		if r.IntN(100) < next.times {
			d.Steps = append(d.Steps, Step{Op: next.value})
		}
	}
	c := d.withStepsForTraits().valid()
	for range r.IntN(twists + 1) {
		c = c.twist(r)
	}
	return c
}

// opsFor names the steps without which a trait would have nothing to show.
func opsFor(t Trait) []trace.Op {
	switch {
	case t.Key == Change, t.Key == Content, t.Key == OnlyIf, t.Key == ByRevision:
		return []trace.Op{trace.Upgrade}
	case t.Key == Event && strings.HasSuffix(t.Value, "rollback"):
		return []trace.Op{trace.Upgrade, trace.Rollback}
	case t.Key == Event && t.Value == "test":
		return []trace.Op{trace.Test}
	case t.Key == Keep, t.Key == Finalizer, (t.Key == Event || t.Key == ArgoHook) && strings.HasSuffix(strings.ToLower(t.Value), "delete"):
		return []trace.Op{trace.Uninstall}
	default:
		return nil
	}
}

func (c Case) withStepsForTraits() Case {
	c = c.clone()
	c.Steps = validSteps(c.Steps)
	for _, o := range c.Objects {
		for _, t := range o.Traits {
			for _, op := range opsFor(t) {
				if c.hasOp(op) {
					continue
				}
				at := slices.IndexFunc(c.Steps, func(step Step) bool { return step.Op == trace.Uninstall })
				if at < 0 {
					at = len(c.Steps)
				}
				c.Steps = slices.Insert(c.Steps, at, Step{Op: op})
			}
		}
	}
	return c
}
