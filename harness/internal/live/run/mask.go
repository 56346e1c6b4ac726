package run

import (
	"encoding/json"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// learnSecrets adds what is known before a scenario runs. The recorder adds what the engines really write.
func learnSecrets(secrets *redact.Set, s *scenario.Scenario) {
	documents, steps := slices.Clone(s.Documents), s.WithCompanions()
	for _, step := range steps {
		documents = slices.Concat(documents, step.Documents, chart.Plain(step.Beside, step.Release.Namespace))
	}
	for _, step := range steps {
		secrets.Show(step.Deployment.HelmRelease.Namespace + " " + step.Deployment.HelmRelease.ServiceAccount)
	}
	for _, d := range documents {
		secrets.Show(d.Namespace + " " + d.String())
		for _, used := range d.Uses {
			secrets.Show(used.Name)
		}
		for _, name := range d.Names() {
			secrets.Show(name)
		}
		for _, value := range d.SecretData() {
			secrets.Hide(value)
		}
		if d.Template == "" {
			// A template may look the setup's Secrets up, and put them into an error in any form.
			secrets.Learn(func() redact.Words { return redact.Words{Values: d.SecretData()} })
		}
	}
	for i, step := range steps {
		if i == 0 || !step.RendersLike(steps[i-1]) {
			step.Chart.Teach(secrets, step.Values)
		}
	}
	// A scenario's `set` is public: it is part of scenario.yaml.
	hasFile := slices.ContainsFunc(s.Spec.Steps, func(step spec.StepSpec) bool { return step.Values != "" })
	for _, step := range steps {
		if s.IsUsers() || hasFile {
			for _, text := range step.Values.Texts {
				secrets.Hide(text)
			}
		}
		learnPatches(secrets, step.Deployment.HelmRelease.Spec)
	}
}

// learnPatches is for post-renderers, whose patches may hold what values do. Kustomize quotes a patch that it refuses.
func learnPatches(secrets *redact.Set, helmRelease json.RawMessage) {
	var own struct {
		PostRenderers []struct {
			Kustomize struct{ Patches []struct{ Patch string } }
		}
	}
	// What has another shape is refused by Flux's schema, and never run.
	_ = json.Unmarshal(helmRelease, &own)
	for _, written := range own.PostRenderers {
		for _, entry := range written.Kustomize.Patches {
			secrets.Hide(entry.Patch)
			var content any
			_ = yaml.Unmarshal([]byte(entry.Patch), &content)
			kube.EachString(content, func(_, text string) {
				secrets.Hide(text)
				secrets.Learn(func() redact.Words { return redact.Words{Values: []string{text}} })
			})
		}
	}
}

// mask also drops the workspace's path, which is gone by the time anyone reads it.
func (x *Session) mask(text string) string {
	return x.secrets.Text(cluster.WithoutTwins(strings.ReplaceAll(text, x.space.Dir, "$WORKSPACE")))
}

// maskedLog masks each write as one message. The log is masked again when it is saved, but then line by line.
type maskedLog struct {
	*os.File
	mask func(string) string
}

func (l maskedLog) Write(message []byte) (int, error) {
	_, err := l.WriteString(l.mask(string(message)))
	return len(message), err
}

func (x *Session) maskCell(cell *trace.Cell) {
	cell.Problem = redact.Abridge(x.mask(cell.Problem))
	for e := range cell.Setup {
		cell.Setup[e].Message = x.mask(cell.Setup[e].Message)
	}
	for i := range cell.Steps {
		step := &cell.Steps[i]
		step.Message = redact.Abridge(x.mask(step.Message))
		for a := range step.Earlier {
			step.Earlier[a].Message = redact.Abridge(x.mask(step.Earlier[a].Message))
		}
		for e := range step.Events {
			step.Events[e].Message = x.mask(step.Events[e].Message)
		}
		for b := range step.Blockers {
			step.Blockers[b].Message = x.mask(step.Blockers[b].Message)
		}
	}
}

// describe keeps the scenario with the results: its objects, and the templates worth reading beside a timeline.
func (x *Session) describe(s *scenario.Scenario) results.Scenario {
	described := results.Scenario{Name: s.Name, Argument: s.Argument, Spec: s.Spec, Expected: s.Expected, Objects: s.Objects()}
	if !s.IsUsers() {
		for _, c := range s.Charts() {
			for _, file := range c.Files {
				if strings.Contains(file.Name, "templates/") || strings.Contains(file.Name, "crds/") {
					described.Sources = append(described.Sources, results.Source{Name: path.Join(path.Base(c.Origin), file.Name), Text: x.MaskSource(string(file.Data))})
				}
			}
		}
		return described
	}
	for _, d := range s.Documents {
		if known := slices.ContainsFunc(described.Sources, func(source results.Source) bool { return source.Name == d.Template }); !known && showsSource(d) {
			described.Sources = append(described.Sources, results.Source{Name: d.Template, Text: x.MaskSource(d.Source)})
		}
	}
	described.Sources = append(described.Sources, x.outlines(s, described.Sources)...)
	return described
}

// outlineLines is how much of an object's template its outline has.
const outlineLines = 14

// outlines has the start of each object in the other templates, with no value. The lines between are empty.
func (x *Session) outlines(s *scenario.Scenario, whole []results.Source) (sources []results.Source) {
	kept := map[string][]string{}
	for _, d := range s.Documents {
		if d.Source == "" || slices.ContainsFunc(whole, func(source results.Source) bool { return source.Name == d.Template }) {
			continue
		}
		lines := redact.Outline(headOf(d.Source))
		if len(kept[d.Template]) != len(lines) {
			kept[d.Template] = make([]string, len(lines))
		}
		from := min(max(0, d.Line-3), len(lines))
		copy(kept[d.Template][from:], lines[from:min(len(lines), from+outlineLines)])
	}
	for _, name := range slices.Sorted(maps.Keys(kept)) {
		sources = append(sources, results.Source{Name: name, Text: x.secrets.Known(strings.TrimRight(strings.Join(kept[name], "\n"), "\n")), IsOutline: true})
	}
	return sources
}

// mostSource keeps a user's results small.
const mostSource = 64 << 10

// headOf returns the whole lines that fit into mostSource.
func headOf(source string) string {
	if len(source) < mostSource {
		return source
	}
	return source[:strings.LastIndex(source[:mostSource], "\n")+1]
}

// showsSource is true for a hook's template, which goes in whole.
func showsSource(d chart.Document) bool {
	return d.Hook() != "" && d.Source != "" && len(d.Source) < mostSource
}

// MaskSource hides Secret data and known secrets in a template's text.
func (x *Session) MaskSource(text string) string { return x.secrets.Known(redact.SecretBlocks(text)) }
