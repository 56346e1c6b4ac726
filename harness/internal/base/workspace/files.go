package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

func removeTree(dir string) error { return errors.Join(openUp(dir), os.RemoveAll(dir)) }

// openUp undoes what Argo CD's repo-server does to its folders: it makes them unreadable, even to their owner.
func openUp(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			err = os.Chmod(path, 0o700)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	})
}
