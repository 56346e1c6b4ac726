// Package engines is the one list of the tools that hookdiff runs, and reads --engine against it.
package engines

import (
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/argocd"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/flux"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/helm"
)

// All is every tool, in the order in which files list them.
var All = []engine.Tool{helm.Tool, argocd.Tool, flux.Tool}
