package run

import (
	"bytes"
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// foreignKinds returns the CRDs of every tool but the site's own, whichever columns run, so that a release does not depend on its company.
func foreignKinds(s *site) ([]*unstructured.Unstructured, error) {
	done := map[string]bool{}
	for _, own := range s.engines {
		done[own.Column().Tool] = true
	}
	var crds []*unstructured.Unstructured
	for _, tool := range engines.All {
		if done[tool.Name] {
			continue
		}
		more, err := kube.Decode(bytes.NewReader(tool.CRDs))
		if err != nil {
			return nil, err
		}
		crds = append(crds, more...)
	}
	return crds, nil
}

// serveSameKinds keeps .Capabilities.APIVersions from differing between the columns by our doing, for a chart that could tell.
func serveSameKinds(ctx context.Context, s *site, next *scenario.Scenario) error {
	if s.servesSameKinds || (!next.LooksUp() && !next.ReadsAPIVersions()) {
		return nil
	}
	crds, err := foreignKinds(s)
	if err == nil {
		err = kubeapi.Apply(ctx, s.Admin, "", crds)
	}
	if err != nil {
		return err
	}
	s.servesSameKinds = true
	return awaitServed(ctx, s, crds)
}

func awaitServed(ctx context.Context, s *site, crds []*unstructured.Unstructured) error {
	var names []string
	for _, crd := range crds {
		names = append(names, crd.GetName())
	}
	return kubeapi.AwaitServed(ctx, s.Admin, time.Minute, names...)
}

// yieldKinds removes those of the foreign CRDs that the chart brings itself, which Helm would refuse to take over.
// It reports whether there were any.
func yieldKinds(ctx context.Context, s *site, next *scenario.Scenario) (bool, error) {
	if !s.servesSameKinds {
		return false, nil
	}
	crds, err := foreignKinds(s)
	if err != nil {
		return false, err
	}
	var inTheWay []record.Live
	for _, crd := range crds {
		ref := trace.Ref{Kind: crd.GetKind(), Name: crd.GetName()}
		if slices.ContainsFunc(next.Documents, func(d chart.Document) bool { return d.Ref == ref && d.Template != "" }) {
			live, err := dynamic.NewForConfigOrDie(s.Admin).Resource(kubeapi.CRDs).Get(ctx, ref.Name, metav1.GetOptions{})
			if err != nil {
				return false, err
			}
			inTheWay = append(inTheWay, record.Live{Object: trace.Object{Ref: ref}, UID: string(live.GetUID()), Resource: kubeapi.CRDs})
		}
	}
	return len(inTheWay) > 0, removeAll(ctx, dynamic.NewForConfigOrDie(s.Admin), inTheWay)
}
