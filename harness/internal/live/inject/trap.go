package inject

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Trap is a fault that waits for its write. It springs once.
type Trap struct {
	trace.Fault
	// IsOn tells the writes to its object.
	IsOn func(Write) bool
	// Action is what the write must do, or "" for anything. Again lets the first such write pass.
	Action trace.Action
	Again  bool
	// Act kills the engine, or does what the user does. The engine has no answer to its write until it returns.
	Act func() error
	// CaughtUp is closed when a late watch may go on.
	CaughtUp <-chan struct{}
}

// Armed is a trap in a proxy.
type Armed struct {
	Trap
	proxy    *Proxy
	disarmed chan struct{}
	acting   sync.WaitGroup

	mu sync.Mutex
	// caught is the write at which it sprang, and passed is true once one such write has got by.
	caught *Write
	passed bool
	// heldBack is true once a watch has been late.
	heldBack bool
	problem  error
}

// Arm sets the trap, which must be disarmed.
func (p *Proxy) Arm(trap Trap) *Armed {
	armed := &Armed{Trap: trap, proxy: p, disarmed: make(chan struct{})}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.traps = append(p.traps, armed)
	return armed
}

// Disarm lets a late watch go on, and reports whether the fault happened. The error is that of Act.
func (a *Armed) Disarm() (fired bool, err error) {
	a.proxy.mu.Lock()
	a.proxy.traps = slices.DeleteFunc(a.proxy.traps, func(other *Armed) bool { return other == a })
	a.proxy.mu.Unlock()
	a.mu.Lock()
	close(a.disarmed)
	a.mu.Unlock()
	a.acting.Wait()
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.caught != nil && (a.Kind != trace.Lag || a.heldBack), a.problem
}

// springs must be followed by spring if it is true.
func (a *Armed) springs(write Write) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	select {
	case <-a.disarmed:
		return false
	default:
	}
	if a.caught != nil || (a.Action != "" && a.Action != write.Action) {
		return false
	}
	if a.Again && !a.passed {
		a.passed = true
		return false
	}
	a.caught = &write
	a.acting.Add(1)
	return true
}

func (a *Armed) spring(answer http.ResponseWriter, request *http.Request, write Write) {
	defer a.acting.Done()
	if a.Kind == trace.Refuse {
		refuse(answer, a.RefusalStatus(), write)
		return
	}
	withheld := httptest.NewRecorder()
	if a.When != trace.BeforeWrite {
		a.proxy.forward.ServeHTTP(withheld, request)
	}
	if a.Act != nil {
		err := a.Act()
		a.mu.Lock()
		a.problem = err
		a.mu.Unlock()
	}
	if a.Kind == trace.Crash || a.Kind == trace.Drop {
		// client-go does not repeat a write whose connection broke.
		panic(http.ErrAbortHandler)
	}
	maps.Copy(answer.Header(), withheld.Header())
	answer.WriteHeader(withheld.Code)
	_, _ = withheld.Body.WriteTo(answer)
}

var (
	errOnPurpose = errors.New("hookdiff refused this write")
	// errStale has the API server's words, by which Helm tells a conflict that it should retry.
	errStale = fmt.Errorf("the object has been modified; %w", errOnPurpose)
)

// refuse sends no Retry-After, with which client-go would repeat the write before the engine hears of it.
func refuse(answer http.ResponseWriter, code int, write Write) {
	var status metav1.Status
	switch {
	case code == http.StatusConflict && write.Action == trace.Created:
		// The one conflict that a creation can meet is that of two requests over a quota's count.
		status = apierrors.NewConflict(schema.GroupResource{Resource: "resourcequotas"}, "quota", errStale).Status()
	case code == http.StatusConflict:
		status = apierrors.NewConflict(write.Resource, write.Name, errStale).Status()
	case code == http.StatusTooManyRequests:
		status = apierrors.NewTooManyRequests(errOnPurpose.Error(), 0).Status()
	default:
		status = apierrors.NewInternalError(errOnPurpose).Status()
	}
	status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
	answer.Header().Set("Content-Type", "application/json")
	answer.WriteHeader(code)
	_ = json.NewEncoder(answer).Encode(status)
}
