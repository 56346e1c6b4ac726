package argocd

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

const (
	clusterSelector = "argocd.argoproj.io/secret-type=cluster"
	// listClusters is an ApplicationSet that gives an Application for each cluster's Secret.
	listClusters = `{"metadata":{"name":"clusters"},"spec":{"goTemplate":true,` +
		`"generators":[{"clusters":{"selector":{"matchLabels":{"argocd.argoproj.io/secret-type":"cluster"}}}}],` +
		`"template":{"metadata":{"name":"{{ index .metadata.annotations \"` + markAnnotation + `\" }}"},"spec":{"project":"default","destination":{}}}}}`
	markAnnotation = "hookdiff.dev/mark"
)

// setClusters gives Argo CD a Secret for each, with no credentials. It dials none, since no Application goes there.
func (i *instance) setClusters(ctx context.Context, server *apiServer, clusters []spec.Cluster) error {
	if len(clusters) == 0 {
		return nil
	}
	secrets := kubernetes.NewForConfigOrDie(i.control).CoreV1().Secrets(i.namespace)
	if err := secrets.DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{LabelSelector: clusterSelector}); err != nil {
		return err
	}
	marks := sets.New[string]()
	for _, c := range clusters {
		mark := strings.ToLower(rand.Text())
		marks.Insert(mark)
		secret := &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Name: "cluster-" + mark, Labels: c.Labels, Annotations: map[string]string{}},
			StringData: map[string]string{"name": c.Name, "server": c.Server, "project": c.Project, "config": "{}"},
		}
		maps.Copy(secret.Annotations, c.Annotations)
		secret.Annotations[markAnnotation] = mark
		if _, err := secrets.Create(ctx, secret, metav1.CreateOptions{}); apierrors.IsInvalid(err) {
			return fault.Inputf("the labels or annotations of the cluster's Secret %s are not valid", c.Secret)
		} else if err != nil {
			return err
		}
	}
	// The generator reads a cache.
	return kubeapi.Until(ctx, "Argo CD to know the clusters", time.Minute, func() error {
		generated, err := server.generate(ctx, []byte(listClusters))
		seen := sets.New[string]()
		for _, text := range generated {
			var app manifest
			err = cmp.Or(err, json.Unmarshal(text, &app))
			seen.Insert(app.Metadata.Name)
		}
		if err != nil || seen.Len() == 0 || !marks.IsSuperset(seen) || seen.Len() < distinctNames(clusters) {
			return fmt.Errorf("it has %d of %d: %s", seen.Len(), marks.Len(), fmt.Sprint(err))
		}
		return nil
	})
}

// distinctNames is how many clusters a generator sees, which keeps one of each name.
func distinctNames(clusters []spec.Cluster) int {
	names := sets.New[string]()
	for _, c := range clusters {
		names.Insert(c.Name)
	}
	return names.Len()
}
