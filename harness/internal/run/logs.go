package run

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// LogDir is the logs' folder in a run's folder.
const LogDir = "logs"

var notInFileName = regexp.MustCompile(`[^\w.+-]+`)

func logName(cell trace.Cell) string {
	name := fmt.Sprintf("%s.%s.%d.log", cell.Scenario, cell.Engine, cell.Repeat)
	return path.Join(LogDir, notInFileName.ReplaceAllString(name, "-"))
}

// savePodLog runs as soon as a Pod fails, since a hook's policy may delete it a second later.
func (c *cellRun) savePodLog(ctx context.Context, ref trace.Ref) {
	c.podLogs.RLock()
	defer c.podLogs.RUnlock()
	pods := c.site.client.CoreV1().Pods(ref.Namespace)
	pod, err := pods.Get(ctx, ref.Name, metav1.GetOptions{})
	if err != nil {
		fmt.Fprintf(c.log, "--- %s failed, and is gone: %v\n", ref, err)
		return
	}
	if c.session.cluster.Type == cluster.Embedded {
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

// exportLogs copies the raw logs into the run's folder, masked. They are masked last, when every secret is known.
func (x *Session) exportLogs() error {
	entries, err := os.ReadDir(x.space.LogDir())
	if err != nil {
		return err
	}
	out := filepath.Join(x.options.Out, LogDir)
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	for _, entry := range entries {
		if err := x.exportLog(filepath.Join(x.space.LogDir(), entry.Name()), filepath.Join(out, entry.Name())); err != nil {
			// The reports need the room more than a cut-off log does.
			_ = os.Remove(filepath.Join(out, entry.Name()))
			return fmt.Errorf("saving the logs: %w", err)
		}
	}
	return nil
}

func (x *Session) exportLog(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	reader, writer := bufio.NewReader(source), bufio.NewWriter(target)
	for err == nil {
		var line string
		line, err = reader.ReadString('\n')
		// A write error stays with the writer, and Flush returns it.
		_, _ = writer.WriteString(x.mask(line))
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return errors.Join(err, writer.Flush(), target.Close())
}
