// Package facts indexes one cell's trace and its chart's renderings, for the guarantees and the causes to read. It draws no conclusion.
package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Chart is what one version of a chart renders, with the setup.
type Chart struct {
	Objects []trace.Object
	// byRef has the last of the objects that share a name.
	byRef map[trace.Ref]trace.Object
	// users maps an object to the workloads that use it, and bindings an account to those that grant it a role. Neither has tests.
	users, bindings map[trace.Ref][]trace.Object
}

func newChart(objects []trace.Object) *Chart {
	c := &Chart{
		Objects:  objects,
		byRef:    map[trace.Ref]trace.Object{},
		users:    map[trace.Ref][]trace.Object{},
		bindings: map[trace.Ref][]trace.Object{},
	}
	for _, object := range objects {
		c.byRef[object.Ref] = object
		if object.IsTest() {
			continue
		}
		for _, account := range object.Grants {
			if len(object.Uses) > 0 {
				c.bindings[account] = append(c.bindings[account], object)
			}
		}
		for _, used := range object.Uses {
			if trace.RunsPods(object.Kind) {
				c.users[used] = append(c.users[used], object)
			}
		}
	}
	return c
}

// versions splits what a scenario declares into the chart that it installs first and the one that it upgrades to.
func versions(declared []trace.Object) (older, newer *Chart) {
	var old, current []trace.Object
	for _, object := range declared {
		if !object.Is(trace.Dropped) {
			current = append(current, object)
		}
		switch {
		case object.Earlier != nil && object.Earlier.Hook() == object.Hook():
			old = append(old, *object.Earlier)
		case object.Earlier == nil && !object.Is(trace.Introduced):
			old = append(old, object)
		}
	}
	return newChart(old), newChart(current)
}

// Has reports whether the chart renders an object of that name.
func (c *Chart) Has(ref trace.Ref) bool { return c.byRef[ref].Kind != "" }

// Get returns the object of that name, of which only the name is set if the chart has none.
func (c *Chart) Get(ref trace.Ref) trace.Object {
	object := c.byRef[ref]
	object.Ref = ref
	return object
}

// Source is Get that also finds an object whose name has a random part: it is the one of its kind with the longest same start.
func (c *Chart) Source(ref trace.Ref) (trace.Object, bool) {
	if object, ok := c.byRef[ref]; ok {
		return object, true
	}
	best, longest := trace.Object{}, -1
	for _, object := range c.Objects {
		isMadeUp := object.Name == "" || object.Is(trace.UnstableName) || object.Is(trace.NamedByRevision)
		if object.Kind != ref.Kind || !isMadeUp {
			continue
		}
		name, same := cmp.Or(object.Name, object.GenerateName), 0
		for same < min(len(name), len(ref.Name)) && name[same] == ref.Name[same] {
			same++
		}
		if same > longest && (same > len(ref.Name)/2 || object.Is(trace.UnstableName)) {
			best, longest = object, same
		}
	}
	return best, best.Kind != ""
}

// Where lists the objects that fit.
func (c *Chart) Where(fits func(trace.Object) bool) []trace.Object {
	return slices.DeleteFunc(slices.Clone(c.Objects), func(object trace.Object) bool { return !fits(object) })
}

// Users lists the workloads that use the object.
func (c *Chart) Users(ref trace.Ref) []trace.Object { return c.users[ref] }

// LastingUser returns a plain workload that uses the object, and that is no Job.
func (c *Chart) LastingUser(ref trace.Ref) (trace.Ref, bool) {
	for _, user := range c.users[ref] {
		if user.Hook() == "" && !trace.RunsOnce(user.Kind) {
			return user.Ref, true
		}
	}
	return trace.Ref{}, false
}

// Bindings lists those that grant the account a role.
func (c *Chart) Bindings(account trace.Ref) []trace.Object { return c.bindings[account] }

// NeedsOf returns what the chart has of all that the workload needs: what it uses, and its account's roles and bindings.
func (c *Chart) NeedsOf(workload trace.Object) []trace.Object {
	refs := slices.Clone(workload.Uses)
	for _, binding := range c.Bindings(workload.Account()) {
		refs = append(refs, binding.Uses[0], binding.Ref)
	}
	var needs []trace.Object
	for _, ref := range refs {
		needed := c.byRef[ref]
		if needed.Template != "" && !slices.ContainsFunc(needs, func(known trace.Object) bool { return known.Ref == ref }) {
			needs = append(needs, needed)
		}
	}
	return needs
}

// ServesOnlyHooks is true for an object that does nothing by itself, and that no plain workload refers to, even by way of its account.
func (c *Chart) ServesOnlyHooks(object trace.Object) bool {
	_, lasting := c.LastingUser(object.Ref)
	switch object.Kind {
	case "ServiceAccount", "ConfigMap":
		return !lasting
	case "Secret":
		return !lasting && (len(c.users[object.Ref]) > 0 || c.byRef[object.Ref].Is(trace.Static))
	case "RoleBinding", "ClusterRoleBinding":
		return !slices.ContainsFunc(object.Grants, func(account trace.Ref) bool { return !c.ServesOnlyHooks(trace.Object{Ref: account}) })
	case "Role", "ClusterRole":
		return !slices.ContainsFunc(c.Objects, func(binding trace.Object) bool {
			return slices.Contains(binding.Uses, object.Ref) && !c.ServesOnlyHooks(binding)
		})
	default:
		return false
	}
}

// ServesOnlyTheInstall is true for an object that nothing needs but Jobs which, like itself, only a first install renders.
func (c *Chart) ServesOnlyTheInstall(object trace.Object) bool {
	users := c.Where(func(o trace.Object) bool {
		return trace.RunsPods(o.Kind) && slices.ContainsFunc(c.NeedsOf(o), func(needed trace.Object) bool { return needed.Ref == object.Ref })
	})
	outlasts := func(user trace.Object) bool { return !trace.RunsOnce(user.Kind) || !user.Is(trace.InstallOnly) }
	return object.Is(trace.InstallOnly) && !trace.HoldsData(object.Kind) && len(users) > 0 && !slices.ContainsFunc(users, outlasts)
}

// IsScratch is true for a hook that is made for other hooks each time, and that the chart does not mean to stay.
func (c *Chart) IsScratch(object trace.Object) bool {
	isPlain := func(user trace.Object) bool { return user.Hook() == "" }
	users := c.users[object.Ref]
	return object.Hook() != "" && len(users) > 0 && !slices.ContainsFunc(users, isPlain) && !IsMeantToStay(object)
}

// IsMeantToStay is true for an object that is marked keep, or that has a delete policy such as `never`.
func IsMeantToStay(object trace.Object) bool { return object.IsKept() || HasUnknownPolicy(object) }

// HasUnknownPolicy is true for a delete policy that Helm does not define.
func HasUnknownPolicy(object trace.Object) bool {
	return slices.ContainsFunc(object.Tokens(trace.HelmPolicy), func(policy string) bool {
		return !slices.Contains(trace.DeletePolicies, strings.ToLower(policy))
	})
}

// ChangesInSubstance lists the fields that the new chart changes, without descriptions, metadata and what is new in each rendering.
func ChangesInSubstance(object trace.Object) []string {
	return slices.DeleteFunc(slices.Clone(object.Changes), func(field string) bool {
		isProse := strings.HasPrefix(field, "metadata.") || strings.HasSuffix(field, ".description")
		return isProse || object.Varying[strings.Replace(field, "stringData.", "data.", 1)] != ""
	})
}
