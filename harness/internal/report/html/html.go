// Package html writes a run as one page that needs no network. The page's script draws a timeline
// only when it is opened, and puts a chart's text only into text nodes.
package html

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"

	"github.com/hookdiff/hookdiff/harness/internal/results"
)

var (
	//go:embed page.html
	pageText string
	//go:embed page.css
	style string
	//go:embed timeline.js
	timelineScript string
	//go:embed page.js
	pageScript string

	page = template.Must(template.New("page").Parse(pageText))
)

// Encode returns the page.
func Encode(run *results.Run) ([]byte, error) {
	script := timelineScript + pageScript
	digest := sha256.Sum256([]byte(script))
	var out bytes.Buffer
	err := page.Execute(&out, struct {
		Data         pageData
		Style        template.CSS
		Script       template.JS
		ScriptDigest string
	}{newPageData(run), template.CSS(style), template.JS(script), base64.StdEncoding.EncodeToString(digest[:])}) // Both are our own embedded files.
	return out.Bytes(), err
}
