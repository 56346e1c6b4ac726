package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/inject"
	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/claim"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// This file disturbs a step as its fault says.

func (c *cellRun) needsProxy(tool string) bool {
	// Whether the tool's wait is long enough depends on the machine, and says nothing of the chart.
	racesWithCRD := c.scenario.IsUsers() && trace.ToolNamed(tool).WaitsBrieflyForCRDs && c.footprint.usesOwnKinds
	return racesWithCRD || c.scenario.Proxied || c.scenario.HasFault(trace.Failures...) || c.scenario.HasFault(trace.Edit, trace.Revise)
}

// disturbsServers is true if a fault would hit every cell that shares the engine.
func (j *job) disturbsServers(e engine.Engine) bool {
	return j.scenario.HasFault(trace.Crash, trace.Lag) && e.HasServers()
}

// whyNoFault says why the tool cannot meet the fault, or is "".
func whyNoFault(tool trace.Tool, fault trace.Fault, write claim.Write) string {
	switch {
	case write.Status != "" && !tool.RunsHelm:
		return tool.Title + " keeps no record of Helm's"
	case fault.Kind == trace.Lag && tool.Polls:
		return tool.Title + " polls, so it has no watch that could be late"
	default:
		return ""
	}
}

// doWithFault is do for a step's first attempt. A fault that does not fire is an error, since the step then shows nothing of it.
func (c *cellRun) doWithFault(ctx context.Context, release engine.Release, index int, request engine.Request) (engine.Result, error) {
	fault, e := *c.scenario.Steps[index].Fault, c.engines[index]
	// It was read when the scenario was loaded.
	write, _ := claim.ParseWrite(fault.At)
	if why := whyNoFault(trace.ToolNamed(e.Column().Tool), fault, write); why != "" {
		return engine.Result{Outcome: trace.Unsupported, Message: why}, nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	request.IsRefused = fault.Kind == trace.Refuse
	disarm := c.arm(ctx, release, index, write, request)
	result, err := do(ctx, release, e, request)
	fired, actErr := disarm()
	if result.Outcome == trace.Unsupported {
		return result, err
	}
	c.cell.Steps[index].Fault = &trace.Injection{Fault: fault, Fired: fired}
	if proxy := c.crew.proxies[e.Column().Tool]; proxy != nil {
		result.Message = strings.ReplaceAll(result.Message, proxy.Address(), "API-SERVER")
	}
	if !fired && err == nil && !c.scenario.MayMissFault {
		err = fmt.Errorf("the fault did not fire: it was to be that %s", fault)
	}
	return result, errors.Join(err, actErr)
}

func (c *cellRun) arm(ctx context.Context, release engine.Release, index int, write claim.Write, request engine.Request) (disarm func() (fired bool, err error)) {
	step := c.scenario.Steps[index]
	trap := inject.Trap{Fault: *step.Fault, Action: write.Action, Again: write.Again}
	trap.IsOn = func(w inject.Write) bool { return c.isOn(write, w) }
	switch trap.Kind {
	case trace.FailOnce:
		return c.simulated.FailOnce(c.scenario.RefIn(c.release, write.Object))
	case trace.Crash:
		trap.Act = release.Crash
	case trace.Lag:
		trap.CaughtUp = c.signalWhen(ctx, trap.Until)
	case trace.Edit:
		trap.Act = func() error { return c.edit(ctx, trap.Fault) }
	case trace.Revise:
		request.Op, request.Values = trace.Upgrade, step.Revised
		trap.Act = func() error { return release.Revise(ctx, request) }
	default:
	}
	return c.crew.proxies[c.engines[index].Column().Tool].Arm(trap).Disarm
}

// isOn also keeps the writes of other cells out, which may share the proxy.
func (c *cellRun) isOn(wanted claim.Write, w inject.Write) bool {
	ref := trace.Ref{Group: kube.CustomGroup(w.Resource.Group), Kind: c.site.recorder.KindOf(w.Resource), Namespace: w.Namespace, Name: w.Name}
	if wanted.Status != "" {
		return ref.Kind == "Secret" && ref.Namespace == c.namespace && w.Labels["owner"] == "helm" && w.Labels["status"] == wanted.Status
	}
	return c.cell.Namer().ID(ref, w.GenerateName) == wanted.Object
}

// edit writes as kubectl does, and so as another field manager than any engine.
func (c *cellRun) edit(ctx context.Context, fault trace.Fault) error {
	if _, err := c.scope.Drain(ctx); err != nil {
		return err
	}
	objects := c.scope.Live()
	at := slices.IndexFunc(objects, func(live record.Live) bool { return c.cell.Namer().Object(live.Object) == fault.Object })
	if at < 0 {
		return fmt.Errorf("%s is not there to be edited when %s", fault.Object, fault.At)
	}
	client := dynamic.NewForConfigOrDie(c.site.identities[trace.ActorUser]).Resource(objects[at].Resource).Namespace(objects[at].Namespace)
	_, err := client.Patch(ctx, objects[at].Name, types.MergePatchType, []byte(fault.Patch), metav1.PatchOptions{FieldManager: "kubectl-patch"})
	return err
}
