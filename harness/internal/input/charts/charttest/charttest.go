// Package charttest makes small charts for tests.
package charttest

import (
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// Kubernetes is the version that the charts are rendered for.
const Kubernetes = "1.34.3"

// Renderers renders in the test's own process.
func Renderers() chart.Renderers {
	return chart.Renderers{Kubernetes: Kubernetes, Ways: []chart.Renderer{charts.Unbounded().Render}}
}

// New takes each file's name, and then its text.
func New(files ...string) *chart.Chart {
	c := &chart.Chart{Files: []chart.File{{Name: "Chart.yaml", Data: []byte("apiVersion: v2\nname: c\nversion: 1.0.0\n")}}}
	for i := 0; i < len(files); i += 2 {
		c.Files = append(c.Files, chart.File{Name: files[i], Data: []byte(files[i+1])})
	}
	return c
}

// Render is a first install of the release r.
func Render(t *testing.T, c *chart.Chart, settings ...chart.Setting) ([]chart.Document, error) {
	release := chart.Release{Name: "r", Namespace: "default", Kubernetes: Kubernetes, Revision: 1}
	rendering, err := Renderers().Render(t.Context(), c, must.Get(chart.Values{}.With(settings)), release)
	if err != nil {
		return nil, err
	}
	return rendering.Documents, nil
}
