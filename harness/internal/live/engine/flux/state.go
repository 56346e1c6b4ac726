package flux

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// state is what we read of a HelmRelease.
type state struct {
	Metadata metav1.ObjectMeta
	Status   struct {
		// LastHandledReconcileAt is written last, as a reconciliation ends.
		LastHandledReconcileAt string
		Conditions             []metav1.Condition
		// History has the newest revision first.
		History []struct{ Digest string }
	}
}

// The types of a HelmRelease's conditions.
const (
	ready       = "Ready"
	released    = "Released"
	testSuccess = "TestSuccess"
	remediated  = "Remediated"
)

func (s *state) condition(kind string) metav1.Condition {
	return *cmp.Or(meta.FindStatusCondition(s.Status.Conditions, kind), new(metav1.Condition))
}

func (s *state) hasHandled(token string) bool { return s.Status.LastHandledReconcileAt == token }

// hasResult is false while the controller has more to do for the step.
func (s *state) hasResult() bool {
	summary := s.condition(ready)
	switch {
	case summary.ObservedGeneration != s.Metadata.Generation:
		// It could not write its conditions, as after it has corrected drift. Its retry writes them.
		return false
	case summary.Reason == "PendingRelease":
		// It has marked a pending release as failed, and acts on that next.
		return false
	case summary.Reason == "UninstallSucceeded" && s.condition(remediated).Status == "":
		// The chart has a new name, so it uninstalls the old one first.
		return false
	default:
		return summary.Status == metav1.ConditionTrue || summary.Status == metav1.ConditionFalse
	}
}

// revision tells one of Helm's revisions from another. s may be nil.
func (s *state) revision() string {
	if s == nil || len(s.Status.History) == 0 {
		return ""
	}
	return s.Status.History[0].Digest
}

func (s *state) isDeleting() bool { return s != nil && s.Metadata.DeletionTimestamp != nil }

// uninstallFailure is why the last attempt to uninstall failed, or "".
func (s *state) uninstallFailure() string {
	if s.isDeleting() && s.condition(released).Reason == "UninstallFailed" {
		return s.condition(released).Message
	}
	return ""
}

// chartsFaults are the reasons for not being ready that speak of the chart. Any other is of our machinery.
var chartsFaults = []string{
	"ArtifactFailed", "InstallFailed", "UpgradeFailed", "TestFailed",
	"UninstallSucceeded", "UninstallFailed", "RollbackSucceeded", "RollbackFailed",
}

// result reads the state in which a reconciliation has ended.
func (s *state) result() (engine.Result, error) {
	summary := s.condition(ready)
	if summary.Status == metav1.ConditionTrue {
		return engine.Result{Outcome: trace.Succeeded, Message: summary.Message}, nil
	}
	if !slices.Contains(chartsFaults, summary.Reason) {
		return engine.Result{}, fmt.Errorf("the reconciliation ended with no result: %s: %s", summary.Reason, summary.Message)
	}
	// After a remediation, Ready tells only of that, and Released keeps the cause.
	var messages []string
	if cause := s.condition(released); s.condition(remediated).Message == summary.Message && cause.Status == metav1.ConditionFalse {
		messages = append(messages, cause.Message)
	}
	return engine.Result{Outcome: trace.Failed, Message: strings.Join(append(messages, summary.Message), "\n")}, nil
}

// lacks says why Flux cannot do the step on a HelmRelease in this state, which may be nil. It returns "" if it can.
func (s *state) lacks(request engine.Request) string {
	switch {
	case request.Interrupt != nil:
		return "Flux has no way to interrupt a running action"
	case request.Op == trace.Uninstall:
		if failed := s != nil && !s.isDeleting() && s.condition(ready).Status != metav1.ConditionTrue; failed && uninstallPatch(request.Helm) != "" {
			return "Flux tries a failed release again when the options for its uninstall are set"
		}
		return ""
	case s.isDeleting():
		return "Flux does nothing else with a HelmRelease that is being deleted"
	case releasesAnew(request):
		return ""
	case s == nil || s.condition(released).Status != metav1.ConditionTrue:
		return "Flux tests and corrects only a release that is deployed"
	case request.Op == trace.Test && s.condition(testSuccess).Status != "":
		return "Flux tests each revision once"
	default:
		return ""
	}
}
