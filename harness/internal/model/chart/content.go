package chart

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"

	yamlnode "go.yaml.in/yaml/v3"

	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// SecretData returns a Secret's values.
func (d Document) SecretData() []string {
	if d.Kind != "Secret" {
		return nil
	}
	var values []string
	for _, field := range []string{"data", "stringData"} {
		data, _ := d.Content.Object[field].(map[string]any)
		for _, value := range data {
			text := fmt.Sprint(value)
			if decoded, err := base64.StdEncoding.DecodeString(text); field == "data" && err == nil {
				values = append(values, string(decoded))
			}
			values = append(values, text)
		}
	}
	return values
}

var validName = regexp.MustCompile(`^[\w./-]{1,100}$`)

// Keys lists the fields of a Secret's or a ConfigMap's data, as the API server stores them.
func (d Document) Keys() []string {
	if d.Kind != "Secret" && d.Kind != "ConfigMap" {
		return nil
	}
	var keys []string
	for _, field := range []string{"data", "stringData"} {
		data, _ := d.Content.Object[field].(map[string]any)
		for key := range data {
			if validName.MatchString(key) {
				keys = append(keys, "data."+key)
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Names lists those of the object's keys, and of the containers, variables, ports and volumes of its Pods.
func (d Document) Names() []string {
	names := d.Keys()
	if trace.RunsPods(d.Kind) {
		kube.EachString(d.Content.Object["spec"], func(key, text string) {
			if (key == "name" || key == "key") && validName.MatchString(text) {
				names = append(names, text)
			}
		})
	}
	return names
}

// RepeatedKeys lists the keys that one mapping of the document has twice. Helm takes the last, where other readers refuse the object.
func (d Document) RepeatedKeys() []string {
	var root yamlnode.Node
	if yamlnode.Unmarshal([]byte(d.Text), &root) != nil {
		return nil
	}
	return repeatedKeys(&root)
}

func repeatedKeys(node *yamlnode.Node) (repeated []string) {
	seen := map[string]bool{}
	for i, child := range node.Content {
		if node.Kind == yamlnode.MappingNode && i%2 == 0 {
			if seen[child.Value] && validName.MatchString(child.Value) {
				repeated = append(repeated, child.Value)
			}
			seen[child.Value] = true
		}
		repeated = append(repeated, repeatedKeys(child)...)
	}
	return repeated
}
