package chart

import (
	"errors"
	"maps"

	"helm.sh/helm/v3/pkg/strvals"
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
	values, err := ParseValues(file, nil)
	if err != nil {
		return nil, errors.New(withoutValues(err.Error(), ValueFlags{}))
	}
	c.texts = append(c.texts, values.Texts...)
	// Flux reads only the first document.
	return readTree([][]byte{values.YAML}, nil)
}

// Add lays a file over those before it.
func (c *Composition) Add(file []byte) error {
	tree, err := c.parse(file)
	c.tree = mergeMaps(c.tree, tree)
	return err
}

// Set is Helm's --set, or with asText its --set-string. The inline values are merged in first.
// As in Flux, the result shares their maps and lists, so a setting below one of those wins over them, and a top-level one does not.
func (c *Composition) Set(setting string, asText bool) error {
	parse := strvals.ParseInto
	if asText {
		parse = strvals.ParseIntoString
	}
	c.tree = mergeMaps(c.tree, c.inline)
	if parse(setting, c.tree) != nil {
		// Helm's message would quote the value.
		return errors.New("it is not what Helm's --set takes")
	}
	return nil
}

// Values ends the composition.
func (c *Composition) Values() (Values, error) {
	merged := mergeMaps(c.tree, c.inline)
	values, err := newValues(merged, merged)
	values.Texts = append(values.Texts, c.texts...)
	return values, err
}

// mergeMaps copies only the maps that both have.
func mergeMaps(below, above map[string]any) map[string]any {
	merged := maps.Clone(below)
	for key, value := range above {
		lower, wasMap := merged[key].(map[string]any)
		if upper, isMap := value.(map[string]any); isMap && wasMap {
			value = mergeMaps(lower, upper)
		}
		merged[key] = value
	}
	return merged
}
