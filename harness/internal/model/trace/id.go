package trace

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// ReleasePlaceholder stands for a cell's release name, which differs between the cells of one cluster.
const ReleasePlaceholder = "RELEASE"

// ID names an object alike in every cell: "Kind/name", or "Kind/namespace/name" outside the release's namespace.
type ID string

// Kind is the ID's first part, without a group.
func (id ID) Kind() string {
	kind, _, _ := strings.Cut(string(id), "/")
	kind, _, _ = strings.Cut(kind, ".")
	return kind
}

// Name is the ID's last part.
func (id ID) Name() string { return string(id[strings.LastIndex(string(id), "/")+1:]) }

// Namer turns one cell's names into IDs.
type Namer struct {
	Namespace string
	// Generated is a release name that hookdiff made up. A name that the user chose stays as it is.
	Generated string
	// SharedKinds lists those that the chart has in several API groups. The ID of such a custom resource starts with Kind.group.
	SharedKinds []string
}

// ReleaseName makes up the nth release name. All sort alike against a chart's other names, and none contains another.
func ReleaseName(n int) string { return fmt.Sprintf("rel%06d", n) }

var madeUpRelease = regexp.MustCompile(`^rel\d{6}$`)

// Namer returns the cell's Namer.
func (c Cell) Namer() Namer {
	namer := Namer{Namespace: c.Namespace, SharedKinds: c.SharedKinds}
	if c.Release == c.Namespace && madeUpRelease.MatchString(c.Release) {
		namer.Generated = c.Release
	}
	return namer
}

// ID names ref. generateName is empty unless the API server or the engine chose the name.
func (n Namer) ID(ref Ref, generateName string) ID {
	name := ref.Name
	if generateName != "" {
		name = generateName + "*"
	}
	if ref.Namespace != "" && ref.Namespace != n.Namespace {
		name = ref.Namespace + "/" + name
	}
	if ref.Group != "" && slices.Contains(n.SharedKinds, ref.Kind) {
		ref.Kind += "." + n.Text(ref.Group)
	}
	return ID(ref.Kind + "/" + n.Text(name))
}

// Event names the event's object.
func (n Namer) Event(e Event) ID { return n.ID(e.Ref, e.GenerateName) }

// Object names the object.
func (n Namer) Object(o Object) ID { return n.ID(o.Ref, o.GenerateName) }

// Text replaces the made-up release name in text.
func (n Namer) Text(text string) string {
	if n.Generated == "" {
		return text
	}
	return strings.ReplaceAll(text, n.Generated, ReleasePlaceholder)
}
