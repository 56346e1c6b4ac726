package record

import (
	"context"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hookdiff/hookdiff/harness/internal/live/kubeapi"
)

var crdResource = kubeapi.CRDs.GroupResource()

type follower struct {
	crd     types.UID
	version string
	stop    context.CancelFunc
}

// followCRD keeps one watch on each served CRD's kind. The API server holds back creations for 2 s after
// a CRD is established, which is the time that this watch has to open.
func (r *Recorder) followCRD(ctx context.Context, crd *unstructured.Unstructured, s *state) {
	plural, group, _ := strings.Cut(s.Name, ".")
	custom := resource{Group: group, Resource: plural}
	version := ""
	if !s.gone && condition(crd, "Established") {
		version = watchedVersion(crd)
	}
	current, following := r.followers[custom]
	if following && current.crd == s.uid && (current.version == version || s.gone) {
		if s.gone {
			// Its last objects' deletions may still be on their way.
			time.AfterFunc(5*time.Second, current.stop)
			delete(r.followers, custom)
		}
		return
	}
	if following {
		current.stop()
		delete(r.followers, custom)
	}
	if version == "" {
		return
	}
	r.kinds[custom], _, _ = unstructured.NestedString(crd.Object, "spec", "names", "kind")
	r.custom[custom] = true
	followCtx, stop := context.WithCancel(ctx)
	r.followers[custom] = follower{crd: s.uid, version: version, stop: stop}
	go r.follow(followCtx, custom.WithVersion(version), "")
}

// watchedVersion prefers the stored version, which needs no conversion webhook.
func watchedVersion(crd *unstructured.Unstructured) string {
	field, _, _ := unstructured.NestedFieldNoCopy(crd.Object, "spec", "versions")
	versions, _ := field.([]any)
	chosen := ""
	for _, entry := range versions {
		if version, _ := entry.(map[string]any); version["served"] == true && (chosen == "" || version["storage"] == true) {
			chosen, _ = version["name"].(string)
		}
	}
	return chosen
}

// KindOf is "" for a resource that the cluster does not serve.
func (r *Recorder) KindOf(served resource) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.kinds[served]
}
