package cost

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// job takes annotations as pairs.
func job(name string, annotations ...string) chart.Document {
	object := trace.Object{Ref: trace.Ref{Kind: "Job", Name: name}, Template: "templates/job.yaml", Annotations: map[string]string{}}
	for i := 0; i < len(annotations); i += 2 {
		object.Annotations[annotations[i]] = annotations[i+1]
	}
	return chart.Document{Object: object, Content: new(unstructured.Unstructured)}
}

func TestWhatAChangeCosts(t *testing.T) {
	hook := func(events string) chart.Document { return job("x", trace.HelmHook, events) }
	revised := job("x-1")
	revised.Traits = []trace.Trait{trace.NamedByRevision}
	for name, c := range map[string]struct {
		before, after chart.Document
		want          string
	}{
		"another weight":                 {hook("pre-upgrade"), job("x", trace.HelmHook, "pre-upgrade", trace.HelmWeight, "2"), ""},
		"no Job":                         {hook("pre-upgrade"), chart.Document{}, "goes without Job/x"},
		"after the rollout":              {hook("pre-upgrade"), hook("post-upgrade"), "no longer holds the upgrade back"},
		"beside the rollout for Argo CD": {hook("pre-upgrade"), job("x", trace.HelmHook, "pre-upgrade", trace.ArgoHook, "Sync"), "no longer holds"},
		"one event less":                 {hook("pre-install,pre-upgrade"), hook("pre-install"), "no longer runs in the upgrade"},
		"a plain Job renamed":            {job("x"), job("x-hash"), "runs again"},
		"a plain Job replaced":           {job("x"), job("x", trace.ArgoSyncOption, "Force=true,Replace=true"), "runs again"},
		"an install hook in upgrades":    {hook("post-install"), job("x-hash"), "runs again"},
		"each release's Job renamed":     {revised, job("x-hash"), ""},
		"a post hook made plain":         {hook("post-install,post-upgrade"), job("x-hash"), ""},
	} {
		got := Of([]chart.Document{c.before}, []chart.Document{c.after})
		if !strings.Contains(got, c.want) || (c.want == "") != (got == "") {
			t.Errorf("%s costs %q, not %q", name, got, c.want)
		}
	}
}
