package cause

import (
	"strconv"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var noWaitForWebhook = Cause{
	ID:       "no-wait-for-webhook",
	Doc:      "Nothing waits for a webhook's workload before an object that it must admit is sent",
	Breaches: []guarantee.Breach{guarantee.WebhookNotReady},
	Explain: func(v guarantee.Violation) *Explanation {
		backend := v.Step.Rendered(v.Related[0])
		explanation := &Explanation{Page: "health-gate", Group: backend.String()}
		if v.Step.Rendered(v.Object).Hook() == "" {
			later := edit.Annotate(v.Object, map[string]string{trace.ArgoWave: strconv.Itoa(backend.Wave() + 1)})
			explanation.Remedies = []edit.Remedy{{Title: "Put the object into a wave after the webhook's workload", Edits: []edit.Edit{later}}}
		}
		explanation.Remedies = append(explanation.Remedies, edit.Remedy{
			Title: "Let the webhook admit what it cannot check, with failurePolicy: Ignore",
			Edits: []edit.Edit{},
			Cost:  "whatever is sent while the webhook is down goes unchecked",
		}, switchOff(v.Object))
		return explanation
	},
}
