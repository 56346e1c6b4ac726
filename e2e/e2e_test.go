// Package e2e is the suite as `go test`: a feature for each scenario, and an assessment for each step. `make e2e` runs it.
package e2e

import (
	"context"
	"fmt"
	"os"
	"sync"
	"testing"

	"sigs.k8s.io/e2e-framework/pkg/env"
	"sigs.k8s.io/e2e-framework/pkg/envconf"
	"sigs.k8s.io/e2e-framework/pkg/features"

	"github.com/hookdiff/hookdiff/harness"
)

var (
	config      *envconf.Config
	environment env.Environment
	suite       *harness.Suite
)

func TestMain(m *testing.M) {
	var err error
	if config, err = envconf.NewFromFlags(); err == nil {
		suite, err = harness.FromEnvironment()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "hookdiff:", err)
		os.Exit(harness.ExitCode(err))
	}
	environment = env.NewWithConfig(config)
	os.Exit(environment.Run(m))
}

// The cells share a cluster and run side by side, so they must all be known before the first starts. Each feature that
// `go test` and the framework select gives its name and pauses; the first to go on runs them all, and each then judges its own.
// The environment's own Setup is of no use for that: it comes before the selection, and after an error it exits without a clean-up.
func TestScenarios(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a cluster")
	}
	var selected []string
	runSelected := sync.OnceValue(func() error {
		suite.Keep(selected)
		return suite.Run()
	})
	var all []features.Feature
	for _, name := range suite.Scenarios() {
		feature := features.New(name).Setup(func(ctx context.Context, t *testing.T, _ *envconf.Config) context.Context {
			selected = append(selected, name)
			t.Parallel()
			if err := runSelected(); err != nil {
				t.Fatal(err)
			}
			return ctx
		})
		for key, values := range suite.Labels(name) {
			for _, value := range values {
				feature.WithLabel(key, value)
			}
		}
		for _, step := range suite.Steps(name) {
			feature.Assess(step, assess(func() (string, error) { return suite.JudgeStep(name, step) }))
		}
		feature.Assess("matrix", assess(func() (string, error) { return suite.Judge(name) }))
		all = append(all, feature.Feature())
	}
	environment.Test(t, all...)
	if len(selected) == 0 && !config.DryRunMode() {
		t.Errorf("the flags select none of the %d scenarios; SCENARIO=all selects from the whole catalogue", len(all))
	}
}

func assess(judge func() (skipped string, err error)) features.Func {
	return func(ctx context.Context, t *testing.T, _ *envconf.Config) context.Context {
		if skipped, err := judge(); err != nil {
			t.Error(err)
		} else if skipped != "" {
			t.Skip(skipped)
		}
		return ctx
	}
}
