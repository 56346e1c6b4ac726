package kustomize

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// top is where the repository is. Each remote base is beside it.
const top = "/repository"

const maxFileBytes = 16 << 20

// fileSystem is all that Kustomize can see. What it writes stays in memory.
type fileSystem struct {
	filesys.FileSystem
	job    Job
	result Result
	// mounts maps the first part of a path to a folder of this machine, out of which no link leads.
	mounts map[string]*os.Root
	added  map[string][]byte
	// hasOwnSchema is true if a kustomization has replaced the schema, which is global.
	hasOwnSchema bool
}

func newFileSystem(job Job) *fileSystem {
	f := &fileSystem{FileSystem: filesys.MakeFsInMemory(), job: job, mounts: map[string]*os.Root{}, added: map[string][]byte{}}
	f.mount(top, job.Root)
	return f
}

// mount leaves out a folder that cannot be opened, whose files are then not found.
func (f *fileSystem) mount(at, dir string) {
	if root, err := os.OpenRoot(dir); err == nil {
		f.mounts[at] = root
	}
}

func (f *fileSystem) close() {
	for _, root := range f.mounts {
		_ = root.Close()
	}
}

func (f *fileSystem) split(name string) (*os.Root, string) {
	first, rest, _ := strings.Cut(strings.TrimPrefix(path.Clean(name), "/"), "/")
	return f.mounts["/"+first], cmp.Or(rest, ".")
}

func (f *fileSystem) stat(name string) (fs.FileInfo, error) {
	root, inside := f.split(name)
	if root == nil {
		return nil, fmt.Errorf("%s is outside the repository", path.Base(name))
	}
	return root.Stat(inside)
}

func (f *fileSystem) IsDir(name string) bool {
	info, err := f.stat(name)
	return err == nil && info.IsDir()
}

func (f *fileSystem) Exists(name string) bool {
	_, err := f.stat(name)
	return err == nil || f.added[name] != nil
}

func (f *fileSystem) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	name = path.Clean(name)
	info, err := f.stat(name)
	if err == nil && info.IsDir() {
		return filesys.ConfirmedDir(name), "", nil
	}
	return filesys.ConfirmedDir(path.Dir(name)), path.Base(name), err
}

func (f *fileSystem) ReadFile(name string) ([]byte, error) {
	name = path.Clean(name)
	text, err := f.readStored(name)
	if added, isAdded := f.added[name]; isAdded {
		text, err = added, nil
	}
	if err != nil || !IsFile(name) {
		return text, err
	}
	return f.confine(path.Dir(name), text)
}

func (f *fileSystem) readStored(name string) ([]byte, error) {
	info, err := f.stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileBytes {
		return nil, fmt.Errorf("%s is no regular file of at most %d MiB", name, maxFileBytes>>20)
	}
	root, inside := f.split(name)
	if root == f.mounts[top] {
		f.result.Read = append(f.result.Read, inside)
	}
	return root.ReadFile(inside)
}
