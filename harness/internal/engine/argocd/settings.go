package argocd

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"text/template"

	"golang.org/x/crypto/bcrypt"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/hookdiff/hookdiff/fixtures"
	"github.com/hookdiff/hookdiff/harness/internal/engine"
	"github.com/hookdiff/hookdiff/harness/internal/kube"
)

// configMapData lays our own settings over those of a stock install.
func configMapData(stock map[string]string, assumeHealthy []schema.GroupKind) map[string]string {
	data := map[string]string{}
	maps.Copy(data, stock)
	// An installer that is only a namespace's admin may not list every kind.
	data["resource.respectRBAC"] = "normal"
	for _, kind := range assumeHealthy {
		data[fmt.Sprintf("resource.customizations.health.%s_%s", kind.Group, kind.Kind)] = `return {status = "Healthy"}`
	}
	return data
}

// configure applies what Argo CD needs in the cluster: its CRDs, its settings and a project.
func (e binary) configure(ctx context.Context, site engine.Site, control *rest.Config, namespace, password string) error {
	crds, crdErr := fixtures.FS.ReadFile("argocd/crds.yaml")
	settings, settingsErr := template.ParseFS(fixtures.FS, "argocd/settings.yaml.tmpl")
	hash, hashErr := bcrypt.GenerateFromPassword([]byte(password), bcrypt.MinCost)
	data, dataErr := json.Marshal(configMapData(e.stock, site.AssumeHealthy))
	if err := errors.Join(crdErr, settingsErr, hashErr, dataErr); err != nil {
		return err
	}
	text := bytes.NewBuffer(append(crds, "---\n"...))
	err := settings.Execute(text, struct {
		Namespace, SigningKey, PasswordHash, ConfigMapData string
	}{namespace, rand.Text(), string(hash), string(data)})
	if err != nil {
		return err
	}
	objects, err := kube.Decode(text)
	if err != nil {
		return err
	}
	return kube.Apply(ctx, control, namespace, objects)
}
