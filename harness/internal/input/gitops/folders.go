package gitops

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/input/kustomize"
)

// Folders is where the input's repositories are on this machine.
type Folders struct {
	// Checkout is the top of the git checkout that holds the input, or "".
	Checkout string
	// byURL maps a repository's URL, as sameRepository writes it, to its folder.
	byURL map[string]string
	// earlier, if set, holds the checkout's files at another revision, and is read in its place. base is that commit.
	earlier, base string
	*store
}

// store is what the folders of all revisions share.
type store struct {
	// named holds the folders that the user gave for a URL.
	named   sets.Set[string]
	opened  map[string]*os.Root
	builder kustomize.Builder
	// copies has the folders that were made below scratch, by what they are a copy of.
	copies  map[string]folder
	scratch string
	// pinned remembers the commit that a revision of a checkout pins, which is "" for a branch.
	pinned map[[2]string]string
}

// OpenFolders maps the remotes of the checkout that holds the path to its working tree, and then the user's own URLs to their folders.
func OpenFolders(ctx context.Context, path string, sources map[string]string) (*Folders, error) {
	f := &Folders{Checkout: CheckoutOf(path), byURL: map[string]string{}}
	f.store = &store{
		named:   sets.New[string](),
		opened:  map[string]*os.Root{},
		builder: kustomize.NewBuilder(),
		copies:  map[string]folder{},
		pinned:  map[[2]string]string{},
	}
	if f.Checkout != "" {
		// git also fails where there is no remote.
		remotes, _ := git(ctx, f.Checkout, nil, "config", "--local", "--get-regexp", `^remote\..*\.(push)?url$`)
		for line := range strings.Lines(remotes) {
			_, url, _ := strings.Cut(strings.TrimSpace(line), " ")
			f.byURL[sameRepository(url)] = f.Checkout
		}
	}
	for url, dir := range sources {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return nil, fault.Inputf("the source of %s, %s, is no folder", redact.URL(url), dir)
		}
		f.byURL[sameRepository(url)] = absolute(dir)
		f.named.Insert(sameRepository(url))
	}
	return f, nil
}

