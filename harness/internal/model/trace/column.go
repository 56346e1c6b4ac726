package trace

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// Column is an engine with its settings. It is written as helm@3.22.1+wait, and with no setting as the engine.
type Column struct {
	Tool, Version string
	Settings      Settings
}

// LocalMark ends the version of a binary of the user's, which keeps a patched build apart from the release that it is based on.
// A number follows it for the second of two binaries that call themselves the same.
const LocalMark = "+local"

var localMark = regexp.MustCompile(`\+local\d*$`)

// ParseColumn reads any text, and String gives it back.
func ParseColumn(text string) Column {
	tool, version, hasVersion := strings.Cut(text, "@")
	if !hasVersion {
		tool, settings := CutSettings(text)
		return Column{Tool: tool, Settings: settings}
	}
	c := Column{Tool: tool}
	c.Version, c.Settings = CutSettings(version)
	if names := c.Settings.Names(); len(names) > 0 && localMark.MatchString("+"+names[0]) {
		c.Version += "+" + names[0]
		c.Settings = c.Settings[len(names[0])+1:]
	}
	return c
}

func (c Column) String() string {
	if c.Version == "" {
		return c.Tool + string(c.Settings)
	}
	return c.Tool + "@" + c.Version + string(c.Settings)
}

// MarshalText implements encoding.TextMarshaler.
func (c Column) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *Column) UnmarshalText(text []byte) error {
	*c = ParseColumn(string(text))
	return nil
}

// Title is "Argo CD 2.14.21+ssa".
func (c Column) Title() string {
	return strings.TrimSpace(ToolNamed(c.Tool).Title + " " + c.Version + string(c.Settings))
}

// Line is the column with only its major version, such as helm@3+wait.
func (c Column) Line() Column {
	c.Version, _, _ = strings.Cut(c.Version, ".")
	return c
}

// Plain is the column without its settings.
func (c Column) Plain() Column {
	c.Settings = ""
	return c
}

// IsAutomated is true if its settings let the tool decide by itself whether to act.
func (c Column) IsAutomated() bool { return c.Settings.Has(ToolNamed(c.Tool).Automation) }

// IsLocal is true for a binary of the user's.
func (c Column) IsLocal() bool { return localMark.MatchString(c.Version) }

// Released is the column of the release that a binary of the user's is based on.
func (c Column) Released() Column {
	c.Version = localMark.ReplaceAllString(c.Version, "")
	return c
}

// Compare gives the order in which files list columns: the tools as Tools has them, old before new, and plain first.
func (c Column) Compare(other Column) int {
	return cmp.Or(
		cmp.Compare(toolRank(c.Tool), toolRank(other.Tool)),
		cmp.Compare(c.Tool, other.Tool),
		semver.Compare("v"+c.Version, "v"+other.Version),
		cmp.Compare(c.Version, other.Version),
		cmp.Compare(c.Settings, other.Settings))
}

// Names writes each column.
func Names(columns []Column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.String()
	}
	return names
}

// Settings are a column's, each after a plus sign and in its tool's order: "+wait+atomic".
type Settings string

// CutSettings splits text at its first plus sign.
func CutSettings(text string) (string, Settings) {
	before, _, _ := strings.Cut(text, "+")
	return before, Settings(text[len(before):])
}

// Names lists the settings.
func (s Settings) Names() []string { return strings.Split(string(s), "+")[1:] }

// Has reports whether the setting is among them.
func (s Settings) Has(name string) bool { return slices.Contains(s.Names(), name) }
