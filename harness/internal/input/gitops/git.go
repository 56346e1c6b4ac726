package gitops

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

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

// At returns the folders with the checkout as it was at a revision. They must be closed. The checkout itself is not written to.
func (f *Folders) At(ctx context.Context, revision string) (*Folders, error) {
	if f.Checkout == "" {
		return nil, fault.Inputf("--changed-since needs a git checkout, and the input is in none")
	}
	tree, err := git(ctx, f.Checkout, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{tree}")
	if err != nil {
		return nil, fault.Inputf("--changed-since: the checkout has no revision %q; a shallow one must fetch it first", revision)
	}
	scratch, err := os.MkdirTemp("", "hookdiff-earlier-")
	if err != nil {
		return nil, err
	}
	earlier := &Folders{Checkout: f.Checkout, byURL: f.byURL, earlier: filepath.Join(scratch, "tree"), roots: map[string]*os.Root{}}
	// `git archive` would leave out and rewrite files as .gitattributes asks for exports.
	index := []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index")}
	_, readErr := git(ctx, f.Checkout, index, "read-tree", strings.TrimSpace(tree))
	_, writeErr := git(ctx, f.Checkout, index, "checkout-index", "--all", "--prefix="+earlier.earlier+"/")
	if err := errors.Join(readErr, writeErr, os.MkdirAll(earlier.earlier, 0o700)); err != nil {
		return nil, errors.Join(fmt.Errorf("reading the revision %s: %w", revision, err), earlier.Close())
	}
	return earlier, nil
}

// Differs reports whether any of the files is not the same in the other folders.
func (f *Folders) Differs(other *Folders, files []string) bool {
	return slices.ContainsFunc(files, func(file string) bool {
		own, _ := os.ReadFile(f.real(file))
		theirs, _ := os.ReadFile(other.real(file))
		return !bytes.Equal(own, theirs)
	})
}
