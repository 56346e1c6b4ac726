// Package html writes a run as one page that needs no network. The page's script draws only the view that
// the address names, and puts a chart's text only into text nodes.
package html

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

var (
	//go:embed page.html
	pageText string
	//go:embed page.css
	style string
	//go:embed scripts
	scripts embed.FS

	page = template.Must(template.New("page").Parse(pageText))
)

// scriptOrder has each file after those whose constants it needs as it loads.
var scriptOrder = []string{"dom", "model", "address", "findings", "lists", "objects", "timeline", "scenario", "page"}

// Encode returns the page.
func Encode(result results.Result) ([]byte, error) {
	script := []byte("\"use strict\";\n")
	for _, name := range scriptOrder {
		text, err := scripts.ReadFile("scripts/" + name + ".js")
		if err != nil {
			return nil, err
		}
		script = append(script, text...)
	}
	digest := sha256.Sum256(script)
	var out bytes.Buffer
	// The style and the script are our own embedded files.
	err := page.Execute(&out, struct {
		Data         pageData
		Style        template.CSS
		Script       template.JS
		ScriptDigest string
	}{newPageData(result), template.CSS(style), template.JS(script), base64.StdEncoding.EncodeToString(digest[:])})
	return out.Bytes(), err
}
