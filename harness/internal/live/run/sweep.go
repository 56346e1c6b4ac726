package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// sweep removes what another cell could meet: everything outside the cell's own namespace, whatever its
// finalizers. With workloads it also stops the Pods at home. The rest stays, since deleting a namespace costs
// more than most cells do.
func (c *cellRun) sweep(ctx context.Context, workloads bool) error {
	client := dynamic.NewForConfigOrDie(c.site.Admin)
	isShared := func(live record.Live) bool { return live.Namespace != c.namespace || live.Custom }
	var problems []error
	for _, live := range c.scope.Live() {
		if isShared(live) {
			problems = append(problems, remove(ctx, client, live))
		} else if workloads && trace.RunsPods(live.Kind) {
			// Pods that run on cost time, and change no result.
			_ = remove(ctx, client, live)
		}
	}
	if err := errors.Join(problems...); err != nil {
		return err
	}
	wake := newWaker(client)
	return kubeapi.Until(ctx, "the cell's cluster-scoped objects to go", 2*time.Minute, func() error {
		left := c.scope.Live()
		if i := slices.IndexFunc(left, isShared); i >= 0 {
			return errors.Join(fmt.Errorf("%s is still there", left[i].Ref), wake(ctx, left[i]))
		}
		return nil
	})
}

// crdFinalizer is what removes a CRD's objects, so it is the one that stays.
const crdFinalizer = "customresourcecleanup.apiextensions.k8s.io"

func remove(ctx context.Context, client dynamic.Interface, live record.Live) error {
	resource := client.Resource(live.Resource).Namespace(live.Namespace)
	var err error
	if len(live.Finalizers) > 0 {
		kept := "null"
		if slices.Contains(live.Finalizers, crdFinalizer) {
			kept = `["` + crdFinalizer + `"]`
		}
		_, err = resource.Patch(ctx, live.Name, types.MergePatchType, []byte(`{"metadata":{"finalizers":`+kept+`}}`), metav1.PatchOptions{})
	}
	if err == nil || apierrors.IsInvalid(err) {
		background := metav1.DeletePropagationBackground
		err = resource.Delete(ctx, live.Name, metav1.DeleteOptions{PropagationPolicy: &background, GracePeriodSeconds: new(int64(0))})
	}
	return kubeapi.IgnoreNotFound(err)
}

// newWaker returns a function that changes a CRD whose deletion has lasted for two more seconds. After one failure and
// a conflict, the API server's finalizer looks at a CRD again only when more than its own condition has changed.
func newWaker(client dynamic.Interface) func(context.Context, record.Live) error {
	last := time.Now()
	return func(ctx context.Context, live record.Live) error {
		if live.Resource != kubeapi.CRDs || time.Since(last) < 2*time.Second {
			return nil
		}
		last = time.Now()
		patch := fmt.Appendf(nil, `{"metadata":{"annotations":{"hookdiff.dev/woken":"%d"}}}`, last.UnixNano())
		_, err := client.Resource(live.Resource).Patch(ctx, live.Name, types.MergePatchType, patch, metav1.PatchOptions{})
		return kubeapi.IgnoreNotFound(err)
	}
}
