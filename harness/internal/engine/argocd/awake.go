package argocd

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hookdiff/hookdiff/harness/internal/kube"
)

// keepAwake touches the Application every resync until stop is called. The controller writes the answers to its own
// patches into its cache, where one can replace a newer Application, with our spec or our request for a refresh. It then
// sees that one only with the next write, which left to itself it makes up to three minutes later.
func (r *release) keepAwake(ctx context.Context) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	go func() {
		for kube.Sleep(ctx, resync) == nil {
			patch := fmt.Appendf(nil, `{"metadata":{"annotations":{"hookdiff.dev/touched":"%d"}}}`, time.Now().UnixNano())
			// A failure here shows as a wait that goes nowhere.
			_, _ = r.apps.client.Patch(ctx, r.Release, types.MergePatchType, patch, metav1.PatchOptions{})
			fmt.Fprintf(r.Log, "touched the Application, since the controller had not answered for %s\n", resync)
		}
	}()
	return stop
}
