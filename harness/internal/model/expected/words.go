package expected

import "go.yaml.in/yaml/v3"

// Words is a list that is written on one line.
type Words []string

// MarshalYAML implements yaml.Marshaler.
func (w Words) MarshalYAML() (any, error) {
	node := new(yaml.Node)
	err := node.Encode([]string(w))
	node.Style = yaml.FlowStyle
	return node, err
}
