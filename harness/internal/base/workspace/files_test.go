package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestUnreadableFoldersAreOpenedUpButNoLinkIsFollowed(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	inner := filepath.Join(dir, "repos", "one")
	err := errors.Join(os.MkdirAll(inner, 0o700), os.Chmod(inner, 0), os.Chmod(filepath.Dir(inner), 0o300),
		os.Chmod(outside, 0o750), os.Symlink(outside, filepath.Join(dir, "link")), openUp(dir))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]os.FileMode{inner: 0o700, outside: 0o750} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: got %v, %v", path, info, err)
		}
	}
}