// absolute resolves links too, so that two ways to one folder give one path.
func absolute(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// Contains reports whether the path is inside the folder, once links are followed.
func Contains(dir, path string) bool {
	relative, err := filepath.Rel(absolute(dir), absolute(path))
	return err == nil && filepath.IsLocal(relative)
}

// CheckoutOf returns the top of the git checkout that holds the path, or "".
func CheckoutOf(path string) string {
	for dir := absolute(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return ""
}

var repositoryURL = regexp.MustCompile(`^(?:[a-z+]+://)?(?:[^@/]*@)?([^:/]*)(?::22/|:443/|[:/]|$)(.*?)(?:\.git)?/*$`)

// sameRepository is equal for the HTTPS and the SSH address of one repository.
func sameRepository(url string) string {
	return repositoryURL.ReplaceAllString(strings.ToLower(strings.TrimSpace(url)), "$1/$2")
}

// folder is one that the input may read, and nothing outside it, whatever a path or a link says.
type folder struct {
	fs.FS
	// dir is its path on this machine, and shown the one that the user knows.
	dir, shown string
	// origins, if set, has the path that the user knows for each of its files.
	origins map[string]string
}

// real is where a path's file is read from.
func (f *Folders) real(path string) string {
	inside, err := filepath.Rel(f.Checkout, absolute(path))
	if f.earlier == "" || err != nil || !filepath.IsLocal(inside) {
		return path
	}
	return filepath.Join(f.earlier, inside)
}

func (f *Folders) open(dir string) (folder, error) {
	shown := dir
	if relative, err := filepath.Rel(absolute("."), dir); err == nil && len(relative) < len(dir) {
		shown = relative
	}
	return f.openAs(f.real(dir), shown)
}

func (s *store) openAs(dir, shown string) (folder, error) {
	if s.opened[dir] == nil {
		root, err := os.OpenRoot(dir)
		if err != nil {
			return folder{}, err
		}
		s.opened[dir] = root
	}
	return folder{FS: s.opened[dir].FS(), dir: dir, shown: shown}, nil
}

// copyOnce has fill write a new folder, unless it has one under that key.
func (s *store) copyOnce(key string, fill func(*folder) error) (copied folder, err error) {
	if known, isKnown := s.copies[key]; isKnown {
		return known, nil
	}
	if s.scratch == "" {
		if s.scratch, err = os.MkdirTemp("", "hookdiff-input-"); err != nil {
			return copied, err
		}
	}
	dir, err := os.MkdirTemp(s.scratch, "")
	if err != nil {
		return copied, err
	}
	if copied, err = s.openAs(absolute(dir), ""); err == nil {
		err = fill(&copied)
	}
	if err == nil {
		s.copies[key] = copied
	}
	return copied, err
}

func (f *Folders) isMapped(url string) bool { return f.byURL[sameRepository(url)] != "" }

// repository opens the folder that stands for a git repository. A tag or a commit is read from git, and a branch from the files as they are.
func (f *Folders) repository(ctx context.Context, url, revision string) (folder, error) {
	if !f.isMapped(url) {
		url = redact.URL(url)
		return folder{}, notChecked("its repository %s is no remote of this checkout; name a copy of it with --source %[1]s=DIR", url)
	}
	dir := f.byURL[sameRepository(url)]
	root, err := f.open(dir)
	if err != nil || revision == "" || revision == "HEAD" {
		return root, err
	}
	commit, err := f.pinnedCommit(ctx, dir, revision)
	switch {
	case commit != "":
		return f.treeAt(ctx, dir, commit, root.shown)
	case f.named.Has(sameRepository(url)):
		// The user has said what stands for it.
		return root, nil
	default:
		return root, err
	}
}

// Close lets go of the folders of all revisions, and removes the copies.
func (f *Folders) Close() error {
	f.builder.Close()
	var problems []error
	for _, root := range f.opened {
		problems = append(problems, root.Close())
	}
	if f.scratch != "" {
		problems = append(problems, os.RemoveAll(f.scratch))
	}
	return errors.Join(problems...)
}

// inside is a path from the top of a folder, or an error if it leads out of it.
func inside(dir, name string) (string, error) {
	joined := path.Join(dir, name)
	if path.IsAbs(name) {
		joined = path.Join(".", name)
	}
	if !fs.ValidPath(joined) {
		return "", fmt.Errorf("%s is outside the repository", name)
	}
	return joined, nil
}

// maxFileBytes limits a manifest or a values file.
const maxFileBytes = 8 << 20

func (f folder) show(name string) string {
	return cmp.Or(f.origins[name], filepath.Join(f.shown, name))
}

// walk visits all below dir that is no folder, but for git's files and our own reports.
func (f folder) walk(dir string, visit func(name string, entry fs.DirEntry) error) error {
	return fs.WalkDir(f, dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "hookdiff-out", "node_modules"}, entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || entry.Name() == ".git":
			return nil
		default:
			return visit(name, entry)
		}
	})
}

func (f folder) read(name string) ([]byte, error) {
	info, err := fs.Stat(f, name)
	if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
		return nil, fmt.Errorf("%s: %w", f.show(name), pathErr.Err)
	} else if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileBytes {
		return nil, fmt.Errorf("%s is no regular file of at most %d MiB", f.show(name), maxFileBytes>>20)
	}
	return fs.ReadFile(f, name)
}

func (f folder) has(name string) bool {
	_, err := fs.Stat(f, name)
	return err == nil
}

// linked is the file that a link leads to, as the user knows it.
func (f folder) linked(name string) string {
	if target, err := filepath.Rel(f.dir, absolute(filepath.Join(f.dir, name))); err == nil && filepath.IsLocal(target) {
		name = target
	}
	return f.show(name)
}
