package charts

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

func (out output) size() int {
	size := 0
	for _, text := range out.Files {
		size += len(text)
	}
	return size
}

// checkSize comes before the text is sent anywhere or parsed.
func (out output) checkSize() error {
	if out.size() > chart.MaxRenderedBytes {
		return &fault.LimitError{Limit: fmt.Sprintf("%d MiB of rendered text", chart.MaxRenderedBytes>>20)}
	}
	return nil
}

// safeToParse is the most text that cannot pass the limits when it is parsed, which may take a hundred times its size in memory.
const safeToParse = 12 << 20

// read parses the rendered text, and lets the worker try that first if there is much. helm is the version that rendered it.
func (l *Library) read(ctx context.Context, out output, helm, namespace string) (*chart.Rendering, error) {
	if out.size() > safeToParse {
		if _, err := l.ask(ctx, renderJob{OnlyParse: out.Files}); err != nil {
			return nil, err
		}
	}
	return out.parse(helm, namespace)
}

func (out output) parse(helm, namespace string) (*chart.Rendering, error) {
	rendering := &chart.Rendering{OutsideSchema: out.OutsideSchema}
	for _, name := range slices.Sorted(maps.Keys(out.Files)) {
		if strings.HasSuffix(name, "NOTES.txt") {
			continue
		}
		documents, err := out.readDocuments(name, chart.MaxObjects-len(rendering.Documents))
		if errors.As(err, new(*fault.LimitError)) {
			return nil, err
		} else if err != nil {
			return nil, &chart.RefusalError{Helm: helm, Message: err.Error()}
		}
		rendering.Documents = append(rendering.Documents, documents...)
	}
	chart.PlaceDocuments(rendering.Documents, namespace)
	return rendering, nil
}
