package engine

import (
	"encoding/json"
	"errors"
	"strings"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// Overlay returns the user's JSON object without the fields that are replaced, each a path with dots, and with ours laid over it.
// So a field that hookdiff does not know reaches the engine as the user wrote it.
func Overlay(theirs json.RawMessage, replaced []string, ours any) ([]byte, error) {
	text, err := json.Marshal(ours)
	if err != nil || theirs == nil {
		return text, err
	}
	var below, above map[string]any
	if err := errors.Join(utiljson.Unmarshal(theirs, &below), utiljson.Unmarshal(text, &above)); err != nil {
		return nil, err
	}
	for _, field := range replaced {
		remove(below, strings.Split(field, "."))
	}
	return json.Marshal(chart.MergeMaps(below, above))
}

// remove ignores letter case, as Go's JSON decoder in the engine does.
func remove(object map[string]any, path []string) {
	for key, value := range object {
		inner, isObject := value.(map[string]any)
		switch {
		case !strings.EqualFold(key, path[0]):
		case len(path) == 1:
			delete(object, key)
		case isObject:
			remove(inner, path[1:])
		}
	}
}
