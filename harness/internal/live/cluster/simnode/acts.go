package simnode

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	certutil "k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/retry"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// act does what a Job is assumed to do to other objects. Like a careful script, it passes over one that is not there.
func (n *Node) act(ctx context.Context, cell *Cell, job trace.Ref, behaviour trace.Behaviour) error {
	if len(behaviour.Deletes) == 0 && len(behaviour.Writes) == 0 {
		return nil
	}
	var problems []error
	for _, live := range cell.Live() {
		client := dynamic.NewForConfigOrDie(n.config).Resource(live.Resource).Namespace(live.Namespace)
		for _, write := range behaviour.Writes {
			if write.Ref == live.Ref {
				problems = append(problems, writeField(ctx, client, write, job.Name))
			}
		}
		if slices.Contains(behaviour.Deletes, live.Ref) {
			background := metav1.DeletePropagationBackground
			problems = append(problems, kubeapi.IgnoreNotFound(client.Delete(ctx, live.Name, metav1.DeleteOptions{PropagationPolicy: &background})))
		}
	}
	return errors.Join(problems...)
}

func writeField(ctx context.Context, client dynamic.ResourceInterface, write trace.Write, manager string) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		object, err := client.Get(ctx, write.Name, metav1.GetOptions{})
		if err != nil {
			return kubeapi.IgnoreNotFound(err)
		}
		for _, place := range kube.MakePlaces(object.Object, write.Field) {
			if place.Parent[place.Key], err = otherValue(place); err != nil {
				return err
			}
		}
		_, err = client.Update(ctx, object, metav1.UpdateOptions{FieldManager: manager})
		return err
	})
}

// standInText is base64 with no padding, so that it fits bytes, text and a label alike.
const standInText = "aG9va2RpZmYh"

// otherValue is one of the field's type that the chart is unlikely to render.
func otherValue(place kube.Place) (any, error) {
	switch now := place.Value().(type) {
	case int64:
		return now + 1, nil
	case bool:
		return !now, nil
	case map[string]any, []any:
		return nil, fmt.Errorf("%s holds no single value", place.Key)
	}
	if place.Key != "caBundle" {
		return standInText, nil
	}
	// The API server parses the bundle of a CRD.
	certificate, _, err := certutil.GenerateSelfSignedCertKey("hookdiff.invalid", nil, nil)
	return base64.StdEncoding.EncodeToString(certificate), err
}
