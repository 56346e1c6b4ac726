package simnode

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// await holds a Pod back until all its needs are met at once, as a scheduler or kubelet would. It returns false if the Pod goes first.
func (n *Node) await(ctx context.Context, needs []trace.Need) bool {
	return until(ctx, func() bool { return n.allMet(ctx, needs) })
}

func until(ctx context.Context, isDone func() bool) bool {
	for !isDone() {
		if kubeapi.Sleep(ctx, recheck) != nil {
			return false
		}
	}
	return ctx.Err() == nil
}

func (n *Node) allMet(ctx context.Context, needs []trace.Need) bool {
	return !slices.ContainsFunc(needs, func(need trace.Need) bool { return !n.met(ctx, need) && !n.assumeMet(need) })
}

func (n *Node) met(ctx context.Context, need trace.Need) bool {
	core := n.client.CoreV1()
	switch need.Kind {
	case "ServiceAccount":
		_, err := core.ServiceAccounts(need.Namespace).Get(ctx, need.Name, metav1.GetOptions{})
		return err == nil
	case "Secret":
		secret, err := core.Secrets(need.Namespace).Get(ctx, need.Name, metav1.GetOptions{})
		return err == nil && (need.Key == "" || has(secret.Data, need.Key))
	case "ConfigMap":
		config, err := core.ConfigMaps(need.Namespace).Get(ctx, need.Name, metav1.GetOptions{})
		return err == nil && (need.Key == "" || has(config.Data, need.Key) || has(config.BinaryData, need.Key))
	default:
		claim, err := core.PersistentVolumeClaims(need.Namespace).Get(ctx, need.Name, metav1.GetOptions{})
		return err == nil && claim.DeletionTimestamp == nil
	}
}

func has[V any](data map[string]V, key string) bool {
	_, ok := data[key]
	return ok
}

func (n *Node) assumeMet(need trace.Need) bool {
	maker := n.cellIn(need.Namespace).maker(need.Ref)
	if maker != "" {
		n.assume(need.Namespace, fmt.Sprintf("%s was not in the chart, and assumed to be made by %s", need.Ref, maker))
	}
	return maker != ""
}
