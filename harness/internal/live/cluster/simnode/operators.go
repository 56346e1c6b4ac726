package simnode

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// reconcileEvery is also the time that an assumed operator takes to react.
const reconcileEvery = 100 * time.Millisecond

// KeepFinalizers acts as the operators of `finalizedBy` until ctx ends.
//
// It also ends the foreground deletion of a users's custom resource. With no operator it has no dependents to wait for,
// and the garbage collector would take up to 30 s to learn of its kind.
func (n *Node) KeepFinalizers(ctx context.Context, cell *Cell) {
	needed := cell.Chart != nil && len(cell.Chart.Resources) > 0
	for _, behaviour := range cell.Behaviours {
		needed = needed || behaviour.FinalizedBy != nil
	}
	for needed && kubeapi.Sleep(ctx, reconcileEvery) == nil {
		objects := cell.Live()
		for _, object := range objects {
			operator := cell.Behaviours[object.Ref].FinalizedBy
			if operator != nil && slices.ContainsFunc(objects, func(o record.Live) bool { return o.Ref == *operator && !o.Deleting }) {
				n.setFinalizer(ctx, object, trace.OperatorFinalizer, !object.Deleting)
			}
			if cell.Chart != nil && object.Custom && object.Deleting {
				n.setFinalizer(ctx, object, metav1.FinalizerDeleteDependents, false)
			}
		}
	}
}

// setFinalizer drops its errors, since the next round tries again.
func (n *Node) setFinalizer(ctx context.Context, object record.Live, name string, wanted bool) {
	if slices.Contains(object.Finalizers, name) == wanted {
		return
	}
	client := dynamic.NewForConfigOrDie(n.config).Resource(object.Resource).Namespace(object.Namespace)
	live, err := client.Get(ctx, object.Name, metav1.GetOptions{})
	if err != nil {
		return
	}
	var patch struct {
		Metadata struct {
			ResourceVersion string   `json:"resourceVersion"`
			Finalizers      []string `json:"finalizers"`
		} `json:"metadata"`
	}
	patch.Metadata.ResourceVersion = live.GetResourceVersion()
	patch.Metadata.Finalizers = slices.DeleteFunc(live.GetFinalizers(), func(other string) bool { return other == name })
	if wanted {
		patch.Metadata.Finalizers = append(patch.Metadata.Finalizers, name)
	}
	// A struct of strings always has a JSON form.
	text, _ := json.Marshal(patch)
	_, _ = client.Patch(ctx, object.Name, types.MergePatchType, text, metav1.PatchOptions{})
}
