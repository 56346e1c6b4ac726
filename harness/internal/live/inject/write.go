package inject

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	apirequest "k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Write is a request to change one object.
type Write struct {
	Resource                      schema.GroupResource
	Namespace, Name, GenerateName string
	// Labels are those that the request gives the object.
	Labels map[string]string
	// Action is not known yet when a trap is asked whether it is on the object.
	Action trace.Action
}

var requests = apirequest.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}

// targetOf reads a request as the API server does. What that cannot read is no request for a resource.
func targetOf(request *http.Request) *apirequest.RequestInfo {
	target, err := requests.NewRequestInfo(request)
	if err != nil {
		return new(apirequest.RequestInfo)
	}
	if target.Resource == "namespaces" {
		target.Namespace = ""
	}
	return target
}

func resourceOf(target *apirequest.RequestInfo) schema.GroupResource {
	return schema.GroupResource{Group: target.APIGroup, Resource: target.Resource}
}

func (p *Proxy) serveWrite(answer http.ResponseWriter, request *http.Request, target *apirequest.RequestInfo) {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	// A write that is cancelled half way may be stored and logged as failed, so each is seen through.
	ctx, cancel := context.WithCancel(p.alive)
	defer cancel()
	request = request.WithContext(ctx)
	request.Body = io.NopCloser(bytes.NewReader(body))
	isStored := target.Subresource == "" && !request.URL.Query().Has("dryRun")
	if traps := p.armed(); len(traps) > 0 && isStored {
		write := readWrite(target, body)
		for _, trap := range traps {
			if !trap.IsOn(write) {
				continue
			}
			write.Action = p.actionOf(request, target)
			if trap.springs(write) {
				trap.spring(answer, request, write)
				return
			}
		}
	}
	if isStored && resourceOf(target) == kubeapi.CRDs.GroupResource() && request.Method != http.MethodDelete {
		p.serveCRD(answer, request, readWrite(target, body).Name)
		return
	}
	p.forward.ServeHTTP(answer, request)
}

// longestCRDWait ends the wait for a CRD that is never served, such as one whose names are taken.
const longestCRDWait = 30 * time.Second

// serveCRD answers the write of a CRD once its kind is served. On two cores an API server can take longer for that than an engine waits.
func (p *Proxy) serveCRD(answer http.ResponseWriter, request *http.Request, name string) {
	forward := *p.forward
	forward.ModifyResponse = func(response *http.Response) error {
		if response.StatusCode < http.StatusMultipleChoices {
			// The engine then meets the kind as it is.
			_ = kubeapi.AwaitServed(request.Context(), p.cluster, longestCRDWait, name)
		}
		return nil
	}
	forward.ServeHTTP(answer, request)
}

// readWrite also reads protobuf, which the typed clients speak. The body of a deletion or a patch need not be an object.
func readWrite(target *apirequest.RequestInfo, body []byte) Write {
	write := Write{Resource: resourceOf(target), Namespace: target.Namespace, Name: target.Name}
	decoder := scheme.Codecs.UniversalDeserializer()
	decoded, _, err := decoder.Decode(body, nil, nil)
	if err != nil {
		decoded, _, _ = decoder.Decode(body, nil, new(metav1.PartialObjectMetadata))
	}
	if object, err := meta.Accessor(decoded); err == nil {
		write.Labels, write.GenerateName = object.GetLabels(), object.GetGenerateName()
		if write.Name == "" {
			write.Name = object.GetName()
		}
	}
	return write
}

// actionOf is what the write would do, or "" for nothing. Server-side apply creates with a patch, and Helm deletes hooks that are not there.
func (p *Proxy) actionOf(request *http.Request, target *apirequest.RequestInfo) trace.Action {
	switch {
	case target.Verb == "create":
		return trace.Created
	case p.exists(request):
		if target.Verb == "delete" {
			return trace.Deleted
		}
		return trace.Updated
	case strings.HasPrefix(request.Header.Get("Content-Type"), string(types.ApplyPatchType)):
		return trace.Created
	default:
		return ""
	}
}

// exists asks for the write's object as the writer.
func (p *Proxy) exists(write *http.Request) bool {
	read, err := http.NewRequestWithContext(write.Context(), http.MethodGet, p.upstream.JoinPath(write.URL.Path).String(), nil)
	if err != nil {
		return false
	}
	read.Header = write.Header.Clone()
	answer, err := p.transport.RoundTrip(read)
	if err != nil {
		return false
	}
	defer answer.Body.Close()
	return answer.StatusCode != http.StatusNotFound
}
