package inject

import (
	"bytes"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	apirequest "k8s.io/apiserver/pkg/endpoints/request"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// watch is the answer to one. It is held back as bytes, whatever their encoding.
type watch struct {
	http.ResponseWriter
	proxy  *Proxy
	target *apirequest.RequestInfo
	ended  <-chan struct{}
	// isListing is true until a watch that stands for a list has had its initial events. A list is never late.
	isListing bool
}

func (p *Proxy) newWatch(answer http.ResponseWriter, request *http.Request, target *apirequest.RequestInfo) *watch {
	isListing := request.URL.Query().Get("sendInitialEvents") == "true"
	return &watch{ResponseWriter: answer, proxy: p, target: target, ended: request.Context().Done(), isListing: isListing}
}

// Unwrap lets the reverse proxy flush each event.
func (w *watch) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *watch) Write(events []byte) (int, error) {
	if w.isListing {
		w.isListing = !bytes.Contains(events, []byte(metav1.InitialEventsAnnotationKey))
		return w.ResponseWriter.Write(events)
	}
	for _, trap := range w.proxy.armed() {
		if trap.holds(w.target) {
			select {
			case <-trap.CaughtUp:
			case <-trap.disarmed:
			case <-w.ended:
			}
		}
	}
	return w.ResponseWriter.Write(events)
}

// holds is true for a watch that would show the object at whose write a lag began.
func (a *Armed) holds(watched *apirequest.RequestInfo) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.Kind != trace.Lag || a.caught == nil || a.caught.Resource != resourceOf(watched) {
		return false
	}
	if watched.Namespace != "" && watched.Namespace != a.caught.Namespace {
		return false
	}
	select {
	case <-a.CaughtUp:
		return false
	default:
		a.heldBack = true
		return true
	}
}
