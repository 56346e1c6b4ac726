package engines

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Named returns the descriptor of a tool for which trace.IsTool is true.
func Named(name string) engine.Tool {
	return All[slices.IndexFunc(All, func(tool engine.Tool) bool { return tool.Name == name })]
}

// Pinned returns the pinned release of every line.
func Pinned() []trace.Column {
	var pinned []trace.Column
	for _, tool := range All {
		pinned = append(pinned, engine.PinnedLines(tool.Name)...)
	}
	return pinned
}

// Lines returns the name of every pinned line, such as helm@3.
func Lines() []string {
	var lines []string
	for _, release := range Pinned() {
		lines = append(lines, release.Line().String())
	}
	return lines
}

// NewestLine is helm@4 for "helm".
func NewestLine(name string) trace.Column {
	pinned := engine.PinnedLines(name)
	return pinned[len(pinned)-1].Line()
}

// Default is the default of --engine for scenarios: the oldest line of each original tool, on which the founding reports were made.
func Default() []string {
	var lines []string
	for _, tool := range All {
		if tool.Original {
			lines = append(lines, engine.PinnedLines(tool.Name)[0].Line().String())
		}
	}
	return lines
}

// ForCheck is the default for a user's chart: the newest line of each original tool, which upstream still supports.
func ForCheck() []string {
	var lines []string
	for _, tool := range All {
		if tool.Original {
			lines = append(lines, NewestLine(tool.Name).String())
		}
	}
	return lines
}

// newest stands for the latest release of a tool's newest pinned line.
const newest = "newest"

// Parse reads --engine. It keeps the order given, and names each choice once.
func Parse(list []string) ([]engine.Choice, error) {
	if len(list) == 0 {
		list = Default()
	}
	var choices []engine.Choice
	for _, entry := range list {
		parsed, err := parseEntry(strings.TrimSpace(entry))
		if err != nil {
			return nil, err
		}
		for _, choice := range parsed {
			if !slices.Contains(choices, choice) {
				choices = append(choices, choice)
			}
		}
	}
	return choices, nil
}

// ParseRelease reads a flag that names one line or release. With no entry it is the zero column.
func ParseRelease(flag, entry string) (trace.Column, error) {
	if entry == "" {
		return trace.Column{}, nil
	}
	choice, err := parseChoice(strings.TrimSpace(entry))
	if err != nil || choice.Path != "" {
		return trace.Column{}, fault.Inputf("%s %q: write one line (%s) or an exact version such as helm@3.19.0", flag, entry, strings.Join(Lines(), ", "))
	}
	return choice.Column, nil
}

// Check refuses a list that does not parse.
func Check(list []string) error {
	_, err := Parse(list)
	return err
}

func parseEntry(entry string) ([]engine.Choice, error) {
	if entry != "all" {
		choice, err := parseChoice(entry)
		return []engine.Choice{choice}, err
	}
	var choices []engine.Choice
	for _, release := range Pinned() {
		if trace.ToolNamed(release.Tool).Original {
			choices = append(choices, engine.Choice{Column: release})
		}
	}
	return choices, nil
}

var exactVersion = regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.]+)?$`)

func parseChoice(entry string) (engine.Choice, error) {
	named, program, hasProgram := strings.Cut(entry, "=")
	choice := engine.Choice{Column: trace.ParseColumn(named)}
	unknown := fault.Inputf("--engine %q: write all, a line (%s), an exact version such as helm@3.19.0, or helm=PATH for a binary of your own; "+
		"settings follow as in helm@3+wait or helm+wait=PATH",
		entry, strings.Join(Lines(), ", "))
	if !trace.IsTool(choice.Tool) {
		return choice, unknown
	}
	var err error
	if choice.Settings, err = trace.ToolNamed(choice.Tool).OrderSettings(choice.Settings); err != nil {
		return choice, fault.Inputf("--engine %s: %w", entry, err)
	}
	if hasProgram {
		if choice.Version != "" || program == "" {
			return choice, unknown
		}
		if choice.Path, err = findProgram(program); err != nil {
			return choice, fault.Inputf("--engine %s: not a program that can be run: %w", entry, errors.Unwrap(err))
		}
		return choice, nil
	}
	for _, release := range engine.PinnedLines(choice.Tool) {
		// A tool's name alone is its oldest line.
		if choice.Version == "" || choice.Version == release.Line().Version {
			choice.Version = release.Version
		}
	}
	choice.Version = strings.TrimPrefix(choice.Version, "v")
	if choice.Version == newest {
		return choice, nil
	}
	if !exactVersion.MatchString(choice.Version) {
		return choice, unknown
	}
	if err := Named(choice.Tool).CheckVersion(choice.Version); err != nil {
		return choice, fault.Inputf("--engine %s: %w", entry, err)
	}
	return choice, nil
}

// findProgram takes a file of that name before one on PATH.
func findProgram(program string) (string, error) {
	if _, err := os.Stat(program); err != nil {
		if found, err := exec.LookPath(program); err == nil {
			program = found
		}
	}
	program, err := filepath.Abs(program)
	if err != nil {
		return "", err
	}
	return exec.LookPath(program)
}

// Schema returns the CRD that the choice holds its users' manifests to, or nil if it has none. A binary of the user's gets that of the newest pinned release.
func Schema(ctx context.Context, cache *tools.Cache, choice engine.Choice) ([]byte, error) {
	file := Named(choice.Tool).Schema
	if file == nil {
		return nil, nil
	}
	if pinned := engine.PinnedLines(choice.Tool); choice.Path != "" || !semver.IsValid("v"+choice.Version) {
		choice.Column = pinned[len(pinned)-1]
	}
	text, err := cache.Read(ctx, file(choice.Version))
	if err != nil {
		return nil, engine.Unavailable(ctx, cache, choice.Column, err)
	}
	return text, nil
}
