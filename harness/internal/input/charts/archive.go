package charts

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

func fromArchiveFile(file, origin string) (*chart.Chart, error) {
	return fromArchiveIn(os.DirFS(filepath.Dir(file)), filepath.Base(file), origin)
}

func fromArchiveIn(fsys fs.FS, name, origin string) (*chart.Chart, error) {
	archive, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	if info, err := archive.Stat(); err == nil && info.Size() > chart.MaxArchiveBytes {
		return nil, fmt.Errorf("%s: %w", origin, errArchiveTooLarge)
	}
	c, err := fromArchive(archive, origin)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", origin, err)
	}
	return c, nil
}

// fromArchive is not Helm's reader, because that one drops byte order marks and the engines must get them.
func fromArchive(archive io.Reader, origin string) (*chart.Chart, error) {
	unzipped, err := gzip.NewReader(archive)
	if err != nil {
		return nil, fmt.Errorf("not a chart folder or a .tgz archive: %w", err)
	}
	c := &chart.Chart{Origin: origin}
	// The limit also covers headers and entries that are skipped.
	limited := &io.LimitedReader{R: unzipped, N: 2 * chart.MaxUnpackedBytes}
	for entries := tar.NewReader(limited); ; {
		header, err := entries.Next()
		switch {
		case limited.N <= 0:
			return nil, fmt.Errorf("the chart is over the limit of %d MiB unpacked", chart.MaxUnpackedBytes>>20)
		case errors.Is(err, io.EOF) && c.File("Chart.yaml") == nil:
			return nil, errors.New("the archive has no Chart.yaml in its top folder")
		case errors.Is(err, io.EOF):
			return c, nil
		case err != nil:
			return nil, fmt.Errorf("the archive is damaged: %w", err)
		case header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader:
			continue
		case header.Typeflag != tar.TypeReg:
			return nil, fmt.Errorf("%q is a link or a device, which no chart archive needs", header.Name)
		}
		full := strings.TrimPrefix(strings.ReplaceAll(header.Name, `\`, "/"), "./")
		parts := strings.Split(full, "/")
		if !fs.ValidPath(path.Clean(full)) || slices.Contains(parts, "..") {
			return nil, fmt.Errorf("%q points outside the chart's folder", header.Name)
		}
		if parts = strings.Split(path.Clean(full), "/"); len(parts) < 2 || slices.Contains(parts, ".git") {
			continue
		}
		if err := c.Add(path.Join(parts[1:]...), header.Size, func() ([]byte, error) { return io.ReadAll(entries) }); err != nil {
			return nil, err
		}
	}
}
