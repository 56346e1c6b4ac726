package charts

import (
	"context"
	"fmt"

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
	return l.parsed.parse(out, helm, namespace)
}
