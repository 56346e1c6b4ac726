package tools

import (
	"bytes"
	"context"
	"os"
	"path"
	"path/filepath"
)

// Recipe is every way to get one version of some programs.
type Recipe struct {
	Name  string
	Build Build
	// Conda names the packages of conda-forge that hold the same programs. There may be none.
	Conda []string
	// Official is what --download takes. Without any it builds.
	Official []Download
}

// Entry is the programs' folder in the cache, unless they are downloaded.
func (r Recipe) Entry() string { return r.Name + "-" + r.Build.Version }

// Get returns the folder of the programs.
func (c *Cache) Get(ctx context.Context, r Recipe) (string, error) {
	switch {
	case c.Download && len(r.Official) > 0:
		return c.get(ctx, r.Entry()+officialSuffix, c.download(r.Official))
	case len(r.Conda) > 0:
		return c.get(ctx, r.Entry(), c.condaFirst(r.Build, r.Conda...))
	default:
		return c.get(ctx, r.Entry(), c.fromSource(r.Build))
	}
}

// SourceFile is one file of the source that a Recipe builds.
type SourceFile struct {
	Of   Recipe
	Path string
	// URL is where --download takes it from.
	URL string
}

// Entry is the file's folder in the cache.
func (f SourceFile) Entry() string { return f.Of.Entry() + "-" + path.Base(f.Path) }

// Read returns the file.
func (c *Cache) Read(ctx context.Context, f SourceFile) ([]byte, error) {
	dir, err := c.get(ctx, f.Entry(), func(ctx context.Context, out, scratch string) error {
		text, err := c.fetchSource(ctx, scratch, f)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(out, path.Base(f.Path)), text, 0o644)
	})
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, path.Base(f.Path)))
}

func (c *Cache) fetchSource(ctx context.Context, scratch string, f SourceFile) ([]byte, error) {
	if !c.Download {
		return readFromModule(ctx, scratch, f.Of.Build.Module+"@v"+f.Of.Build.Version, f.Path)
	}
	var text bytes.Buffer
	err := c.fetch(ctx, f.URL, &text)
	return text.Bytes(), err
}
