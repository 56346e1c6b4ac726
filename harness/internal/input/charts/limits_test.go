package charts

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

var (
	library = NewLibrary()
	bounded = chart.Renderers{Ways: []chart.Renderer{library.Render}}
)

func TestMain(m *testing.M) {
	if slices.Contains(os.Args, WorkerCommand) {
		Serve(os.Stdin, os.Stdout)
		return
	}
	m.Run()
}

func withTemplate(template string) *chart.Chart {
	return &chart.Chart{Origin: "c", Files: []chart.File{{Name: "Chart.yaml", Data: []byte(metadata("c"))}, {Name: "templates/c.yaml", Data: []byte(template)}}}
}

const endless = `{{ range until 100000 }}{{ range 100000 }}{{ end }}{{ end }}`

func TestRenderingStopsAtItsLimits(t *testing.T) {
	usual := library.limits
	t.Cleanup(func() { library.limits = usual })
	small := proc.Limits{Time: time.Minute, Bytes: 400 << 20}
	for _, c := range []struct {
		template string
		limits   proc.Limits
		want     string
	}{
		{endless, proc.Limits{Time: time.Second, Bytes: usual.Bytes}, "limit of 1s"},
		{`{{ $text := "x" }}{{ range until 64 }}{{ $text = print $text $text }}{{ end }}`, small, "limit of 400 MiB of memory"},
		{`{{ repeat 100000000000 "x" }}`, small, "limit of 400 MiB of memory"},
		{`spec: [{{ repeat 7000000 "1," }}1]`, small, "limit of 400 MiB of memory"},
		{`{{ repeat 70000000 "#" }}`, usual, "limit of 64 MiB of rendered text"},
		{"kind: List\nitems:\n- kind: List\n  items:\n{{- range until 5001 }}\n  - kind: ConfigMap\n{{- end }}", usual, "limit of 5000 objects"},
	} {
		library.limits = c.limits
		if _, err := render(t, withTemplate(c.template)); fault.ExitCode(err) != fault.ExitBadInput || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", c.template, err)
		}
	}
	if _, err := render(t, withTemplate("kind: ConfigMap")); err != nil {
		t.Errorf("the next chart gives %v", err)
	}
}

func TestRenderingEndsWithItsContext(t *testing.T) {
	interrupted := errors.New("interrupted")
	ctx, cancel := context.WithTimeoutCause(t.Context(), 200*time.Millisecond, interrupted)
	defer cancel()
	if _, err := bounded.Render(ctx, withTemplate(endless), chart.Values{}, chart.Release{Kubernetes: "1.34.3"}); !errors.Is(err, interrupted) {
		t.Errorf("got %v", err)
	}
}

func TestARecursiveTemplateGivesAShortMessage(t *testing.T) {
	_, err := render(t, withTemplate(`{{ define "a" }}{{ tpl "{{ include \"a\" . }}" . }}{{ end }}{{ include "a" . }}`))
	if fault.ExitCode(err) != fault.ExitBadInput || len(err.Error()) > 2100 || !strings.Contains(err.Error(), "nested reference") {
		t.Errorf("got %d bytes: %.3000v", len(err.Error()), err)
	}
}

func TestFallbacksAreTriedInTurnAndTheirWordsWin(t *testing.T) {
	refuses := func(helm, message string) chart.Renderer {
		return func(context.Context, *chart.Chart, chart.Values, chart.Release) (*chart.Rendering, error) {
			return nil, &chart.RefusalError{Helm: helm, Message: message}
		}
	}
	renders := func(context.Context, *chart.Chart, chart.Values, chart.Release) (*chart.Rendering, error) {
		return new(chart.Rendering), nil
	}
	missing := func(context.Context, *chart.Chart, chart.Values, chart.Release) (*chart.Rendering, error) {
		return nil, errors.New("no such Helm")
	}
	for _, c := range []struct {
		fallbacks []chart.Renderer
		exit      int
		want      string
	}{
		{nil, fault.ExitBadInput, `c: parse error at (c/templates/c.yaml:1): function "newer" not defined`},
		{[]chart.Renderer{refuses("3", "no"), renders}, fault.ExitOK, "<nil>"},
		{[]chart.Renderer{refuses("3", "no"), refuses("4", "no")}, fault.ExitBadInput, "c: no"},
		{[]chart.Renderer{refuses("3", "early"), refuses("4", "no"), refuses("3", "late")}, fault.ExitBadInput, "c: no engine renders it.\nHelm 4 says: no\nHelm 3 says: late"},
		{[]chart.Renderer{refuses("3", "no"), missing}, fault.ExitInconclusive, "c: no\nWhether an engine renders it could not be learnt: no such Helm"},
	} {
		_, err := chart.Renderers{Ways: slices.Concat(bounded.Ways, c.fallbacks)}.Render(t.Context(), withTemplate("{{ newer }}"), chart.Values{}, chart.Release{Kubernetes: "1.34.3"})
		if fault.ExitCode(err) != c.exit || fmt.Sprint(err) != c.want {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
