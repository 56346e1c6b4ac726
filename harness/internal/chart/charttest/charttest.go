// Package charttest makes small charts for tests.
package charttest

import (
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/chart"
	"github.com/hookdiff/hookdiff/harness/internal/must"
)

// Kubernetes is the version that the charts are rendered for.
const Kubernetes = "1.34.3"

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
	rendering, err := chart.Renderers{}.Render(t.Context(), c, must.Get(chart.Values{}.With(settings)), release)
	if err != nil {
		return nil, err
	}
	return rendering.Documents, nil
}
