package gitops

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
)

// Folders is where the input's repositories are on this machine.
type Folders struct {
	// Checkout is the top of the git checkout that holds the input, or "".
	Checkout string
	// byURL maps a repository's URL, as sameRepository writes it, to its folder.
	byURL map[string]string
	// earlier, if set, holds the checkout's files at another revision, and is read in its place.
	earlier string
	roots   map[string]*os.Root
}

// OpenFolders maps the remotes of the checkout that holds the path to its working tree, and then the user's own URLs to their folders.
func OpenFolders(ctx context.Context, path string, sources map[string]string) (*Folders, error) {
	f := &Folders{Checkout: CheckoutOf(path), byURL: map[string]string{}, roots: map[string]*os.Root{}}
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
	// shown is its path as the user knows it.
	shown string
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
	if f.roots[dir] == nil {
		root, err := os.OpenRoot(f.real(dir))
		if err != nil {
			return folder{}, err
		}
		f.roots[dir] = root
	}
	shown := dir
	if relative, err := filepath.Rel(absolute("."), dir); err == nil && len(relative) < len(dir) {
		shown = relative
	}
	return folder{FS: f.roots[dir].FS(), shown: shown}, nil
}

func (f *Folders) isMapped(url string) bool { return f.byURL[sameRepository(url)] != "" }

// repository opens the folder that stands for a git repository.
func (f *Folders) repository(url string) (folder, error) {
	if !f.isMapped(url) {
		url = redact.URL(url)
		return folder{}, notChecked("its repository %s is no remote of this checkout; name a copy of it with --source %[1]s=DIR", url)
	}
	return f.open(f.byURL[sameRepository(url)])
}

// Close lets go of the folders, and removes the files of an earlier revision.
func (f *Folders) Close() error {
	var problems []error
	for _, root := range f.roots {
		problems = append(problems, root.Close())
	}
	if f.earlier != "" {
		problems = append(problems, os.RemoveAll(filepath.Dir(f.earlier)))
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

func (f folder) show(name string) string { return filepath.Join(f.shown, name) }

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
