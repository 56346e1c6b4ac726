package run

import (
	"context"
	"fmt"
	"path"
	"regexp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var notInFileName = regexp.MustCompile(`[^\w.+-]+`)

func logName(cell trace.Cell) string {
	name := fmt.Sprintf("%s.%s.%d.log", cell.Scenario, cell.Column, cell.Repeat)
	return path.Join(outdir.LogDir, notInFileName.ReplaceAllString(name, "-"))
}

// savePodLog runs as soon as a Pod fails, since a hook's policy may delete it a second later.
func (c *cellRun) savePodLog(ctx context.Context, ref trace.Ref) {
	pods := c.site.client.CoreV1().Pods(ref.Namespace)
	pod, err := pods.Get(ctx, ref.Name, metav1.GetOptions{})
	if err != nil {
		fmt.Fprintf(c.log, "--- %s failed, and is gone: %v\n", ref, err)
		return
	}
	if c.session.setup.Cluster.Type == results.EmbeddedCluster {
		fmt.Fprintf(c.log, "--- %s failed: %s\n", ref, pod.Status.Message)
		return
	}
	lines := int64(200)
	for _, container := range append(pod.Spec.InitContainers, pod.Spec.Containers...) {
		text, err := pods.GetLogs(ref.Name, &corev1.PodLogOptions{Container: container.Name, TailLines: &lines}).DoRaw(ctx)
		if err != nil {
			text = []byte(err.Error())
		}
		fmt.Fprintf(c.log, "--- %s failed; the log of its container %s:\n%s\n", ref, container.Name, text)
	}
}

func (c *cellRun) saveWarnings(ctx context.Context, namespaces []string) {
	for _, namespace := range namespaces {
		events, err := c.site.client.CoreV1().Events(namespace).List(ctx, metav1.ListOptions{FieldSelector: "type=Warning"})
		if err != nil {
			fmt.Fprintf(c.log, "--- the warning Events of %s could not be read: %v\n", namespace, err)
			return
		}
		for _, e := range events.Items {
			fmt.Fprintf(c.log, "--- Warning %s on %s/%s: %s\n", e.Reason, e.InvolvedObject.Kind, e.InvolvedObject.Name, e.Message)
		}
	}
}
