package claim

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Selector picks engines: "all", "helm", "helm@3", "helm@3.19.0", "helm >=3.19.0 <4.0.0", or several of those joined by "or".
// Settings follow the name or the version, as in "helm@3+wait" and "helm+wait <4", and must be exactly the column's.
type Selector []engineRange

type engineRange struct {
	name     string
	versions *semver.Constraints
	settings trace.Settings
}

var (
	rangeForm = regexp.MustCompile(`^([a-z]+)(?:@(\d+(?:\.\d+){0,2}))?((?:\+[a-z]+)*)\s*([<>=!].*)?$`)
	or        = regexp.MustCompile(`\s+or\s+`)
)

// ParseSelector reads a key of `expect` or `races`.
func ParseSelector(text string) (Selector, error) {
	var selector Selector
	for _, part := range or.Split(strings.TrimSpace(text), -1) {
		selected, err := parseRange(part)
		if err != nil {
			return nil, err
		}
		selector = append(selector, selected)
	}
	return selector, nil
}

func parseRange(text string) (engineRange, error) {
	if text == "all" {
		return engineRange{}, nil
	}
	match := rangeForm.FindStringSubmatch(text)
	if match == nil || !trace.IsTool(match[1]) || (match[2] != "" && match[4] != "") {
		return engineRange{}, fmt.Errorf("%q selects no engine: write all, %s, a line such as helm@3, or a range such as helm <3.19.0",
			text, strings.Join(trace.ToolNames(), ", "))
	}
	selected := engineRange{name: match[1]}
	var err error
	if selected.settings, err = trace.ToolNamed(selected.name).OrderSettings(trace.Settings(match[3])); err != nil {
		return selected, fmt.Errorf("%q: %w", text, err)
	}
	if constraint := match[2] + match[4]; constraint != "" {
		if selected.versions, err = semver.NewConstraint(constraint); err != nil {
			return selected, fmt.Errorf("%q: %w", text, err)
		}
	}
	return selected, nil
}

// Matches takes an engine such as helm@3.22.1. A pre-release counts as the release that it leads to.
func (s Selector) Matches(column trace.Column) bool {
	return slices.ContainsFunc(s, func(r engineRange) bool { return r.matches(column) })
}

func (r engineRange) matches(column trace.Column) bool {
	if (r.name != "" && r.name != column.Tool) || r.settings != column.Settings {
		return false
	}
	version, err := semver.NewVersion(column.Version)
	return r.versions == nil || (err == nil && r.versions.Check(semver.New(version.Major(), version.Minor(), version.Patch(), "", "")))
}

// Selects is false for a selector that does not parse; files are validated when they are read.
func Selects(selector string, column trace.Column) bool {
	parsed, err := ParseSelector(selector)
	return err == nil && parsed.Matches(column)
}

// Narrow is the selector with the named tools in the place of "all".
func Narrow(selector string, tools []string) string {
	parts := or.Split(strings.TrimSpace(selector), -1)
	at := slices.Index(parts, "all")
	if at < 0 {
		return selector
	}
	return strings.Join(slices.Replace(parts, at, at+1, tools...), " or ")
}
