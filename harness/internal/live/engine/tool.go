package engine

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"golang.org/x/mod/semver"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Tool is an installer's descriptor: all that hookdiff knows of it. Its pinned lines are data, in fixtures/pins.yaml.
type Tool struct {
	trace.Tool
	// JudgesHealth is true if it waits for custom resources by rules of its own, which Site.AssumeHealthy switches off.
	JudgesHealth bool

	// CRDs is the YAML of the kinds that it adds to a cluster.
	CRDs []byte
	// Schema names the CRD of the manifest with which its users deploy a release. It is nil for a tool that has none.
	Schema func(version string) tools.SourceFile
	// Module is the path of the Go module whose releases are the tool's.
	Module func(version string) string
	// CheckVersion refuses a release that hookdiff cannot run.
	CheckVersion func(version string) error
	// Get fetches what is missing, and reads the version from the binary.
	Get func(ctx context.Context, cache *tools.Cache, choice Choice) (Engine, error)
	// Renderer returns a helm program that renders as the engine does.
	Renderer func(ctx context.Context, cache *tools.Cache, choice Choice) (Program, error)
	// Entries names what a pinned release needs in the cache, its own program first.
	Entries func(version string) []string

	// Upstream is a part of every link to its project.
	Upstream string
	// HowItRan tells a maintainer how hookdiff's way to run it differs from the usual one. It may be "".
	HowItRan string
	// BugReport lays a report out under the headings of the project's own template.
	BugReport func(Report) []Section
	Script    Script
}

// Choice is one entry of --engine: an exact version, or a binary of the user's, whose Version is then not known yet.
type Choice struct {
	trace.Column
	Path string
	// Twin sets the binary apart from an earlier one that tells the same version.
	Twin string
}

// Program is a binary, and the version that it tells.
type Program struct{ Path, Version string }

// Fetch returns the choice's program: the user's own, or the one of that name from the recipe. version asks a binary what it is.
func (c Choice) Fetch(ctx context.Context, cache *tools.Cache, recipe tools.Recipe, name string, version func(path string) (string, error)) (Program, error) {
	program := Program{Path: c.Path}
	if c.Path == "" {
		dir, err := cache.Get(ctx, recipe)
		if err != nil {
			return program, Unavailable(ctx, cache, c.Column, err)
		}
		program.Path = filepath.Join(dir, name)
	}
	var err error
	if program.Version, err = version(program.Path); err != nil {
		return program, cmp.Or(context.Cause(ctx), fault.Inputf("%s does not tell its version as %s does (%w)", program.Path, c.Tool, err))
	}
	if c.Path != "" {
		program.Version += trace.LocalMark + c.Twin
	}
	return program, nil
}

// Unavailable words the failure to get an engine, with the other ways to have it.
func Unavailable(ctx context.Context, cache *tools.Cache, column trace.Column, cause error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	other := "pass --download for the official binary"
	if cache.Download {
		other = "drop --download to build it"
	}
	return fmt.Errorf("%s %w: %w\nCheck the version, %s, or name a binary of your own with --engine %s=PATH",
		column.Plain(), fault.ErrUnavailable, cause, other, column.Tool)
}

// PinnedLines returns the pinned release of each of a tool's lines, the oldest first.
func PinnedLines(tool string) []trace.Column {
	var pinned []trace.Column
	for line, version := range tools.Pins().Lines {
		if trace.ParseColumn(line).Tool == tool {
			pinned = append(pinned, trace.Column{Tool: tool, Version: version})
		}
	}
	slices.SortFunc(pinned, func(a, b trace.Column) int { return semver.Compare("v"+a.Version, "v"+b.Version) })
	return pinned
}

// Report is the parts of a bug report, as Markdown.
type Report struct {
	Happened, Expected, Reproduction string
	Timelines, Versions, Kubernetes  string
	// Log quotes the lines about the cell, from the log of one of the engine's servers, that match.
	Log func(server string, telling *regexp.Regexp) string
}

// Section is a heading of a bug report, and the text below it.
type Section struct{ Heading, Text string }
