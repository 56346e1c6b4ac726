package record

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/reason"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// markParameter carries a sentinel's number in its URL, the one part of a request on a Secret that the log keeps.
const markParameter = "fieldManager"

// auditLine is the part of an audit.k8s.io/v1 Event that we read.
type auditLine struct {
	Verb       string
	RequestURI string
	User       struct{ Username string }
	ObjectRef  struct{ APIGroup, Resource, Subresource, Namespace, Name string }
	// ResponseStatus is not a metav1.Status, since a body's "status" may be anything.
	ResponseStatus struct {
		Code    int
		Reason  metav1.StatusReason
		Message string
		Details struct {
			Kind   string
			Causes []metav1.StatusCause
		}
	}
	RequestObject  auditBody
	ResponseObject auditBody
}

type auditBody struct {
	Kind     string
	DryRun   []string
	Details  struct{ UID types.UID }
	Metadata struct {
		Name, GenerateName, ResourceVersion string
		UID                                 types.UID
		DeletionTimestamp                   *string
		DeletionGracePeriodSeconds          int64
		Finalizers                          []string
		Labels                              map[string]string
		OwnerReferences                     []struct{ UID types.UID }
	}
}

// write is one request that changed the store, or was refused.
type write struct {
	key   key
	actor string
	// uid and revision are empty for a Secret.
	uid      types.UID
	revision Revision

	creates, deletes, deletesAll bool
	// removes is true if the object is gone after it.
	removes bool
	// ordinal counts the creations under this key, up to and with this write.
	ordinal int
}

// refusal is a write that the API server turned down.
type refusal struct {
	trace.Ref
	generateName, actor, message string
	why                          *trace.Refusal
	owner                        types.UID
	after                        Revision
	at                           time.Time
}

func (r *Recorder) followAudit(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	// What is there already belongs to no cell. Reading starts inside a line, perhaps, so the first is dropped.
	if _, err := file.Seek(0, io.SeekEnd); err != nil {
		return errors.Join(err, file.Close())
	}
	go func() {
		defer file.Close()
		reader := bufio.NewReaderSize(file, 1<<16)
		var line []byte
		for first := true; ; {
			part, err := reader.ReadBytes('\n')
			line = append(line, part...)
			if errors.Is(err, io.EOF) {
				if kubeapi.Sleep(ctx, 10*time.Millisecond) != nil {
					return
				}
				continue
			}
			if err == nil {
				err = r.readAuditLine(line)
			}
			if err != nil && !first {
				r.fail(fmt.Errorf("reading the audit log: %w", err))
				return
			}
			line, first = line[:0], false
		}
	}()
	return nil
}

func (r *Recorder) readAuditLine(text []byte) error {
	var line auditLine
	// A JSON patch is a list and a custom resource has any shape; the fields that we need are filled in all the same.
	if err := json.Unmarshal(text, &line); err != nil && !errors.As(err, new(*json.UnmarshalTypeError)) {
		return err
	}
	uri, err := url.ParseRequestURI(line.RequestURI)
	if err != nil || uri.Query().Has("dryRun") || (line.Verb == "delete" && len(line.RequestObject.DryRun) > 0) {
		return err
	}
	target, response := line.ObjectRef, line.ResponseObject.Metadata
	at := key{resource{Group: target.APIGroup, Resource: target.Resource}, target.Namespace, cmp.Or(response.Name, target.Name)}
	// The log takes a namespace from the body too, where a cluster-scoped object may have one that the store drops.
	if !strings.Contains(uri.Path, "/namespaces/"+at.namespace+"/"+at.Resource) {
		at.namespace = ""
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	if at == (key{secretsResource, cluster.SystemNamespace, sentinelName}) {
		r.auditedMarks[uri.Query().Get(markParameter)] = true
		return nil
	}
	kind, watched := r.kinds[at.resource]
	if !watched {
		// The watch on CRDs may be behind the log.
		kind = line.ResponseObject.Kind
	}
	if _, control := response.Labels[cluster.ControlLabel]; control || kind == "" || !writesObject(target.Subresource) {
		return nil
	}
	ref := trace.Ref{Group: kube.CustomGroup(at.Group), Kind: kind, Namespace: at.namespace, Name: at.name}
	accepted := line.ResponseStatus.Code < http.StatusMultipleChoices
	if accepted {
		r.auditedUpTo = max(r.auditedUpTo, parseRevision(response.ResourceVersion))
	}
	for scope := range r.scopes {
		switch {
		case !scope.covers(ref):
		case accepted:
			scope.addWrite(line.write(at))
		case line.isRefusal() || line.isOwnershipConflict():
			scope.refusals = append(scope.refusals, line.refusal(ref, max(r.auditedUpTo, scope.stepStart)))
		}
	}
	return nil
}

func writesObject(subresource string) bool {
	return subresource == "" || subresource == "status" || subresource == "finalize"
}

func (line auditLine) write(at key) *write {
	response := line.ResponseObject.Metadata
	w := &write{
		key: at, actor: cluster.Actor(line.User.Username),
		uid: cmp.Or(response.UID, line.ResponseObject.Details.UID), revision: parseRevision(response.ResourceVersion),
		creates: line.ResponseStatus.Code == http.StatusCreated, deletes: line.Verb == "delete", deletesAll: line.Verb == "deletecollection",
	}
	released := len(response.Finalizers) == 0 && response.DeletionGracePeriodSeconds == 0
	// A Namespace has finalizers in its spec too.
	w.removes = w.uid != "" && at.Resource != "namespaces" && released && (w.deletes || response.DeletionTimestamp != nil)
	return w
}

// isRefusal leaves out the answers that every client meets in its normal work.
func (line auditLine) isRefusal() bool {
	status := line.ResponseStatus
	absent := status.Code == http.StatusNotFound && line.Verb != "create" && (line.Verb != "patch" || line.ObjectRef.Resource != "rolebindings")
	// Server-side apply creates with a patch.
	absent = absent && (line.Verb != "patch" || !line.lacksNamespace())
	return !absent && status.Reason != metav1.StatusReasonConflict && status.Code != http.StatusTooManyRequests
}

// isOwnershipConflict tells that of server-side apply from a write with a stale resourceVersion, which a client just repeats.
func (line auditLine) isOwnershipConflict() bool {
	return slices.ContainsFunc(line.ResponseStatus.Details.Causes, func(cause metav1.StatusCause) bool {
		return cause.Type == metav1.CauseTypeFieldManagerConflict
	})
}

func (line auditLine) lacksNamespace() bool {
	status := line.ResponseStatus
	return status.Reason == metav1.StatusReasonNotFound && status.Details.Kind == "namespaces" && line.ObjectRef.Resource != "namespaces"
}

func (line auditLine) refusal(ref trace.Ref, after Revision) refusal {
	request := line.RequestObject.Metadata
	refused := refusal{Ref: ref, generateName: request.GenerateName, actor: cluster.Actor(line.User.Username),
		message: line.ResponseStatus.Message, after: after, at: time.Now()}
	status := line.ResponseStatus
	refused.why = &trace.Refusal{
		Reason:       string(status.Reason),
		Unauthorized: status.Reason == metav1.StatusReasonForbidden && reason.IsUnauthorized(status.Message),
		NoNamespace:  line.lacksNamespace(),
		Fields:       reason.UnreadableFields(status.Message),
	}
	for _, cause := range status.Details.Causes {
		refused.why.Fields = append(refused.why.Fields, reason.Field(cause.Field, string(cause.Type), cause.Message))
	}
	if len(request.OwnerReferences) > 0 {
		refused.owner = request.OwnerReferences[0].UID
	}
	return refused
}
