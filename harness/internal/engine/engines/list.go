// Package engines is the one list of the tools that hookdiff runs, and reads --engine against it.
package engines

import (
	"github.com/hookdiff/hookdiff/harness/internal/engine"
	"github.com/hookdiff/hookdiff/harness/internal/engine/argocd"
	"github.com/hookdiff/hookdiff/harness/internal/engine/flux"
	"github.com/hookdiff/hookdiff/harness/internal/engine/helm"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// All is every tool, in the order in which files list them.
var All = []engine.Tool{helm.Tool, argocd.Tool, flux.Tool}

func init() {
	for _, tool := range All {
		trace.Register(tool.Tool)
	}
}
