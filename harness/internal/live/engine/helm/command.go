package helm

import (
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// command is what a step's command line is made of, in a run and in reproduce.sh alike.
type command struct {
	version              string
	settings             trace.Settings
	release, namespace   string
	chartDir, valuesFile string
	timeout              string
}

func (c command) arguments(request engine.Request) []string {
	var inputs []string
	if request.Op.Deploys() {
		inputs = chart.Arguments(c.chartDir, c.valuesFile, request.Values, request.SkipSchema)
	}
	place := []string{"--namespace", c.namespace, "--timeout", c.timeout}
	return slices.Concat([]string{string(request.Op), c.release}, inputs, c.flags(request), place)
}

// flags spells the step's options and the column's settings as that version of Helm does, for the commands that have them.
func (c command) flags(request engine.Request) []string {
	options := request.Helm
	var flags []string
	if spec.Chosen(options.Wait, c.settings.Has(trace.HelmWait) && request.Op != trace.Test) {
		flags = append(flags, "--wait")
	}
	if spec.Chosen(options.Atomic, c.settings.Has(trace.HelmAtomic) && request.Op.Deploys()) {
		flags = append(flags, c.atomicFlag())
	}
	if request.TakesOver && request.Op == trace.Upgrade {
		flags = append(flags, "--install", "--take-ownership")
	}
	if request.IsRetry && request.Op == trace.Uninstall {
		flags = append(flags, "--ignore-not-found")
	}
	if options.NoHooks {
		flags = append(flags, "--no-hooks")
	}
	if options.Logs {
		flags = append(flags, "--logs")
	}
	if c.isHelm3() {
		options.Flags, _ = spec.InHelm3(options.Flags)
	}
	return append(flags, options.Flags...)
}

func (c command) isHelm3() bool { return strings.HasPrefix(c.version, "3.") }

func (c command) atomicFlag() string {
	if c.isHelm3() {
		return "--atomic"
	}
	return "--rollback-on-failure"
}

var script = engine.Script{
	Needs: "helm",
	Begin: func(namespaceAdmin bool) string {
		if !namespaceAdmin {
			return ""
		}
		return `kubectl create rolebinding installer --namespace "$ns" --clusterrole admin --user installer`
	},
	Step: scriptStep,
	// A shell keeps SIGINT from a command in the background, and Helm treats the two alike.
	Interrupt: `kill -TERM $!`,
	End:       `helm uninstall "$release" --namespace "$ns" --no-hooks >/dev/null 2>&1`,
}

func scriptStep(step engine.ScriptStep) string {
	args := command{
		version:    step.Column.Version,
		settings:   step.Column.Settings,
		release:    engine.Variable("release"),
		namespace:  engine.Variable("ns"),
		chartDir:   step.ChartDir,
		valuesFile: step.ValuesFile,
		timeout:    engine.Variable("timeout") + "s",
	}.arguments(step.Request)
	if step.NamespaceAdmin {
		args = append(args, "--kube-as-user", "installer")
	}
	return "helm " + engine.Quote(args...)
}
