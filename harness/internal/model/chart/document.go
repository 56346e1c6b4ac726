package chart

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Document is one rendered object.
type Document struct {
	trace.Object
	Content *unstructured.Unstructured
	// Text is the document as rendered, and Source its template. Both may hold Secret data.
	Text, Source string
	// Unquoted lists the annotations that YAML does not read as strings.
	Unquoted []string
	// InPlainList is true for an item of a List that is no hook itself.
	InPlainList bool
}

func (d *Document) describe() {
	template, line := d.Template, d.Line
	d.Object = kube.Describe(d.Content)
	d.Template, d.Line = template, line
}
