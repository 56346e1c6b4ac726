package generate

import (
	"fmt"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// The folders of a scenario's two charts.
const (
	firstChart = "chart"
	nextChart  = "next"
)

func (c Case) changes() bool {
	return slices.ContainsFunc(c.Objects, func(o Object) bool { return o.Traits.has(Change) })
}

// Files returns the text of the charts' files, by their paths in a scenario's folder.
func (c Case) Files() map[string]string {
	files := map[string]string{}
	c.writeChart(files, firstChart, 1)
	if c.changes() {
		c.writeChart(files, nextChart, 2)
	}
	return files
}

func (c Case) writeChart(files map[string]string, dir string, version int) {
	files[dir+"/Chart.yaml"] = fmt.Sprintf("apiVersion: v2\nname: explored\nversion: 0.%d.0\n", version)
	files[dir+"/templates/app.yaml"] = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: app\n"
	for _, o := range c.Objects {
		written, exists := o.inVersion(version)
		if !exists {
			continue
		}
		file := fmt.Sprintf("%s/templates/%s.yaml", dir, o.Name)
		if files[file] != "" {
			files[file] += "---\n"
		}
		files[file] += c.template(written)
	}
}

// inVersion applies the object's change. Only an edit stays as a trait.
func (o Object) inVersion(version int) (_ Object, exists bool) {
	change, isNext := o.Traits.value(Change), version > 1
	if change != edited || !isNext {
		o.Traits = o.Traits.without(Change)
	}
	switch {
	case change == added && !isNext, change == dropped && isNext:
		return o, false
	case change == renamed && isNext:
		o.Name += "-new"
	case change == becomesHook && !isNext, change == becomesPlain && isNext:
		o.Traits = o.Traits.without(Event, Weight, Policy, ArgoHook, ArgoPolicy, GenerateName)
	case change == mended && !isNext, change == startsFailing && isNext:
		o.Traits = o.Traits.with(Trait{Command, fails})
	}
	return o, true
}

// StepSpecs returns the steps as scenario.yaml has them. The first upgrade brings the next version.
func (c Case) StepSpecs() []spec.StepSpec {
	var specs []spec.StepSpec
	count := map[trace.Op]int{}
	for _, step := range c.Steps {
		count[step.Op]++
		written := spec.StepSpec{Op: step.Op}
		if count[step.Op] > 1 {
			written.Name = fmt.Sprintf("%s-%d", step.Op, count[step.Op])
		} else if step.Op == trace.Upgrade && c.changes() {
			written.Chart = nextChart
		}
		for _, t := range step.Traits {
			c.setOption(&written, t)
		}
		specs = append(specs, written)
	}
	return specs
}

func (c Case) setOption(step *spec.StepSpec, t Trait) {
	switch t.Key {
	case Wait:
		step.Helm.Wait = new(true)
	case Atomic:
		step.Helm.Atomic = new(true)
	case Automated:
		step.ArgoCD.Sync = spec.SyncAutomated
	case ServerSide:
		step.ArgoCD.ServerSideApply = new(true)
	case NoPrune:
		step.ArgoCD.Prune = new(false)
	case Retry:
		step.ArgoCD.Retry = 1
	case Flag:
		step.Helm.Flags = append(step.Helm.Flags, t.Value)
	case DeleteFirst:
		o, _ := c.named(t.Value)
		step.DeleteFirst = []trace.ID{trace.ID(o.Kind + "/" + o.Name)}
	default:
	}
}
