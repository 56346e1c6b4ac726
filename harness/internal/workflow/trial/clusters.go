package trial

import (
	"context"
	"errors"
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster/embedded"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster/kind"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

// chooseCluster settles --cluster and gets what that type needs. whyNotKind is set if kind has been tried already.
func chooseCluster(ctx context.Context, cache *tools.Cache, options Options, whyNotKind error) (cluster.Provider, results.Cluster, error) {
	version := options.KubernetesVersion()
	chosen := results.Cluster{Type: results.EmbeddedCluster, Kubernetes: "v" + version, Reason: "real control plane, simulated node"}
	if options.Cluster != results.EmbeddedCluster && whyNotKind == nil {
		provider, err := kind.Probe(ctx, version, options.Progress.Note)
		switch {
		case err == nil:
			chosen.Type, chosen.Reason = results.KindCluster, provider.Engine+" answers and has "+provider.ImageName()
			return provider, chosen, nil
		case ctx.Err() != nil:
			return nil, chosen, context.Cause(ctx)
		case options.Cluster == results.KindCluster:
			chosen.Type, chosen.Reason = results.KindCluster, ""
			return nil, chosen, fmt.Errorf("kind cannot run: %w. --cluster embedded needs no container engine", err)
		}
		whyNotKind = err
	}
	if whyNotKind != nil {
		chosen.Reason = "kind cannot run: " + whyNotKind.Error()
	}
	provider, err := EmbeddedProvider(ctx, cache, version)
	return provider, chosen, err
}

// EmbeddedProvider gets the embedded cluster's programs.
func EmbeddedProvider(ctx context.Context, cache *tools.Cache, kubernetes string) (embedded.Provider, error) {
	controlPlane, err := cache.ControlPlane(ctx, kubernetes)
	if errors.Is(err, fault.ErrUnavailable) && kubernetes != tools.Pins().Kubernetes {
		return embedded.Provider{}, fault.Input(err)
	} else if err != nil {
		return embedded.Provider{}, err
	}
	etcd, err := cache.Etcd(ctx)
	return embedded.Provider{Etcd: etcd, ControlPlaneDir: controlPlane}, err
}
