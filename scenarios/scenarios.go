// Package scenarios is the catalogue: one folder for each scenario.
package scenarios

import "embed"

// FS is compiled into hookdiff, so that it works outside a checkout.
//
//go:embed all:*
var FS embed.FS
