package tools

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// The files of Argo CD's source that say what a stock install of a release has.
const (
	toolVersionsFile = "hack/tool-versions.sh"
	settingsFile     = "manifests/base/config/argocd-cm.yaml"
)

// The key is helm3_version up to 3.4, then helm4_version, and HELM_VERSION from 3.6 on.
var shippedHelm = regexp.MustCompile(`(?mi)^helm\d*_version=["']?v?([\w.-]+)`)

// HelmOfArgoCD returns the Helm version that an Argo CD release ships.
func (c *Cache) HelmOfArgoCD(ctx context.Context, version string) (string, error) {
	if pinned, ok := Pins().ArgoCDHelm[version]; ok {
		return pinned, nil
	}
	text, err := c.argoCDFile(ctx, version, toolVersionsFile)
	if err != nil {
		return "", err
	}
	helm, err := readHelmVersion(text)
	if err != nil {
		return "", c.unavailable(ctx, trace.ArgoCD, version, err)
	}
	return helm, nil
}

// readHelmVersion takes the last, since old releases name Helm 2 before Helm 3.
func readHelmVersion(toolVersions []byte) (string, error) {
	matches := shippedHelm.FindAllSubmatch(toolVersions, -1)
	if matches == nil {
		return "", fmt.Errorf("%s names no Helm version", toolVersionsFile)
	}
	return string(matches[len(matches)-1][1]), nil
}

// SettingsOfArgoCD returns the data of the argocd-cm that a release's own manifests install.
func (c *Cache) SettingsOfArgoCD(ctx context.Context, version string) (map[string]string, error) {
	text, err := c.argoCDFile(ctx, version, settingsFile)
	if err != nil {
		return nil, err
	}
	var stock corev1.ConfigMap
	if err := yaml.Unmarshal(text, &stock); err != nil {
		return nil, fmt.Errorf("%s of Argo CD %s: %w", settingsFile, version, err)
	}
	return stock.Data, nil
}

// HasSettingsOfArgoCD reports whether SettingsOfArgoCD would find them cached.
func (c *Cache) HasSettingsOfArgoCD(version string) bool {
	return exists(filepath.Join(c.Dir, argoCDFileEntry(version, settingsFile)))
}

func argoCDFileEntry(version, file string) string { return "argocd-" + version + "-" + path.Base(file) }

// argoCDFile returns one file of a release's source.
func (c *Cache) argoCDFile(ctx context.Context, version, file string) ([]byte, error) {
	dir, err := c.get(ctx, argoCDFileEntry(version, file), func(ctx context.Context, out, scratch string) error {
		text, err := c.fetchArgoCDFile(ctx, scratch, version, file)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(out, path.Base(file)), text, 0o644)
	})
	if err != nil {
		return nil, c.unavailable(ctx, trace.ArgoCD, version, err)
	}
	return os.ReadFile(filepath.Join(dir, path.Base(file)))
}

func (c *Cache) fetchArgoCDFile(ctx context.Context, scratch, version, file string) ([]byte, error) {
	if !c.Download {
		return readFromModule(ctx, scratch, engineModule(trace.ArgoCD, version)+"@v"+version, file)
	}
	var text bytes.Buffer
	err := fetch(ctx, c.Releases.ArgoCDSource+"/v"+version+"/"+file, &text)
	return text.Bytes(), err
}
