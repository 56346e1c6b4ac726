package charts

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// parsedTemplates remembers what the large templates of the last rendering gave. A chart is rendered many times with small
// changes, and most of a large one's text is CRDs that come out the same each time. The zero value is ready.
type parsedTemplates struct {
	mu   sync.Mutex
	last map[renderedTemplate][]chart.Document
}

// renderedTemplate is all that a template's documents depend on.
type renderedTemplate struct {
	name, source, text string
	// marked is its text from the rendering with LineMarks, or "".
	marked string
}

// worthKeeping is the least text that takes longer to parse than to copy.
const worthKeeping = 16 << 10

// parse reads a rendering's documents. helm is the version that rendered it.
func (p *parsedTemplates) parse(out output, helm, namespace string) (*chart.Rendering, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	kept := map[renderedTemplate][]chart.Document{}
	rendering := &chart.Rendering{OutsideSchema: out.OutsideSchema}
	for _, name := range slices.Sorted(maps.Keys(out.Files)) {
		if strings.HasSuffix(name, "NOTES.txt") {
			continue
		}
		template := renderedTemplate{name: name, source: out.Sources[name], text: out.Files[name], marked: out.Marked[name]}
		documents, err := p.documentsOf(template, chart.MaxObjects-len(rendering.Documents))
		if errors.As(err, new(*fault.LimitError)) {
			return nil, err
		} else if err != nil {
			return nil, &chart.RefusalError{Helm: helm, Message: err.Error()}
		}
		if len(template.text) >= worthKeeping {
			kept[template] = documents
			documents = copyOf(documents)
		}
		rendering.Documents = append(rendering.Documents, documents...)
	}
	p.last = kept
	chart.PlaceDocuments(rendering.Documents, namespace)
	return rendering, nil
}

func (p *parsedTemplates) documentsOf(template renderedTemplate, room int) ([]chart.Document, error) {
	if documents, isKnown := p.last[template]; isKnown && len(documents) <= room {
		return documents, nil
	}
	return template.readDocuments(room)
}

func copyOf(documents []chart.Document) []chart.Document {
	copies := slices.Clone(documents)
	for i := range copies {
		copies[i].Content = copies[i].Content.DeepCopy()
	}
	return copies
}
