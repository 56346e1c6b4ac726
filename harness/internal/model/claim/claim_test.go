package claim

import (
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func happened(action trace.Action, kind, name, uid string, changed ...string) trace.Event {
	return trace.Event{Action: action, Ref: trace.Ref{Kind: kind, Namespace: "ns", Name: name}, UID: uid, Changed: changed}
}

func upgrade() trace.View {
	cell := trace.Cell{Namespace: "ns", Steps: []trace.Step{
		{Events: []trace.Event{happened(trace.Created, "Secret", "db", "1"), happened(trace.Created, "ConfigMap", "app", "2")}},
		{Outcome: trace.Failed, Message: `secrets "db" is odd`, Blockers: []trace.Blocker{{Ref: trace.Ref{Kind: "Job", Namespace: "ns", Name: "late"}}}, Events: []trace.Event{
			happened(trace.Deleting, "Secret", "db", "1"), happened(trace.Created, "ServiceAccount", "sa", "3"), happened(trace.Deleted, "Secret", "db", "1"),
			happened(trace.Created, "Job", "run", "4"), happened(trace.Created, "Secret", "db", "5", "data.password"), happened(trace.Completed, "Job", "run", "4"),
			happened(trace.Deleted, "ServiceAccount", "sa", "3"), happened(trace.Created, "Job", "late", "6"), happened(trace.Rejected, "Job", "late", "6"),
			happened(trace.Created, "ServiceAccount", "sa", "7"),
		}},
	}}
	return cell.Views()[1]
}

var sentences = map[string]bool{
	"fails": true, "succeeds": false, "is stuck": false, "times out": false, "does not time out": true,
	`message contains ""db" is"`: true, `message contains "other"`: false,
	"Secret/db is recreated": true, "ConfigMap/app is recreated": false, "Job/run is recreated": false,
	"ConfigMap/app is preserved": true, "Secret/db is preserved": false, "Job/none is preserved": false,
	"Secret/db is deleted before ServiceAccount/sa is created": true, "Secret/db is gone before ServiceAccount/sa is created": false,
	"Job/late is created before ServiceAccount/sa is created again": true, "Job/late is created before ServiceAccount/sa is created": false,
	"Job/run succeeds before Job/late succeeds": false, "Job/late never succeeds": true, "Job/run never succeeds": false,
	"ServiceAccount/sa is created 2 times": true, "ServiceAccount/sa is created 1 time": false,
	"ServiceAccount/sa exists while Job/run runs": true, "Secret/db exists while Job/run runs": false, "ConfigMap/app exists while Job/late runs": false,
	"Secret/db changes data.password": true, "Secret/db changes data.user": false, "Secret/db keeps its content": false,
	"ConfigMap/app keeps its content": true, "Job/none keeps its content": false,
	"Job/late is blocked": true, "Job/run is blocked": false, "Job/late is rejected": true,
	"ConfigMap/app   is  left behind ": true, "ConfigMap/app is absent": false, "ConfigMap/app is never created": true, "Job/run is never created": false,
}

func TestSentences(t *testing.T) {
	for sentence, want := range sentences {
		c, err := Parse(sentence)
		if err != nil {
			t.Fatal(err)
		}
		if got, seen := c.Check(upgrade()); got != want || seen == "" {
			t.Errorf("%q: got %v (%s), want %v", sentence, got, seen, want)
		}
	}
}

func TestNonsenseIsRefused(t *testing.T) {
	for _, sentence := range []string{"", "works", "job/x is created", "Job/x is created after Job/y is created", `message contains ""`, "Job/x is created before"} {
		if _, err := Parse(sentence); err == nil {
			t.Errorf("%q was taken", sentence)
		}
	}
}

func TestSelectors(t *testing.T) {
	for _, c := range []struct {
		selector, column string
		want             bool
	}{
		{"all", "argocd@2.14.21", true}, {"helm", "argocd@2.14.21", false}, {"helm@3", "helm@3.22.1", true}, {"helm@3", "helm@4.0.0", false},
		{"helm <3.19.0", "helm@3.18.6", true}, {"helm <3.19.0", "helm@3.19.0", false}, {"argocd >=3.0.0 <3.3.0", "argocd@3.2.6", true},
		{"helm >=4.0.0", "helm@4.0.0-rc.1", true}, {"helm@3.22.1", "helm@3.22.1+local", true}, {"flux", "helm@3.22.1", false},
		{"all", "helm@3.22.1+wait", false}, {"helm", "helm@3.22.1+wait", false}, {"helm+wait", "helm@3.22.1", false}, {"helm+wait", "helm@3.22.1+local+wait", true},
		{"helm@3+atomic+wait", "helm@3.22.1+wait+atomic", true}, {"helm+wait", "helm@3.22.1+wait+atomic", false}, {"helm+wait <4", "helm@4.3.3+wait", false},
		{"helm or argocd >=2.0.0", "helm@3.22.1", true}, {"helm or argocd >=2.0.0", "argocd@2.14.21", true}, {"helm or argocd >=2.0.0", "argocd@1.6.2", false},
	} {
		if got := Selects(c.selector, trace.ParseColumn(c.column)); got != c.want {
			t.Errorf("%q on %s: got %v", c.selector, c.column, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for sentence := range sentences {
		f.Add(sentence)
	}
	f.Fuzz(func(t *testing.T, sentence string) {
		Selects(sentence, trace.ParseColumn("helm@3.22.1"))
		if c, err := Parse(sentence); err == nil {
			if _, seen := c.Check(upgrade()); seen == "" {
				t.Errorf("%q says nothing of what was seen", sentence)
			}
		}
	})
}
