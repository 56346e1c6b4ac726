package argocd

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestSyncPolicy(t *testing.T) {
	no := false
	const quickRetries = `"retry":{"limit":5,"backoff":{"duration":"1s","factor":1}}`
	for _, test := range []struct {
		settings trace.Settings
		own      spec.ArgoCDOptions
		defaults bool
		want     string
	}{
		{"", spec.ArgoCDOptions{}, true, `{}`},
		{"", spec.ArgoCDOptions{}, false, `{"syncOptions":["Validate=false"]}`},
		{"+ssa", spec.ArgoCDOptions{}, true, `{"syncOptions":["ServerSideApply=true"]}`},
		{"+ssa", spec.ArgoCDOptions{ServerSideApply: &no}, true, `{}`},
		{"+auto", spec.ArgoCDOptions{}, true, `{"automated":{"prune":true,"selfHeal":true}}`},
		{"+auto", spec.ArgoCDOptions{}, false, `{"automated":{"prune":true,"selfHeal":true},"syncOptions":["Validate=false"],` + quickRetries + `}`},
		{"+auto", spec.ArgoCDOptions{Prune: &no, Retry: 1}, true, `{"automated":{"prune":false,"selfHeal":true},"retry":{"limit":1}}`},
		{"+auto", spec.ArgoCDOptions{Sync: spec.SyncManual}, true, `{}`},
		{"+auto", spec.ArgoCDOptions{Sync: spec.SyncAutomated}, true, `{"automated":{"prune":true,"selfHeal":false}}`},
		{"+auto", spec.ArgoCDOptions{Resources: []trace.ID{"ConfigMap/app"}}, true, `{}`},
	} {
		request := withSettings(engine.Request{Op: trace.Install, Options: spec.Options{ArgoCD: test.own}}, test.settings)
		policy := newSpec(request, engine.Pace{Defaults: test.defaults}, destination{}, "", "").SyncPolicy
		if got := string(must.Get(json.Marshal(policy))); got != test.want {
			t.Errorf("%q with %+v: got %s", test.settings, test.own, got)
		}
	}
}

func TestAnApplicationsRetriesHaveALimit(t *testing.T) {
	for own, want := range map[int]int{-1: automatedRetries, 2: 2, 30: mostRetries} {
		request := engine.Request{Op: trace.Install}
		request.Application.Spec.SyncPolicy.Retry = &spec.Retry{Limit: own}
		if got := newSyncPolicy(request, engine.Pace{}).Retry.Limit; got != want {
			t.Errorf("a limit of %d became %d, want %d", own, got, want)
		}
	}
}

// store is a record in which everything exists but what is named "gone".
type store struct{ engine.Witness }

func (store) Exists(ref trace.Ref) bool { return ref.Name != "gone" }

func causes(blockers []trace.Blocker) string {
	var words []string
	for _, blocker := range blockers {
		words = append(words, string(blocker.Cause))
	}
	return strings.Join(words, " ")
}

func blocked(name string, cause trace.Cause, message string) snapshot.Status {
	return snapshot.Status{Blockers: []trace.Blocker{{Ref: trace.Ref{Kind: "Job", Namespace: "ns", Name: name}, Cause: cause, Message: message}}}
}

var waiting = &release{Target: engine.Target{Record: store{}, Pace: engine.Pace{Timeout: time.Minute}}}

func TestASyncIsStuckOnlyOnWhatArgoCDSaysItWaitsFor(t *testing.T) {
	sync := func(message, job string) *application {
		return appWithStatus(`{"operationState":{"phase":"Running","message":"` + message + `",
			"syncResult":{"resources":[{"kind":"Job","namespace":"ns","name":"` + job + `","hookPhase":"Running"}]}}}`)
	}
	hook, lacking := sync("waiting for completion of hook", "x"), blocked("x", trace.CauseMissing, "")
	busy := lacking
	busy.Busy = true
	for _, test := range []struct {
		name   string
		app    *application
		status snapshot.Status
		still  time.Duration
		want   string
	}{
		{"a blocked hook", hook, lacking, 2 * time.Second, "missing"},
		{"too early", hook, lacking, grace / 2, ""},
		{"the cluster still works", hook, busy, time.Hour, ""},
		{"another object is blocked", hook, blocked("y", trace.CauseMissing, ""), time.Hour, ""},
		{"between retries", sync("Retrying attempt #1", "x"), lacking, time.Hour, ""},
		{"a hook that retries make anew", hook, blocked("x", trace.CauseLoop, ""), time.Hour, ""},
		{"a hook that is gone", sync("waiting for completion of hook", "gone"), snapshot.Status{}, 5 * time.Second, "vanished"},
		{"a held deletion", sync("waiting for deletion of hook", "x"), blocked("y", trace.CauseFinalizer, ""), 2 * time.Second, "finalizer"},
		{"its own finalizer", hook, blocked("x", trace.CauseFinalizer, hookFinalizer), 2 * time.Second, ""},
		{"its own finalizer, for long", hook, blocked("x", trace.CauseFinalizer, hookFinalizer), time.Hour, "finalizer"},
	} {
		if got := causes(waiting.syncBlockers(test.app, test.status, test.still)); got != test.want {
			t.Errorf("%s: got %q", test.name, got)
		}
	}
}

func TestADeletionIsStuckOnlyOnWhatItCanWaitFor(t *testing.T) {
	failing := func(message string) *application {
		return appWithStatus(`{"conditions":[{"type":"DeletionError","message":"` + message + `"}]}`)
	}
	plain, old, fresh := appWithStatus(`{}`), blocked("x", trace.CauseMissing, ""), blocked("x", trace.CauseMissing, "")
	fresh.Fresh = map[trace.Ref]bool{fresh.Blockers[0].Ref: true}
	got := []string{
		causes(waiting.deletionBlockers(plain, old, time.Hour)),
		causes(waiting.deletionBlockers(plain, fresh, time.Hour)),
		causes(waiting.deletionBlockers(plain, fresh, grace)),
		causes(waiting.deletionBlockers(plain, blocked("x", trace.CauseLoop, ""), 0)),
		causes(waiting.deletionBlockers(failing("forbidden"), snapshot.Status{}, time.Hour)),
		causes(waiting.deletionBlockers(failing(`jobs \"x\" not found`), snapshot.Status{}, time.Hour)),
	}
	if want := []string{"", "missing", "", "loop", "failed", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAutomationThatStartsNoSyncFailsOnlyWithAnError(t *testing.T) {
	for status, want := range map[string]trace.Outcome{
		`{"sync":{"status":"Synced"}}`:                                trace.Succeeded,
		`{"conditions":[{"type":"ComparisonError","message":"bad"}]}`: trace.Failed,
	} {
		if got := must.Get(noSync(appWithStatus(status))); got.Outcome != want {
			t.Errorf("%s: got %+v", status, got)
		}
	}
}
