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
	"runtime"
	"strings"
)

// officialSuffix keeps downloads apart from builds, so that they are used only with --download.
const officialSuffix = "-official"

// ReleaseSites are the base URLs of the projects' own releases.
type ReleaseSites struct{ Helm, ArgoCD, ArgoCDSource, Kubernetes, Etcd string }

var officialSites = ReleaseSites{
	Helm:         "https://get.helm.sh",
	ArgoCD:       "https://github.com/argoproj/argo-cd/releases/download",
	ArgoCDSource: "https://raw.githubusercontent.com/argoproj/argo-cd",
	Kubernetes:   "https://dl.k8s.io/release",
	Etcd:         "https://github.com/etcd-io/etcd/releases/download",
}

func (c *Cache) downloadHelm(version string) filler {
	return func(ctx context.Context, out, scratch string) error {
		url := fmt.Sprintf("%s/helm-v%s-%s-%s.tar.gz", c.Releases.Helm, version, runtime.GOOS, runtime.GOARCH)
		archive := filepath.Join(scratch, "helm.tar.gz")
		if err := downloadChecked(ctx, url, url+".sha256sum", archive); err != nil {
			return err
		}
		return extractProgram(archive, "helm", filepath.Join(out, "helm"))
	}
}

func (c *Cache) downloadArgoCD(version string) filler {
	return func(ctx context.Context, out, _ string) error {
		base := c.Releases.ArgoCD + "/v" + version
		url := fmt.Sprintf("%s/argocd-%s-%s", base, runtime.GOOS, runtime.GOARCH)
		return downloadChecked(ctx, url, base+"/cli_checksums.txt", filepath.Join(out, "argocd"))
	}
}

func (c *Cache) downloadKubernetes(version string, programs []string) filler {
	return func(ctx context.Context, out, _ string) error {
		for _, program := range programs {
			url := fmt.Sprintf("%s/v%s/bin/%s/%s/%s", c.Releases.Kubernetes, version, runtime.GOOS, runtime.GOARCH, program)
			if err := downloadChecked(ctx, url, url+".sha256", filepath.Join(out, program)); err != nil {
				return err
			}
		}
		return nil
	}
}

func (c *Cache) downloadEtcd(version string) filler {
	return func(ctx context.Context, out, scratch string) error {
		base := c.Releases.Etcd + "/v" + version
		url := fmt.Sprintf("%s/etcd-v%s-%s-%s.tar.gz", base, version, runtime.GOOS, runtime.GOARCH)
		archive := filepath.Join(scratch, "etcd.tar.gz")
		if err := downloadChecked(ctx, url, base+"/SHA256SUMS", archive); err != nil {
			return err
		}
		return extractProgram(archive, "etcd", filepath.Join(out, "etcd"))
	}
}

func fetch(ctx context.Context, url string, to io.Writer) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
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

func downloadChecked(ctx context.Context, url, checksumsURL, to string) error {
	var checksums bytes.Buffer
	if err := fetch(ctx, checksumsURL, &checksums); err != nil {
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
	if err := errors.Join(fetch(ctx, url, io.MultiWriter(file, hash)), file.Close()); err != nil {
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
