package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func (c *cellRun) prepare(ctx context.Context, namespaces []string) (err error) {
	for _, namespace := range namespaces {
		if err := c.makeNamespace(ctx, namespace); err != nil {
			return err
		}
	}
	if len(c.scenario.Setup) > 0 {
		err := kubeapi.Apply(ctx, c.site.identities[trace.ActorUser], c.namespace, c.scenario.Setup)
		if isRefusal(err) {
			return fault.Inputf("%s: the setup was refused: %w", c.scenario.Name, err)
		} else if err != nil {
			return err
		}
		if err := c.awaitPolicies(ctx); err != nil {
			return err
		}
	}
	if err := cmp.Or(c.defineKinds(ctx), c.putBeside(ctx, 0)); err != nil {
		return err
	}
	if _, err := c.releaseAt(ctx, 0); err != nil {
		return err
	}
	if err := c.runCompanions(ctx, 0, true); err != nil {
		return err
	}
	_, end, err := c.settle(ctx, true)
	if err == nil {
		c.endStep(end)
	}
	return err
}

// isRefusal tells an answer about the object from one about the server's own state.
func isRefusal(err error) bool {
	if status := new(apierrors.StatusError); !errors.As(err, &status) {
		return meta.IsNoMatchError(err)
	}
	// The code alone does not tell: server-side apply answers an unknown field with a 500.
	return !engine.IsTrouble(err.Error()) && !apierrors.IsTimeout(err) && !apierrors.IsServerTimeout(err) &&
		!apierrors.IsTooManyRequests(err) && !apierrors.IsServiceUnavailable(err) && !apierrors.IsUnauthorized(err)
}

// awaitPolicies lets the API server load the setup's admission policies, which it looks for once a second and reports nowhere.
func (c *cellRun) awaitPolicies(ctx context.Context) error {
	for _, object := range c.scenario.Setup {
		if strings.HasSuffix(object.GetKind(), "AdmissionPolicyBinding") {
			return kubeapi.Sleep(ctx, 2500*time.Millisecond)
		}
	}
	return nil
}

func (c *cellRun) makeNamespace(ctx context.Context, name string) error {
	core := c.site.client.CoreV1()
	_, err := core.Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
	if err != nil && !apierrors.IsAlreadyExists(err) {
		return err
	}
	return kubeapi.Until(ctx, "the namespace "+name, c.Timeout+time.Minute, func() error {
		for _, ref := range []trace.Ref{{Kind: "ServiceAccount", Namespace: name, Name: "default"}, {Kind: "ConfigMap", Namespace: name, Name: kube.RootCA}} {
			if !c.scope.Exists(ref) {
				return fmt.Errorf("the controllers have not made its %s", ref)
			}
		}
		return nil
	})
}
