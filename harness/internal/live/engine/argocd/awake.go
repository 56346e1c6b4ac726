package argocd

import (
	"context"
	"fmt"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
)

// keepAwake touches the Application every resync until stop is called. The controller writes the answers to its own
// patches into its cache, where one can replace a newer Application, with our spec or our request for a refresh. It then
// sees that one only with the next write, which left to itself it makes up to three minutes later.
func (r *release) keepAwake(ctx context.Context) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	go func() {
		for kubeapi.Sleep(ctx, resync) == nil {
			patch := fmt.Sprintf(`{"metadata":{"annotations":{"hookdiff.dev/touched":"%d"}}}`, time.Now().UnixNano())
			// A failure here shows as a wait that goes nowhere.
			_ = r.apps.merge(ctx, r.Application, patch)
			fmt.Fprintf(r.Log, "touched the Application, since the controller had not answered for %s\n", resync)
		}
	}()
	return stop
}
