package chart

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/proc"
	"github.com/hookdiff/hookdiff/harness/internal/redact"
)

// renderLimits bound one rendering. kube-prometheus-stack, the largest public chart that we know, takes 2 s.
var renderLimits = proc.Limits{Time: 30 * time.Second, Bytes: 2 << 30}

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
	// Fallbacks are tried in turn on a chart that Helm's library refuses, since the engines decide what renders.
	Fallbacks []Renderer
}

// Render returns the first rendering that can be had. Its errors show none of the values.
func (r Renderers) Render(ctx context.Context, c *Chart, values Values, release Release) (*Rendering, error) {
	var refusals []*RefusalError
	for _, render := range append([]Renderer{renderWithLibrary}, r.Fallbacks...) {
		rendering, err := render(ctx, c, values, release)
		refusal := new(RefusalError)
		switch {
		case err == nil:
			rendering.By = render
			return rendering, nil
		case errors.Is(err, ErrNothingToAdd):
		case errors.As(err, &refusal):
			// An engine's word replaces the library's, and a later try of one Helm its earlier one.
			refusals = slices.DeleteFunc(refusals, func(earlier *RefusalError) bool { return earlier.Helm == "" || earlier.Helm == refusal.Helm })
			refusals = append(refusals, refusal)
		case len(refusals) > 0 && ctx.Err() == nil && !errors.As(err, new(*proc.LimitError)):
			return nil, fmt.Errorf("%s: %s\nWhether an engine renders it could not be learnt: %w", c.Origin, c.explain(refusals, values, release), err)
		default:
			return nil, c.RenderingStopped(err)
		}
	}
	return nil, fault.Inputf("%s: %s", c.Origin, c.explain(refusals, values, release))
}

// RenderingStopped words a Renderer's error that is no refusal. A limit is the chart's fault, and anything else is ours.
func (c *Chart) RenderingStopped(err error) error {
	if errors.As(err, new(*proc.LimitError)) {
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

func (out output) size() int {
	size := 0
	for _, text := range out.Files {
		size += len(text)
	}
	return size
}

// checkSize comes before the text is sent anywhere or parsed.
func (out output) checkSize() error {
	if out.size() > MaxRenderedBytes {
		return &proc.LimitError{Limit: fmt.Sprintf("%d MiB of rendered text", MaxRenderedBytes>>20)}
	}
	return nil
}

// safeToParse is the most text that cannot pass the limits when it is parsed, which may take a hundred times its size in memory.
const safeToParse = 12 << 20

// read parses the rendered text, and lets the worker try that first if there is much. helm is the version that rendered it.
func (out output) read(ctx context.Context, helm, namespace string) (*Rendering, error) {
	if out.size() > safeToParse {
		if _, err := askWorker(ctx, renderJob{OnlyParse: out.Files}); err != nil {
			return nil, err
		}
	}
	return out.parse(helm, namespace)
}

func (out output) parse(helm, namespace string) (*Rendering, error) {
	rendering := &Rendering{OutsideSchema: out.OutsideSchema}
	for _, name := range slices.Sorted(maps.Keys(out.Files)) {
		if strings.HasSuffix(name, "NOTES.txt") {
			continue
		}
		documents, err := out.readDocuments(name, MaxObjects-len(rendering.Documents))
		if errors.As(err, new(*proc.LimitError)) {
			return nil, err
		} else if err != nil {
			return nil, &RefusalError{Helm: helm, Message: err.Error()}
		}
		rendering.Documents = append(rendering.Documents, documents...)
	}
	placeDocuments(rendering.Documents, namespace)
	return rendering, nil
}
