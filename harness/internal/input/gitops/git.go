package gitops

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
)

// git reads none of the user's own settings. Without those it would refuse a checkout that another user owns, as in many CI containers.
func git(ctx context.Context, checkout string, env []string, args ...string) (string, error) {
	return proc.Output(ctx, proc.Spec{
		Path: "git",
		Args: append([]string{"-c", "safe.directory=" + checkout, "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull}, args...),
		Dir:  checkout,
		Env:  append(env, "PATH="+os.Getenv("PATH"), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1"),
	})
}

// At returns the folders with the checkout as it was where HEAD's history parts from the revision's. The checkout itself is not written to.
func (f *Folders) At(ctx context.Context, revision string) (*Folders, error) {
	if f.Checkout == "" {
		return nil, fault.Inputf("--changed-since needs a git checkout, and the input is in none")
	}
	commit := commitOf(ctx, f.Checkout, revision)
	if commit == "" {
		return nil, fault.Inputf("--changed-since: the checkout has no revision %q; a shallow one must fetch it first", revision)
	}
	base, err := git(ctx, f.Checkout, nil, "merge-base", commit, "HEAD")
	if err != nil {
		if isShallow, _ := git(ctx, f.Checkout, nil, "rev-parse", "--is-shallow-repository"); strings.TrimSpace(isShallow) != "true" {
			return nil, fault.Inputf("--changed-since: %q and HEAD have no commit in common", revision)
		}
		// The two ends are all that a shallow checkout has.
		base = commit
	}
	earlier := *f
	earlier.base = strings.TrimSpace(base)
	tree, err := f.treeAt(ctx, f.Checkout, earlier.base, "")
	earlier.earlier = tree.dir
	return &earlier, err
}

// commitOf is "" for a revision that the checkout lacks.
func commitOf(ctx context.Context, checkout, revision string) string {
	commit, _ := git(ctx, checkout, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	return strings.TrimSpace(commit)
}

func (s *store) treeAt(ctx context.Context, checkout, commit, shown string) (folder, error) {
	tree, err := s.copyOnce(commit, func(tree *folder) error {
		// `git archive` would leave out and rewrite files as .gitattributes asks for exports.
		index := []string{"GIT_INDEX_FILE=" + tree.dir + ".index"}
		_, readErr := git(ctx, checkout, index, "read-tree", commit)
		_, writeErr := git(ctx, checkout, index, "checkout-index", "--all", "--prefix="+tree.dir+"/")
		if err := errors.Join(readErr, writeErr); err != nil {
			return fmt.Errorf("reading the commit %s: %w", commit, err)
		}
		return nil
	})
	tree.shown = shown
	return tree, err
}

var commitHash = regexp.MustCompile(`^[0-9a-f]{7,64}$`)

// pinnedCommit is "" for a branch. It fails for a version or a hash that the checkout lacks, since the files as they are may be far from it.
func (s *store) pinnedCommit(ctx context.Context, dir, revision string) (string, error) {
	key := [2]string{dir, revision}
	if commit, isKnown := s.pinned[key]; isKnown {
		return commit, nil
	}
	if CheckoutOf(dir) != dir {
		return "", nil
	}
	commit := commitOf(ctx, dir, "refs/tags/"+strings.TrimPrefix(revision, "refs/tags/"))
	branches, _ := git(ctx, dir, nil, "for-each-ref", "--", "refs/heads/"+revision, "refs/remotes/*/"+revision)
	versions, versionErr := semver.NewConstraint(revision)
	switch {
	case commit != "" || (branches != "" && !strings.ContainsAny(revision, "*?[")):
	case commitHash.MatchString(revision) || versionErr == nil:
		if commitHash.MatchString(revision) {
			commit = commitOf(ctx, dir, revision)
		} else {
			commit = newestTagIn(ctx, dir, versions)
		}
		if commit == "" {
			return "", notChecked("it pins %s, which the checkout lacks; fetch its tags and its whole history", revision)
		}
	}
	s.pinned[key] = commit
	return commit, nil
}

// newestTagIn returns the commit of the highest version in the range, or "".
func newestTagIn(ctx context.Context, checkout string, versions *semver.Constraints) string {
	tags, _ := git(ctx, checkout, nil, "tag", "--list")
	var newest *semver.Version
	for tag := range strings.FieldsSeq(tags) {
		if version, err := semver.NewVersion(tag); err == nil && versions.Check(version) && (newest == nil || version.GreaterThan(newest)) {
			newest = version
		}
	}
	if newest == nil {
		return ""
	}
	return commitOf(ctx, checkout, "refs/tags/"+newest.Original())
}

// Differs reports whether any of the files is not the same in the other folders.
func (f *Folders) Differs(other *Folders, files []string) bool {
	return slices.ContainsFunc(files, func(file string) bool {
		own, _ := os.ReadFile(f.real(file))
		theirs, _ := os.ReadFile(other.real(file))
		return !bytes.Equal(own, theirs)
	})
}
