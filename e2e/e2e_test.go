// Package e2e is the suite as `go test`: one feature for each scenario. `make e2e` runs it.
package e2e

import (
	"context"
	"fmt"
	"os"
	"testing"

	"sigs.k8s.io/e2e-framework/pkg/env"
	"sigs.k8s.io/e2e-framework/pkg/envconf"
	"sigs.k8s.io/e2e-framework/pkg/features"

	"github.com/hookdiff/hookdiff/harness"
)

var (
	environment = env.New()
	suite       *harness.Suite
)

func TestMain(m *testing.M) {
	var err error
	if suite, err = harness.FromEnvironment(); err != nil {
		fmt.Fprintln(os.Stderr, "hookdiff:", err)
		os.Exit(harness.ExitCode(err))
	}
	os.Exit(environment.Run(m))
}

// The cells share a cluster and run side by side, so they run first and the features then judge them.
// The framework's own Setup is of no use for that: after an error there it exits without a clean-up.
func TestScenarios(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a cluster")
	}
	if err := suite.Run(); err != nil {
		t.Fatal(err)
	}
	var all []features.Feature
	for _, name := range suite.Scenarios() {
		all = append(all, features.New(name).Assess("matrix", func(ctx context.Context, t *testing.T, _ *envconf.Config) context.Context {
			if skipped, err := suite.Judge(name); err != nil {
				t.Error(err)
			} else if skipped != "" {
				t.Skip(skipped)
			}
			return ctx
		}).Feature())
	}
	environment.Test(t, all...)
}
