package probe

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// hookWrites proposes that a hook fills in a field which the chart renders as a placeholder, where the hook's role singles the object out.
func (p planner) hookWrites() []Probe {
	const about = "An upgrade after a hook has filled in a field that the chart renders too, since the hook's role allows that."
	probe := p.newProbe("a hook writes", results.ProposedAssumption, about, p.install(), p.Newest().As(trace.Upgrade))
	probe.Note.Reasons = map[trace.ID]string{}
	all := newCompany(p.current())
	// The Job that runs last is the likeliest to find the object there.
	jobs := slices.Clone(all.documents)
	slices.SortStableFunc(jobs, func(a, b chart.Document) int { return cmp.Compare(b.Weight(), a.Weight()) })
	for _, job := range jobs {
		if !job.Has(trace.HelmHook, "post-install") && !job.Has(trace.ArgoHook, "PostSync") {
			continue
		}
		for _, d := range all.singledOut(job, "update", "patch") {
			id := p.Namer().Object(d.Object)
			if field := placeholderIn(d); field != "" && !p.isAssumed(id) && probe.Note.Reasons[id] == "" && job.Name != "" {
				probe.Spec.Assume = append(probe.Spec.Assume, spec.Assumption{Object: id, WrittenBy: p.Namer().Object(job.Object), Field: field})
				probe.Note.Reasons[id] = "its role lets it change that object, and the chart renders only a placeholder there"
			}
		}
	}
	if len(probe.Note.Reasons) == 0 {
		return nil
	}
	probe.Columns = p.unbroken(trace.Upgrade)
	return []Probe{probe}
}

// placeholderIn returns a CA bundle that holds no certificate, or an empty key of a Secret's or a ConfigMap's data. It is "" if there is none.
func placeholderIn(d chart.Document) string {
	var fields []string
	kube.EachField(d.Content.Object, func(path string, value any) {
		text, isText := value.(string)
		decoded, _ := base64.StdEncoding.DecodeString(text)
		path = strings.Replace(path, "stringData.", "data.", 1)
		isEmptyKey := text == "" && slices.Contains(d.Keys(), path)
		if isText && (isEmptyKey || (strings.HasSuffix(path, ".caBundle") && !certificate.Match(decoded))) {
			fields = append(fields, kube.WithoutSelectors(path))
		}
	})
	if len(fields) == 0 {
		return ""
	}
	return slices.Min(fields)
}

// MakeWay repeats a scenario's steps with the assumptions that its violations propose: that a hook deletes what the API server would not change.
// What the refusal kept from happening shows only then.
func MakeWay(s *scenario.Scenario, proposed []spec.Assumption, columns []trace.Column) Probe {
	const about = "The same steps with a hook deleting the object that the API server would not change, since the hook's role allows that."
	probe := planner{Scenario: s}.newProbe("a hook makes way", results.HookMakesWay, about, s.Steps...)
	probe.Columns = columns
	probe.Note.Reasons = map[trace.ID]string{}
	for _, entry := range proposed {
		probe.Spec.Assume = append(probe.Spec.Assume, entry)
		probe.Note.Reasons[entry.Object] = "its role lets it"
	}
	return probe
}
