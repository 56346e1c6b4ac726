package claim

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// Selector picks engines: "all", "helm", "helm@3", "helm@3.19.0" or "helm >=3.19.0 <4.0.0".
type Selector struct {
	name     string
	versions *semver.Constraints
}

var selectorForm = regexp.MustCompile(`^(helm|argocd)(?:@(\d+(?:\.\d+){0,2})|\s*([<>=!].*))?$`)

// ParseSelector reads a key of `expect` or `races`.
func ParseSelector(text string) (Selector, error) {
	if text = strings.TrimSpace(text); text == "all" {
		return Selector{}, nil
	}
	match := selectorForm.FindStringSubmatch(text)
	if match == nil {
		return Selector{}, fmt.Errorf("%q selects no engine: write all, helm, argocd, a line such as helm@3, or a range such as helm <3.19.0", text)
	}
	selector := Selector{name: match[1]}
	if constraint := match[2] + match[3]; constraint != "" {
		var err error
		if selector.versions, err = semver.NewConstraint(constraint); err != nil {
			return selector, fmt.Errorf("%q: %w", text, err)
		}
	}
	return selector, nil
}

// Matches takes an engine such as helm@3.22.1. A pre-release counts as the release that it leads to.
func (s Selector) Matches(engine string) bool {
	if s.name != "" && s.name != trace.EngineName(engine) {
		return false
	}
	version, err := semver.NewVersion(strings.TrimPrefix(engine, trace.EngineName(engine)+"@"))
	return s.versions == nil || (err == nil && s.versions.Check(semver.New(version.Major(), version.Minor(), version.Patch(), "", "")))
}

// Selects is false for a selector that does not parse; files are validated when they are read.
func Selects(selector, engine string) bool {
	parsed, err := ParseSelector(selector)
	return err == nil && parsed.Matches(engine)
}
