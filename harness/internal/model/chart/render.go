package chart

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
)

// Release is what a chart is rendered for.
type Release struct {
	Name, Namespace string
	Kubernetes      string
	Revision        int
	IsUpgrade       bool
	// Setup is what the cluster holds already. The kinds of the CRDs among it count as served.
	Setup []*unstructured.Unstructured
}

// Rendering is what a chart declares.
type Rendering struct {
	Documents []Document
	// OutsideSchema is true if a values schema refers to a URL or file. Helm would follow it, so such a schema is not checked.
	OutsideSchema bool
	// UnknownEvents holds the hook annotation of each object that `helm template` dropped for it, and that Documents so lacks.
	UnknownEvents []string
	// By is the Renderer that made it.
	By Renderer
}

// Renderer renders a chart. An error of the chart's is a *RefusalError, and any other ends the search for a Renderer that can.
type Renderer func(ctx context.Context, c *Chart, values Values, release Release) (*Rendering, error)

// ErrNothingToAdd is a Renderer's answer for a chart that it would treat as an earlier one did.
var ErrNothingToAdd = errors.New("this way to render has nothing to add")

// RefusalError says that one Helm does not render the chart.
type RefusalError struct {
	// Helm is that Helm's version, or "" for the library inside hookdiff.
	Helm    string
	Message string
}

func (e *RefusalError) Error() string { return e.Message }

// Renderers says how charts are rendered.
type Renderers struct {
	// Kubernetes is the version to render for.
	Kubernetes string
	// Ways are tried in turn. Helm's library comes first, and then the engines, which decide what renders.
	Ways []Renderer
}

// Render returns the first rendering that can be had. Its errors show none of the values.
func (r Renderers) Render(ctx context.Context, c *Chart, values Values, release Release) (*Rendering, error) {
	var refusals []*RefusalError
	for _, render := range r.Ways {
		rendering, err := render(ctx, c, values, release)
		refusal := new(RefusalError)
		switch {
		case err == nil:
			rendering.By = render
			c.placeBuilt(rendering.Documents)
			return rendering, nil
		case errors.Is(err, ErrNothingToAdd):
		case errors.As(err, &refusal):
			// An engine's word replaces the library's, and a later try of one Helm its earlier one.
			refusals = slices.DeleteFunc(refusals, func(earlier *RefusalError) bool { return earlier.Helm == "" || earlier.Helm == refusal.Helm })
			refusals = append(refusals, refusal)
		case len(refusals) > 0 && ctx.Err() == nil && !errors.As(err, new(*fault.LimitError)):
			return nil, fmt.Errorf("%s: %s\nWhether an engine renders it could not be learnt: %w", c.Origin, c.explain(refusals, values, release), err)
		default:
			return nil, c.RenderingStopped(err)
		}
	}
	return nil, fault.Input(unrenderedError{sync.OnceValue(func() string { return c.Origin + ": " + c.explain(refusals, values, release) })})
}

// unrenderedError is worded only when it is read. Masking takes long for a large chart, and a search among values reads none of its refusals.
type unrenderedError struct{ text func() string }

func (e unrenderedError) Error() string { return e.text() }

// RenderingStopped words a Renderer's error that is no refusal. A limit is the chart's fault, and anything else is ours.
func (c *Chart) RenderingStopped(err error) error {
	if errors.As(err, new(*fault.LimitError)) {
		return fault.Inputf("%s: its rendering was stopped, since %w", c.Origin, err)
	}
	return err
}

// explain gives each different message once, and names the Helm only where they differ.
func (c *Chart) explain(refusals []*RefusalError, values Values, release Release) string {
	var secrets redact.Set
	c.Teach(&secrets, values)
	for _, text := range values.Texts {
		secrets.Hide(text)
	}
	// A template may have looked these up.
	for _, d := range Plain(release.Setup, release.Namespace) {
		secrets.Learn(func() redact.Words { return redact.Words{Values: d.SecretData()} })
	}
	var messages, lines []string
	for _, refusal := range refusals {
		if message := redact.Abridge(secrets.Text(redact.ParserError(refusal.Message))); !slices.Contains(messages, message) {
			messages = append(messages, message)
			lines = append(lines, "Helm "+refusal.Helm+" says: "+message)
		}
	}
	if len(messages) == 1 {
		return messages[0]
	}
	return "no engine renders it.\n" + strings.Join(lines, "\n")
}

// placeBuilt gives each document of a template that was made of a built object the place of that object.
func (c *Chart) placeBuilt(documents []Document) {
	built := map[string]File{}
	for _, file := range c.Files {
		if file.StandsFor.File != "" {
			built[file.Name] = file
		}
	}
	for i, d := range documents {
		if file, isBuilt := built[d.Template]; isBuilt {
			// Its text may hold the values of a chart.
			documents[i].Template, documents[i].Line, documents[i].Source = file.StandsFor.File, file.StandsFor.Line, ""
		}
	}
}
