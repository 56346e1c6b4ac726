package charts

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"helm.sh/helm/v3/pkg/registry"
	"helm.sh/helm/v3/pkg/repo"

	"github.com/hookdiff/hookdiff/harness/internal/base/safefile"
)

// cached is an archive's place in the cache. The zero value is that of one whose digest is not known beforehand.
// The repository is asked for the digest each time, so a version that is pushed anew, or withdrawn, is never taken from here.
type cached struct {
	file string
	// sum is the SHA-256 that the archive must have. It is "" where the registry's client has checked that.
	sum string
}

var sha256Digest = regexp.MustCompile(`^(?:sha256:)?([0-9a-f]{64})$`)

func (s Source) place(prefix, digest string) (file, sum string) {
	match := sha256Digest.FindStringSubmatch(digest)
	if match == nil || s.Cache == "" {
		return "", ""
	}
	return filepath.Join(s.Cache, prefix+match[1]+".tgz"), match[1]
}

// inIndex leaves it to the download to report a chart that the index lacks.
func (s Source) inIndex(indexFile, name string) (c cached) {
	index, err := repo.LoadIndexFile(indexFile)
	if err != nil {
		return c
	}
	if entry, err := index.Get(name, s.Version); err == nil {
		c.file, c.sum = s.place("archive-", entry.Digest)
	}
	return c
}

// inRegistry knows the digest of a tag, and not of a range of versions.
func (s Source) inRegistry(client *registry.Client, reference string) (c cached) {
	tagged := strings.TrimPrefix(reference, registry.OCIScheme+"://")
	if s.Version != "" {
		tagged += ":" + s.Version
	}
	if s.Cache == "" {
		return c
	}
	if manifest, err := client.Resolve(tagged); err == nil {
		c.file, _ = s.place("manifest-", manifest.Digest.String())
	}
	return c
}

func (c cached) exists() bool {
	_, err := os.Stat(c.file)
	return err == nil
}

// store does its best: a cache that cannot be written costs only time.
func (c cached) store(archive string) {
	data, err := os.ReadFile(archive)
	if err != nil || c.file == "" || (c.sum != "" && c.sum != fmt.Sprintf("%x", sha256.Sum256(data))) {
		return
	}
	if os.MkdirAll(filepath.Dir(c.file), 0o700) == nil {
		_ = safefile.Write(c.file, data)
	}
}
