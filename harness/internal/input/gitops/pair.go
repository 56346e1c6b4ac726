package gitops

import "slices"

// Change is what becomes of the releases of an earlier build.
type Change struct {
	// Earlier has, for each release that stays, what it was.
	Earlier map[*Release]*Release
	// Removed lists those that the tool uninstalls, and the rows of those that it leaves as they are.
	Removed []*Release
}

// Since pairs the releases of two builds. One that moves to another deployer is removed and added, since the old one may prune it first.
func (b Build) Since(then Build) Change {
	change := Change{Earlier: map[*Release]*Release{}}
	waiting := map[string][]*Release{}
	for _, old := range then.Releases {
		waiting[old.declaredName] = append(waiting[old.declaredName], old)
	}
	for _, mayHaveMoved := range []bool{false, true} {
		for _, release := range b.Releases {
			at := slices.IndexFunc(waiting[release.declaredName], func(old *Release) bool { return b.isSame(old, release, mayHaveMoved) })
			if change.Earlier[release] == nil && at >= 0 {
				change.Earlier[release] = waiting[release.declaredName][at]
				waiting[release.declaredName] = slices.Delete(waiting[release.declaredName], at, at+1)
			}
		}
	}
	for _, old := range then.Releases {
		if old.Tool == "" || old.OnlyListed || !slices.Contains(waiting[old.declaredName], old) || b.isUnknown(old.declared) {
			continue
		}
		if why := b.whyItStays(old.declared); why != "" {
			old.Fail(&NotCheckedError{Reason: "the change removes it, and its objects stay in the cluster: " + why, IsUntouched: true})
		}
		old.Name += " (removed)"
		change.Removed = append(change.Removed, old)
	}
	return change
}

func (b Build) isSame(old, now *Release, mayHaveMoved bool) bool {
	was, is := old.declared, now.declared
	if was == nil || is == nil {
		return was == is
	}
	inOneNamespace := was.namespace == is.namespace || was.namespace == "" || is.namespace == ""
	switch oldOwner, owner := was.unit.owner, is.unit.owner; {
	case was.GroupKind != is.GroupKind || !inOneNamespace:
		return false
	case b.isUnlisted(is.seed) != old.finder.isUnlisted(was.seed), oldOwner != nil && owner == nil:
		return false
	case oldOwner != nil && oldOwner.identity != owner.identity && b.whyItStays(was) == "":
		return false
	case was.unit.root.name == is.unit.root.name:
		return mayHaveMoved || old.File == now.File
	default:
		return mayHaveMoved && (was.unit.isPlain || !b.hasRoot(was.unit.root.name))
	}
}

func (b Build) hasRoot(name string) bool {
	r := b.roots[name]
	return r != nil && slices.ContainsFunc(r.objects, func(m *manifest) bool { return !m.seed.isDropped })
}

// successor returns this build's deployer of the same name as an earlier one, or nil.
func (b Build) successor(old *manifest) *manifest {
	if old.is(chartKind) {
		return old
	}
	for _, m := range b.built[reference{Kind: old.Kind, Name: old.name}] {
		isInItsRoot := m.unit.root.name == old.unit.root.name || !b.hasRoot(old.unit.root.name)
		if m.identity == old.identity && isInItsRoot && !m.seed.isDropped && !b.isUnlisted(m.seed) {
			return m
		}
	}
	return nil
}

// isUnknown is true for an earlier object that this build lacks only because it has failed on the way there.
func (b Build) isUnknown(old *manifest) bool {
	for owner := range old.owners() {
		if now := b.successor(owner); now != nil && (now.hasFailed || b.hasFailedChart(now)) {
			return true
		}
	}
	return b.failed.Has(old.seed.file())
}

func (b Build) hasFailedChart(old *manifest) bool {
	return old.is(chartKind) && slices.ContainsFunc(b.Releases, func(r *Release) bool {
		return r.declared != nil && r.declared.identity == old.identity && r.declared.hasFailed
	})
}
