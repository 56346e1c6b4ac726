package record

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"

	"github.com/hookdiff/hookdiff/harness/internal/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/cluster/embedded"
	"github.com/hookdiff/hookdiff/harness/internal/redact"
	"github.com/hookdiff/hookdiff/harness/internal/tools"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workspace"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// saboteur sits on the recorder's watches of ConfigMaps.
type saboteur struct {
	http.RoundTripper
	cutting, stalled *atomic.Bool
	cuts             *atomic.Int32
}

type unreliableBody struct {
	saboteur
	io.Closer
	lines  *bufio.Reader
	random *rand.Rand
	rest   []byte
}

func (s saboteur) RoundTrip(request *http.Request) (*http.Response, error) {
	isWatch := strings.HasSuffix(request.URL.Path, "/configmaps") && request.URL.Query().Has("watch")
	if s.stalled.Load() && strings.HasSuffix(request.URL.Path, "/configmaps") {
		return nil, io.ErrUnexpectedEOF
	}
	response, err := s.RoundTripper.RoundTrip(request)
	if err == nil && isWatch {
		response.Body = &unreliableBody{saboteur: s, Closer: response.Body, lines: bufio.NewReader(response.Body), random: rand.New(rand.NewPCG(7, uint64(s.cuts.Load())))}
	}
	return response, err
}

func (b *unreliableBody) Read(into []byte) (int, error) {
	if len(b.rest) == 0 {
		var err error
		if b.rest, err = b.lines.ReadBytes('\n'); err != nil {
			return 0, err
		}
		if b.stalled.Load() || (b.cutting.Load() && b.random.IntN(300) == 0) {
			b.cuts.Add(1)
			return 0, io.ErrUnexpectedEOF
		}
	}
	n := copy(into, b.rest)
	b.rest = b.rest[n:]
	return n, nil
}

func TestRecorder(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a cluster")
	}
	klog.SetLogger(logr.Discard())
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	cache := must(tools.NewCache(false, func(line string) { t.Log(line) }))
	space := must(workspace.New(false, cancel))
	defer space.Close()
	provider := embedded.Provider{
		Etcd: must(cache.Etcd(ctx)), ControlPlaneDir: must(cache.ControlPlane(ctx, tools.Pins().Kubernetes)),
		// With no cache in between, a watch is served from etcd's history, which then reaches back 4 to 8 s.
		APIServerFlags: map[string]string{"etcd-compaction-interval": "4s", "watch-cache-sizes": "configmaps#0"},
	}
	c := must(provider.Start(ctx, space, "cluster"))
	admin := kubernetes.NewForConfigOrDie(c.Admin)
	makeNamespace := func(name string) {
		must(admin.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{}))
	}
	makeNamespace(cluster.SystemNamespace)
	user := kubernetes.NewForConfigOrDie(must(c.Identity(ctx, trace.Helm, "")))

	sabotage := saboteur{cutting: new(atomic.Bool), stalled: new(atomic.Bool), cuts: new(atomic.Int32)}
	config := rest.CopyConfig(c.Admin)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		wrapped := sabotage
		wrapped.RoundTripper = next
		return wrapped
	})
	recorder := must(Start(ctx, config, c.AuditLog, new(redact.Set)))

	// storm alternates two kinds, so that their order shows only in the revisions.
	storm := func(namespace string, workers, each int) *Scope {
		scope := must(recorder.Open(ctx, Bounds{Namespaces: []string{namespace}, Release: namespace}, nil))
		makeNamespace(namespace)
		var group errgroup.Group
		for worker := range workers {
			group.Go(func() error {
				for i := range each / 2 {
					object := metav1.ObjectMeta{Name: fmt.Sprintf("w%d-%d", worker, i%50)}
					must(user.CoreV1().ConfigMaps(namespace).Create(ctx, &corev1.ConfigMap{ObjectMeta: object}, metav1.CreateOptions{}))
					must(user.CoreV1().Secrets(namespace).Create(ctx, &corev1.Secret{ObjectMeta: object}, metav1.CreateOptions{}))
					if err := user.CoreV1().ConfigMaps(namespace).Delete(ctx, object.Name, metav1.DeleteOptions{}); err != nil {
						return err
					}
					if err := user.CoreV1().Secrets(namespace).Delete(ctx, object.Name, metav1.DeleteOptions{}); err != nil {
						return err
					}
				}
				return nil
			})
		}
		must(0, group.Wait())
		return scope
	}
	expectWhole := func(t *testing.T, scope *Scope, end Revision, objects int) {
		steps, _ := scope.Events([]Revision{0, end})
		cycle, seen := []string{"created ConfigMap", "created Secret", "deleted ConfigMap", "deleted Secret"}, map[string]int{}
		for _, e := range steps[0] {
			worker, _, _ := strings.Cut(e.Name, "-")
			want := fmt.Sprintf("%s/%s-%d by helm", cycle[seen[worker]%4], worker, seen[worker]/4%50)
			if got := fmt.Sprintf("%s %s by %s", e.Action, e.Ref, e.Actor); got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
			seen[worker]++
		}
		if len(steps[0]) != 2*objects {
			t.Errorf("%d events for %d objects", len(steps[0]), objects)
		}
	}

	t.Run("cut watches resume with nothing lost, doubled or out of order", func(t *testing.T) {
		objects := 1200
		if os.Getenv("HOOKDIFF_SOAK") != "" {
			objects = 10000
		}
		sabotage.cutting.Store(true)
		scope := storm("storm", 4, objects/4)
		sabotage.cutting.Store(false)
		end, err := scope.Drain(ctx)
		t.Logf("%d objects, %d cuts, drained with: %v", objects, sabotage.cuts.Load(), err)
		// A watch that falls behind the compaction may rightly make the record inconclusive, but must then say why.
		if err == nil {
			expectWhole(t, scope, end, objects)
		} else if !strings.Contains(err.Error(), "watch") {
			t.Error(err)
		}
		if sabotage.cuts.Load() == 0 {
			t.Error("no watch was cut")
		}
	})

	t.Run("a watch that is down for a moment misses nothing", func(t *testing.T) {
		time.Sleep(1500 * time.Millisecond)
		sabotage.stalled.Store(true)
		scope := storm("blink", 1, 20)
		sabotage.stalled.Store(false)
		expectWhole(t, scope, must(scope.Drain(ctx)), 20)
	})

	t.Run("events lost to compaction make the cell inconclusive", func(t *testing.T) {
		sabotage.stalled.Store(true)
		scope := storm("gap", 1, 20)
		time.Sleep(10 * time.Second)
		sabotage.stalled.Store(false)
		defer func(limit time.Duration) { witnessLimit = limit }(witnessLimit)
		witnessLimit = 4 * time.Second
		if _, err := scope.Drain(ctx); err == nil || !strings.Contains(err.Error(), "no watch showed") {
			t.Errorf("got %v", err)
		}
	})
}
