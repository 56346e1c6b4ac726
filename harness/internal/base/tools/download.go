package tools

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// officialSuffix keeps downloads apart from builds, so that they are used only with --download.
const officialSuffix = "-official"

// Download is an official release binary.
type Download struct {
	Program string
	// URL is the program itself, or a .tar.gz that holds it. Checksums is where its publisher gives its SHA-256.
	URL, Checksums string
}

func (c *Cache) download(downloads []Download) filler {
	return func(ctx context.Context, out, scratch string) error {
		for _, d := range downloads {
			program, archive := filepath.Join(out, d.Program), filepath.Join(scratch, "archive")
			var err error
			if !strings.HasSuffix(d.URL, ".tar.gz") {
				err = c.downloadChecked(ctx, d.URL, d.Checksums, program)
			} else if err = c.downloadChecked(ctx, d.URL, d.Checksums, archive); err == nil {
				err = extractProgram(archive, d.Program, program)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}

func (c *Cache) fetch(ctx context.Context, url string, to io.Writer) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := c.Client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", url, response.Status)
	}
	_, err = io.Copy(to, response.Body)
	return err
}

// publishedChecksum reads a list in the form of sha256sum's, or a file that holds one checksum and no name.
func publishedChecksum(checksums, name string) string {
	if fields := strings.Fields(checksums); len(fields) == 1 {
		return fields[0]
	}
	for line := range strings.Lines(checksums) {
		fields := strings.Fields(line)
		if len(fields) == 2 && path.Base(strings.TrimPrefix(fields[1], "*")) == name {
			return fields[0]
		}
	}
	return ""
}

func (c *Cache) downloadChecked(ctx context.Context, url, checksumsURL, to string) error {
	var checksums bytes.Buffer
	if err := c.fetch(ctx, checksumsURL, &checksums); err != nil {
		return err
	}
	want := publishedChecksum(checksums.String(), path.Base(url))
	if want == "" {
		return fmt.Errorf("%s lists no checksum for %s", checksumsURL, path.Base(url))
	}
	file, err := os.OpenFile(to, os.O_CREATE|os.O_WRONLY, 0o755)
	if err != nil {
		return err
	}
	hash := sha256.New()
	if err := errors.Join(c.fetch(ctx, url, io.MultiWriter(file, hash)), file.Close()); err != nil {
		return err
	}
	if got := hex.EncodeToString(hash.Sum(nil)); !strings.EqualFold(got, want) {
		return fmt.Errorf("%s has the checksum %s, but %s is published", url, got, want)
	}
	return nil
}

func extractProgram(archive, name, to string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	for entries := tar.NewReader(unzipped); ; {
		header, err := entries.Next()
		if err != nil {
			return fmt.Errorf("looking for %s in the archive: %w", name, err)
		}
		if header.Typeflag != tar.TypeReg || path.Base(header.Name) != name {
			continue
		}
		program, err := os.OpenFile(to, os.O_CREATE|os.O_WRONLY, 0o755)
		if err != nil {
			return err
		}
		_, err = io.Copy(program, entries)
		return errors.Join(err, program.Close())
	}
}
