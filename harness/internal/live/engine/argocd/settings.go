package argocd

import (
	"bytes"
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"text/template"

	"golang.org/x/crypto/bcrypt"

	"github.com/hookdiff/hookdiff/fixtures"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
)

//go:embed crds.yaml
var crds []byte

// configMapData lays our own settings over those of a stock install.
func configMapData(stock map[string]string, site engine.Site) map[string]string {
	data := map[string]string{}
	maps.Copy(data, stock)
	maps.Copy(data, site.Settings)
	// An installer that is only a namespace's admin may not list every kind.
	data["resource.respectRBAC"] = "normal"
	for _, kind := range site.AssumeHealthy {
		data[fmt.Sprintf("resource.customizations.health.%s_%s", kind.Group, kind.Kind)] = `return {status = "Healthy"}`
	}
	if site.NoConversion {
		data["resource.customizations.ignoreDifferences.apiextensions.k8s.io_CustomResourceDefinition"] = "jsonPointers: [/spec/conversion]"
	}
	return data
}

// configure applies what Argo CD needs in the cluster: its CRDs, its settings and a project.
func (i *instance) configure(ctx context.Context, e binary) error {
	if i.configured == e.stockRelease {
		return nil
	}
	i.configured = e.stockRelease
	settings, settingsErr := template.ParseFS(fixtures.FS, "argocd/settings.yaml.tmpl")
	hash, hashErr := bcrypt.GenerateFromPassword([]byte(i.password), bcrypt.MinCost)
	data, dataErr := json.Marshal(configMapData(e.stock, i.site))
	if err := errors.Join(settingsErr, hashErr, dataErr); err != nil {
		return err
	}
	text := bytes.NewBuffer(slices.Concat(crds, []byte("---\n")))
	err := settings.Execute(text, struct {
		Namespace, SigningKey, PasswordHash, ConfigMapData string
	}{i.namespace, rand.Text(), string(hash), string(data)})
	if err != nil {
		return err
	}
	objects, err := kube.Decode(text)
	if err != nil {
		return err
	}
	if err := kubeapi.Apply(ctx, i.control, i.namespace, objects); err != nil {
		return fmt.Errorf("configuring Argo CD: %w", err)
	}
	return kubeapi.Backdate(ctx, i.control, "applications.argoproj.io")
}
