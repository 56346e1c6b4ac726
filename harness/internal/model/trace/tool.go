package trace

import (
	"fmt"
	"slices"
	"strings"
)

// Tool is the part of an installer's descriptor that it takes to read its traces.
type Tool struct {
	// Name starts its columns, and is its actor in the audit log.
	Name, Title string
	// Original is true for the tools of hookdiff's first release. `--engine all`, and `all` in a scenario of format 1, mean those.
	Original bool
	// RunsHelm is true if Helm's own code runs its hooks and renders with the cluster at hand.
	RunsHelm bool
	// Polls is true if it reads the cluster again and again, so that a late watch does not touch it.
	Polls bool
	// WaitsBrieflyForCRDs is true if it goes on to a CRD's resources after some seconds, whether or not their kind is served.
	WaitsBrieflyForCRDs bool
	// Steps are those that it has. Any other is unsupported.
	Steps []Op
	// Quirks tells those of one of its releases. It is nil for a tool that has none.
	Quirks func(version string) Quirks
	// Settings names those that a column of it may have, in the order in which they are written.
	Settings []string
	// Automation names the setting with which it decides by itself whether to act, or is "".
	Automation string
	// SideBySide reports whether the tool may make two neighbouring requests of one action in either order.
	SideBySide func(a, b Event, op Op) bool
}

// Quirks are ways of a tool that one trace does not show, since they depend on timing or leave no event. A scenario proves each.
type Quirks struct {
	// MayMissExpiredHook is true if it waits for ever when a hook's TTL removes the hook before it has read the result.
	MayMissExpiredHook bool
	// TrustsExpiredHook is true if it takes a hook that its TTL has removed for one that succeeded.
	TrustsExpiredHook bool
	// TracksByLabel is true if it takes every object with the label app.kubernetes.io/instance for its own.
	TracksByLabel bool
}

// Quirks are those of the column's tool and version.
func (c Column) Quirks() Quirks {
	if of := ToolNamed(c.Tool).Quirks; of != nil {
		return of(c.Version)
	}
	return Quirks{}
}

// Tools returns every tool, in the order in which files list them. Each is described in a file of its own.
func Tools() []Tool { return []Tool{Helm, ArgoCD, Flux} }

// ToolNames returns the names of Tools.
func ToolNames() []string {
	var names []string
	for _, tool := range Tools() {
		names = append(names, tool.Name)
	}
	return names
}

// toolRank puts an unknown tool last.
func toolRank(name string) int {
	if i := slices.IndexFunc(Tools(), func(tool Tool) bool { return tool.Name == name }); i >= 0 {
		return i
	}
	return len(Tools())
}

// IsTool reports whether the name is a known tool's.
func IsTool(name string) bool { return toolRank(name) < len(Tools()) }

// ToolNamed returns the tool. A run that a later release saved may name one that is not known, of whose order nothing is claimed.
func ToolNamed(name string) Tool {
	if !IsTool(name) {
		return Tool{Name: name, Title: name, SideBySide: func(Event, Event, Op) bool { return true }}
	}
	return Tools()[toolRank(name)]
}

// OrderSettings returns the settings in the tool's order, each once, or says which there are.
func (t Tool) OrderSettings(written Settings) (Settings, error) {
	for _, name := range written.Names() {
		if len(t.Settings) == 0 {
			return "", fmt.Errorf("%s has no settings", t.Name)
		}
		if !slices.Contains(t.Settings, name) {
			return "", fmt.Errorf("%s has no setting %q; there are %s", t.Name, name, strings.Join(t.Settings, ", "))
		}
	}
	var ordered Settings
	for _, name := range t.Settings {
		if written.Has(name) {
			ordered += Settings("+" + name)
		}
	}
	return ordered, nil
}
