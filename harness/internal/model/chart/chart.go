// Package chart holds a chart's bytes, which reach the engines unchanged, its values, and the objects that it renders.
package chart

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	helmchart "helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
)

// The limits on input.
const (
	MaxArchiveBytes  = 20 << 20
	MaxUnpackedBytes = 100 << 20
	MaxFiles         = 20000
	MaxObjects       = 5000
	MaxRenderedBytes = 64 << 20
)

// File is one file of a chart. Name is relative to the chart's folder, with forward slashes.
type File struct {
	Name string
	Data []byte
	// Added is true for a file of a dependency that was fetched, which the user's own copy of the chart lacks.
	Added bool
	// StandsFor is set for a template that was made of a built object. Its file is relative to the chart's folder.
	StandsFor struct {
		File string
		Line int
	}
}

// Chart is a chart in memory.
type Chart struct {
	// Origin names the chart in messages.
	Origin string
	Files  []File

	size int
}

// SameFiles reports whether the two charts are the same, byte for byte.
func (c *Chart) SameFiles(other *Chart) bool {
	return slices.EqualFunc(c.Files, other.Files, func(a, b File) bool { return a.Name == b.Name && bytes.Equal(a.Data, b.Data) })
}

// Add checks the limits before it reads.
func (c *Chart) Add(name string, size int64, read func() ([]byte, error)) error {
	if int64(c.size)+size > MaxUnpackedBytes {
		return fmt.Errorf("with %s the chart is over the limit of %d MiB unpacked", name, MaxUnpackedBytes>>20)
	}
	if len(c.Files) >= MaxFiles {
		return fmt.Errorf("the chart is over the limit of %d files", MaxFiles)
	}
	if size > loader.MaxDecompressedFileSize {
		return fmt.Errorf("%s is over Helm's limit of %d MiB for one file", name, loader.MaxDecompressedFileSize>>20)
	}
	data, err := read()
	if err != nil {
		return err
	}
	c.size, c.Files = c.size+len(data), append(c.Files, File{Name: name, Data: data})
	if path.Base(path.Dir(name)) == "charts" && path.Ext(name) == ".tgz" {
		// A subchart counts at its unpacked size. One that is no archive is left to Helm to refuse.
		if unzipped, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
			unpacked, _ := io.Copy(io.Discard, io.LimitReader(unzipped, MaxUnpackedBytes+1))
			c.size += int(unpacked)
		}
	}
	if c.size > MaxUnpackedBytes {
		return fmt.Errorf("with %s the chart is over the limit of %d MiB unpacked", name, MaxUnpackedBytes>>20)
	}
	return nil
}

// File returns the named file's bytes, or nil.
func (c *Chart) File(name string) []byte {
	if i := slices.IndexFunc(c.Files, func(f File) bool { return f.Name == name }); i >= 0 {
		return c.Files[i].Data
	}
	return nil
}

// With returns a copy in which the named file, which must exist, has other bytes.
func (c *Chart) With(name string, data []byte) *Chart {
	changed := *c
	changed.Files = slices.Clone(c.Files)
	changed.Files[slices.IndexFunc(c.Files, func(f File) bool { return f.Name == name })].Data = data
	return &changed
}

// WriteTo writes the files below dir.
func (c *Chart) WriteTo(dir string) error {
	for _, file := range c.Files {
		target := filepath.Join(dir, filepath.FromSlash(file.Name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, file.Data, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// Parse gives a fresh Helm chart each time, since rendering changes it.
func (c *Chart) Parse() (*helmchart.Chart, error) {
	files := make([]*loader.BufferedFile, len(c.Files))
	for i, file := range c.Files {
		// Helm's own readers of folders and archives drop the mark before they get here.
		files[i] = &loader.BufferedFile{Name: file.Name, Data: textfile.WithoutBOM(file.Data)}
	}
	return loader.LoadFiles(files)
}

// Head is what we read of a Chart.yaml.
type Head struct{ APIVersion, Name, Version, AppVersion string }

// ReadHead is empty for a text that does not parse.
func ReadHead(chartYAML []byte) Head {
	var h Head
	// Rendering reports a Chart.yaml that does not parse.
	_ = yaml.Unmarshal(textfile.WithoutBOM(chartYAML), &h)
	return h
}

// Head is that of the chart's own Chart.yaml.
func (c *Chart) Head() Head { return ReadHead(c.File("Chart.yaml")) }

// Name is the name in Chart.yaml.
func (c *Chart) Name() string { return cmp.Or(c.Head().Name, path.Base(c.Origin)) }

// Versions are the version and the appVersion in Chart.yaml.
func (c *Chart) Versions() (version, appVersion string) { return c.Head().Version, c.Head().AppVersion }

// APIVersion is the apiVersion in Chart.yaml.
func (c *Chart) APIVersion() string { return c.Head().APIVersion }
