package inject

import (
	"context"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

const configMap = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "c"}}`

// store notes the writes that reach it, and has only the object "old". Each text sent to events goes out on its watch.
type store struct {
	mu     sync.Mutex
	writes []string
	events chan string
}

func (s *store) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	switch {
	case r.URL.Query().Has("watch"):
		for {
			_ = http.NewResponseController(w).Flush()
			select {
			case event := <-s.events:
				fmt.Fprintf(w, `{"type": %q, "object": %s}`, event, configMap)
			case <-r.Context().Done():
				return
			}
		}
	case r.Method != http.MethodGet:
		s.note(r.Method + " by " + strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	case !strings.HasSuffix(r.URL.Path, "/old"):
		w.WriteHeader(http.StatusNotFound)
	}
	_, _ = io.WriteString(w, configMap)
}

func (s *store) note(what string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.writes = append(s.writes, what)
}

func start(t *testing.T) (*store, *Proxy, corev1client.ConfigMapInterface) {
	behind := &store{events: make(chan string)}
	server := httptest.NewTLSServer(behind)
	t.Cleanup(server.Close)
	user := &rest.Config{Host: server.URL, BearerToken: "helm", QPS: -1}
	user.CAData = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	proxy := must.Get(Start(t.Context(), user))
	return behind, proxy, kubernetes.NewForConfigOrDie(proxy.Route(user)).CoreV1().ConfigMaps("ns")
}

func named(name string) func(Write) bool {
	return func(w Write) bool {
		return w.Name == name && w.Namespace == "ns" && w.Resource.Resource == "configmaps"
	}
}

func create(ctx context.Context, client corev1client.ConfigMapInterface, name string, dryRun ...string) error {
	_, err := client.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{DryRun: dryRun})
	return err
}

func TestAFaultStrikesOneWrite(t *testing.T) {
	isBroken := func(err error) bool { return err != nil && apierrors.ReasonForError(err) == metav1.StatusReasonUnknown }
	for _, c := range []struct {
		fault  trace.Fault
		answer func(error) bool
		want   []string
	}{
		{trace.Fault{Kind: trace.Refuse}, apierrors.IsInternalError, nil},
		{trace.Fault{Kind: trace.Refuse, Status: 409}, apierrors.IsConflict, nil},
		{trace.Fault{Kind: trace.Refuse, Status: 429}, apierrors.IsTooManyRequests, nil},
		{trace.Fault{Kind: trace.Drop}, isBroken, []string{"POST by helm", "act"}},
		{trace.Fault{Kind: trace.Crash, When: trace.BeforeWrite}, isBroken, []string{"act"}},
		{trace.Fault{Kind: trace.Crash, When: trace.AfterWrite}, isBroken, []string{"POST by helm", "act"}},
		{trace.Fault{Kind: trace.Edit}, func(err error) bool { return err == nil }, []string{"POST by helm", "act"}},
	} {
		behind, proxy, client := start(t)
		armed := proxy.Arm(Trap{Fault: c.fault, IsOn: named("c"), Action: trace.Created, Act: func() error { behind.note("act"); return nil }})
		must.Do(create(t.Context(), client, "other"))
		must.Do(create(t.Context(), client, "c", metav1.DryRunAll))
		if err := create(t.Context(), client, "c"); !c.answer(err) {
			t.Errorf("%s: the answer is %v", c.fault, err)
		}
		must.Do(create(t.Context(), client, "c"))
		want := slices.Concat([]string{"POST by helm", "POST by helm"}, c.want, []string{"POST by helm"})
		if !must.Get(armed.Disarm()) || !slices.Equal(behind.writes, want) {
			t.Errorf("%s: the store saw %q", c.fault, behind.writes)
		}
	}
}

func TestAWriteIsNamedByWhatItWouldDo(t *testing.T) {
	_, proxy, client := start(t)
	apply := func(name string) error {
		_, err := client.Patch(t.Context(), name, types.ApplyPatchType, []byte(configMap), metav1.PatchOptions{})
		return err
	}
	remove := func(name string) error { return client.Delete(t.Context(), name, metav1.DeleteOptions{}) }
	for _, c := range []struct {
		write  func(string) error
		name   string
		action trace.Action
		fires  bool
	}{
		{apply, "new", trace.Created, true}, {apply, "new", trace.Updated, false},
		{apply, "old", trace.Created, false}, {apply, "old", trace.Updated, true},
		{remove, "new", trace.Deleted, false}, {remove, "old", trace.Deleted, true},
	} {
		armed := proxy.Arm(Trap{Fault: trace.Fault{Kind: trace.Refuse}, IsOn: named(c.name), Action: c.action})
		if err := c.write(c.name); must.Get(armed.Disarm()) != c.fires || (err != nil) != c.fires {
			t.Errorf("%s is %s: %v", c.name, c.action, err)
		}
	}
}

func TestALateWatchLosesNothing(t *testing.T) {
	behind, proxy, client := start(t)
	caughtUp := make(chan struct{})
	armed := proxy.Arm(Trap{Fault: trace.Fault{Kind: trace.Lag}, IsOn: named("c"), CaughtUp: caughtUp})
	watcher := must.Get(client.Watch(t.Context(), metav1.ListOptions{}))
	defer watcher.Stop()
	behind.events <- "ADDED"
	<-watcher.ResultChan()
	must.Do(create(t.Context(), client, "c"))
	behind.events <- "MODIFIED"
	select {
	case event := <-watcher.ResultChan():
		t.Fatalf("%s was not held back", event.Type)
	case <-time.After(200 * time.Millisecond):
	}
	close(caughtUp)
	if event := <-watcher.ResultChan(); event.Type != "MODIFIED" || !must.Get(armed.Disarm()) {
		t.Errorf("got %s", event.Type)
	}
}

func TestTheWriteOfACRDIsAnsweredOnceItsKindIsServed(t *testing.T) {
	var looks atomic.Int32
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch {
		case r.URL.Path == "/apis":
			fmt.Fprint(w, `{"groups": [{"name": "example.com", "versions": [{"groupVersion": "example.com/v1", "version": "v1"}]}]}`)
		case r.URL.Path == "/apis/example.com/v1" && looks.Add(1) >= 3:
			fmt.Fprint(w, `{"resources": [{"name": "widgets"}]}`)
		default:
			fmt.Fprint(w, `{}`)
		}
	}))
	defer server.Close()
	user := &rest.Config{Host: server.URL, QPS: -1}
	user.CAData = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	client := kubernetes.NewForConfigOrDie(must.Get(Start(t.Context(), user)).Route(user)).Discovery().RESTClient()
	const crd = `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "widgets.example.com"}}`
	for _, c := range []struct {
		dryRun bool
		looks  int32
	}{{true, 0}, {false, 3}} {
		request := client.Post().AbsPath("/apis/apiextensions.k8s.io/v1/customresourcedefinitions").Body([]byte(crd))
		if c.dryRun {
			request.Param("dryRun", "All")
		}
		must.Get(request.DoRaw(t.Context()))
		if looks.Load() != c.looks {
			t.Errorf("with dryRun %t it answered after %d looks", c.dryRun, looks.Load())
		}
	}
}
