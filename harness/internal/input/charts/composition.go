package charts

import (
	"errors"

	"helm.sh/helm/v3/pkg/strvals"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// Composition builds values as Flux does: files in their order, and the inline values on top.
type Composition struct {
	tree, inline map[string]any
	texts        []string
}

// NewComposition takes the inline values.
func NewComposition(inline []byte) (*Composition, error) {
	c := &Composition{tree: map[string]any{}}
	var err error
	c.inline, err = c.parse(inline)
	return c, err
}

func (c *Composition) parse(file []byte) (map[string]any, error) {
	values, err := chart.ParseValues(file, nil)
	if err != nil {
		return nil, errors.New(withoutValues(err.Error(), ValueFlags{}))
	}
	c.texts = append(c.texts, values.Texts...)
	// Flux reads only the first document.
	return chart.ReadTree([][]byte{values.YAML}, nil)
}

// Add lays a file over those before it.
func (c *Composition) Add(file []byte) error {
	tree, err := c.parse(file)
	c.tree = chart.MergeMaps(c.tree, tree)
	return err
}

// Set is Helm's --set, or with asText its --set-string. The inline values are merged in first.
// As in Flux, the result shares their maps and lists, so a setting below one of those wins over them, and a top-level one does not.
func (c *Composition) Set(setting string, asText bool) error {
	parse := strvals.ParseInto
	if asText {
		parse = strvals.ParseIntoString
	}
	c.tree = chart.MergeMaps(c.tree, c.inline)
	if parse(setting, c.tree) != nil {
		// Helm's message would quote the value.
		return errors.New("it is not what Helm's --set takes")
	}
	return nil
}

// Values ends the composition.
func (c *Composition) Values() (chart.Values, error) {
	merged := chart.MergeMaps(c.tree, c.inline)
	values, err := chart.NewValues(merged, merged)
	values.Texts = append(values.Texts, c.texts...)
	return values, err
}
