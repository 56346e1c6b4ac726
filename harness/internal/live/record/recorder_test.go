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
	"sync"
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

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/base/workspace"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster/embedded"
)

// saboteur cuts the recorder's watches at random, or stalls that of ConfigMaps.
type saboteur struct {
	http.RoundTripper
	cutting, stalled *atomic.Bool
	cuts             *atomic.Int32
}

type unreliableBody struct {
	saboteur
	io.Closer
	stallable bool
	lines     *bufio.Reader
	random    *rand.Rand
	rest      []byte
}

func (s saboteur) RoundTrip(request *http.Request) (*http.Response, error) {
	stallable := strings.HasSuffix(request.URL.Path, "/configmaps")
	if stallable && s.stalled.Load() {
		return nil, io.ErrUnexpectedEOF
	}
	response, err := s.RoundTripper.RoundTrip(request)
	if err == nil && request.URL.Query().Has("watch") {
		response.Body = &unreliableBody{saboteur: s, Closer: response.Body, stallable: stallable, lines: bufio.NewReader(response.Body), random: rand.New(rand.NewPCG(7, uint64(s.cuts.Load())))}
	}
	return response, err
}

func (b *unreliableBody) Read(into []byte) (int, error) {
	if len(b.rest) == 0 {
		var err error
		if b.rest, err = b.lines.ReadBytes('\n'); err != nil {
			return 0, err
		}
		if (b.stallable && b.stalled.Load()) || (b.cutting.Load() && b.random.IntN(200) == 0) {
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
	cache := must.Get(tools.NewCache(false, func(line string) { t.Log(line) }))
	space := must.Get(workspace.New(false, cancel))
	defer space.Close()
	provider := embedded.Provider{
		Etcd: must.Get(cache.Etcd(ctx)), ControlPlaneDir: must.Get(cache.ControlPlane(ctx, tools.Pins().Kubernetes)),
		// With no cache in between, a watch is served from etcd's history, which then reaches back 4 to 8 s.
		APIServerFlags: map[string]string{"etcd-compaction-interval": "4s", "watch-cache-sizes": "configmaps#0"},
	}
	c := must.Get(provider.Start(ctx, space, "cluster"))
	admin := kubernetes.NewForConfigOrDie(c.Admin)
	makeNamespace := func(name string) {
		must.Get(admin.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{}))
	}
	makeNamespace(cluster.SystemNamespace)
	user := kubernetes.NewForConfigOrDie(must.Get(c.Identity(ctx, "helm", "")))

	sabotage := saboteur{cutting: new(atomic.Bool), stalled: new(atomic.Bool), cuts: new(atomic.Int32)}
	config := rest.CopyConfig(c.Admin)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		wrapped := sabotage
		wrapped.RoundTripper = next
		return wrapped
	})
	recorder := must.Get(Start(ctx, config, c.AuditLog, new(redact.Set)))

	// storm alternates two kinds, so that their order shows only in the revisions.
	storm := func(namespace string, workers, each int) *Scope {
		scope := must.Get(recorder.Open(ctx, Bounds{Namespaces: []string{namespace}, Release: namespace}, nil))
		makeNamespace(namespace)
		var group errgroup.Group
		for worker := range workers {
			group.Go(func() error {
				for i := range each / 2 {
					object := metav1.ObjectMeta{Name: fmt.Sprintf("w%d-%d", worker, i%50)}
					must.Get(user.CoreV1().ConfigMaps(namespace).Create(ctx, &corev1.ConfigMap{ObjectMeta: object}, metav1.CreateOptions{}))
					must.Get(user.CoreV1().Secrets(namespace).Create(ctx, &corev1.Secret{ObjectMeta: object}, metav1.CreateOptions{}))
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
		must.Do(group.Wait())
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
		t.Logf("%d objects, %d cuts", objects, sabotage.cuts.Load())
		expectWhole(t, scope, must.Get(scope.Drain(ctx)), objects)
		if sabotage.cuts.Load() == 0 {
			t.Error("no watch was cut")
		}
	})

	t.Run("a watch that is down for a moment misses nothing", func(t *testing.T) {
		sabotage.stalled.Store(true)
		scope := storm("blink", 1, 20)
		sabotage.stalled.Store(false)
		expectWhole(t, scope, must.Get(scope.Drain(ctx)), 20)
	})

	t.Run("a record that opens among writes blames no watch", func(t *testing.T) {
		makeNamespace("busy")
		writing, stop := context.WithCancel(ctx)
		var writers sync.WaitGroup
		for range 4 {
			writers.Go(func() {
				for writing.Err() == nil {
					must.Get(user.CoreV1().ConfigMaps("busy").Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{GenerateName: "c"}}, metav1.CreateOptions{}))
				}
			})
		}
		defer writers.Wait()
		defer stop()
		for range 20 {
			scope := must.Get(recorder.Open(ctx, Bounds{Namespaces: []string{"busy"}}, nil))
			if _, err := scope.Drain(ctx); err != nil {
				t.Fatal(err)
			}
			scope.Close()
		}
	})

	t.Run("events lost to compaction make the cell inconclusive", func(t *testing.T) {
		sabotage.stalled.Store(true)
		scope := storm("gap", 1, 20)
		time.Sleep(10 * time.Second)
		sabotage.stalled.Store(false)
		recorder.witnessLimit = 4 * time.Second
		if _, err := scope.Drain(ctx); err == nil || !strings.Contains(err.Error(), "no watch showed") {
			t.Errorf("got %v", err)
		}
	})
}
