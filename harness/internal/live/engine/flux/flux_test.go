package flux

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// withConditions takes each as "Type Status Reason", and makes the reason the message too.
func withConditions(conditions ...string) *state {
	s := new(state)
	for _, text := range conditions {
		words := strings.Fields(text)
		s.Status.Conditions = append(s.Status.Conditions, metav1.Condition{Type: words[0], Status: metav1.ConditionStatus(words[1]), Reason: words[2], Message: words[2]})
	}
	return s
}

func TestResult(t *testing.T) {
	for want, s := range map[string]*state{
		"succeeded InstallSucceeded":              withConditions("Ready True InstallSucceeded", "Released True InstallSucceeded"),
		"failed InstallFailed":                    withConditions("Ready False InstallFailed", "Released False InstallFailed"),
		"failed TestFailed":                       withConditions("Ready False TestFailed", "Released True InstallSucceeded", "TestSuccess False TestFailed"),
		"failed UpgradeFailed\nRollbackSucceeded": withConditions("Ready False RollbackSucceeded", "Released False UpgradeFailed", "Remediated True RollbackSucceeded"),
		"inconclusive":                            withConditions("Ready False SourceNotReady", "Released True InstallSucceeded"),
	} {
		got := "inconclusive"
		if result, err := s.result(); err == nil {
			got = string(result.Outcome) + " " + result.Message
		}
		if got != want || !s.hasResult() {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	stale := withConditions("Ready True InstallSucceeded")
	stale.Metadata.Generation = 2
	for _, s := range []*state{stale, withConditions("Ready Unknown Progressing"), withConditions("Ready False UninstallSucceeded")} {
		if s.hasResult() {
			t.Errorf("%+v has a result", s.Status)
		}
	}
}

func TestWhatFluxCannotDo(t *testing.T) {
	deployed, deleting := withConditions("Released True InstallSucceeded"), withConditions()
	deleting.Metadata.DeletionTimestamp = new(metav1.Time)
	for name, test := range map[string]struct {
		state   *state
		request engine.Request
		can     bool
	}{
		"an install":                    {nil, engine.Request{Op: trace.Install}, true},
		"an interrupt":                  {nil, engine.Request{Op: trace.Install, Interrupt: make(chan struct{})}, false},
		"a test":                        {deployed, engine.Request{Op: trace.Test}, true},
		"a test of nothing":             {nil, engine.Request{Op: trace.Test}, false},
		"a test of a failed release":    {withConditions("Released False InstallFailed"), engine.Request{Op: trace.Test}, false},
		"a second test":                 {withConditions("Released True InstallSucceeded", "TestSuccess True TestSucceeded"), engine.Request{Op: trace.Test}, false},
		"an upgrade in a deletion":      {deleting, engine.Request{Op: trace.Upgrade}, false},
		"no hooks for a failed release": {withConditions("Ready False InstallFailed"), engine.Request{Op: trace.Uninstall, Options: spec.Options{Helm: spec.HelmOptions{NoHooks: true}}}, false},
		"a second uninstall":            {deleting, engine.Request{Op: trace.Uninstall}, true},
	} {
		if reason := test.state.lacks(test.request); (reason == "") != test.can {
			t.Errorf("%s: got %q", name, reason)
		}
	}
}

func TestAStepChangesOnlyTheDefaultsThatItNames(t *testing.T) {
	yes, no := true, false
	for _, test := range []struct {
		request    engine.Request
		has, lacks string
	}{
		{engine.Request{Op: trace.Install}, `forceAt":"token"`, `"install"`},
		{engine.Request{Op: trace.Install, Options: spec.Options{Helm: spec.HelmOptions{Wait: &yes}}}, `requestedAt":"token"`, `disableWait`},
		{engine.Request{Op: trace.Upgrade, Options: spec.Options{Helm: spec.HelmOptions{Wait: &no}}}, `"upgrade":{"disableWait":true}`, `remediation`},
		{engine.Request{Op: trace.Upgrade, Options: spec.Options{Helm: spec.HelmOptions{Atomic: &yes}}}, `"remediateLastFailure":true`, `"test"`},
		{engine.Request{Op: trace.Test}, `"test":{"enable":true}`, `forceAt`},
		{engine.Request{Op: trace.Upgrade, Options: spec.Options{Flux: spec.FluxOptions{CorrectDrift: true}}}, `"mode":"enabled"`, `forceAt`},
	} {
		text := string(must.Get(json.Marshal(must.Get(newManifest(test.request, newPlace("c", "r", "ns"), "1m", "token")))))
		if !strings.Contains(text, test.has) || strings.Contains(text, test.lacks) {
			t.Errorf("want %s and no %s in %s", test.has, test.lacks, text)
		}
	}
}

func TestAStuckUninstallAlwaysHasABlocker(t *testing.T) {
	job := trace.Ref{Kind: "Job", Name: "drain"}
	repeated := snapshot.Snapshot{Objects: []snapshot.Object{{Ref: job, Creations: 2}, {Owner: "job", Creations: 2}, {Creations: 1}}}
	if got := stuck(engine.Result{}, "failed", repeated).Blockers; len(got) != 1 || got[0] != snapshot.Loop(job) {
		t.Errorf("got %+v", got)
	}
	if got := stuck(engine.Result{}, "already exists", snapshot.Snapshot{}).Blockers; len(got) != 1 || got[0].Cause != trace.CauseFailed {
		t.Errorf("got %+v", got)
	}
}

func TestTheArchiveKeepsEveryByte(t *testing.T) {
	const text = "\xef\xbb\xbfname: app # a comment\r\n"
	archive := must.Get(pack(&chart.Chart{Files: []chart.File{{Name: "Chart.yaml", Data: []byte(text)}}}))
	files := tar.NewReader(must.Get(gzip.NewReader(bytes.NewReader(archive))))
	if header := must.Get(files.Next()); header.Name != "chart/Chart.yaml" || string(must.Get(io.ReadAll(files))) != text {
		t.Errorf("%s has changed", header.Name)
	}
}
