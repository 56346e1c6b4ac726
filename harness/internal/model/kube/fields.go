package kube

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Differences lists the fields in which two unstructured values differ, such as spec.ports[0].name.
func Differences(a, b any) []string { return differences("", a, b) }

func differences(path string, a, b any) []string {
	if reflect.DeepEqual(a, b) {
		return nil
	}
	var fields []string
	mapA, isMapA := a.(map[string]any)
	mapB, isMapB := b.(map[string]any)
	listA, _ := a.([]any)
	listB, _ := b.([]any)
	switch {
	case isMapA && isMapB:
		if path != "" {
			path += "."
		}
		keys := maps.Clone(mapA)
		maps.Copy(keys, mapB)
		for _, key := range slices.Sorted(maps.Keys(keys)) {
			fields = append(fields, differences(path+key, mapA[key], mapB[key])...)
		}
	case len(listA) > 0 && len(listA) == len(listB):
		for i := range listA {
			fields = append(fields, differences(fmt.Sprintf("%s[%d]", path, i), listA[i], listB[i])...)
		}
	default:
		fields = []string{path}
	}
	return fields
}

// Place is one field of an unstructured object, which need not be set.
type Place struct {
	Parent map[string]any
	Key    string
}

// Value is nil for a field that is not set.
func (p Place) Value() any { return p.Parent[p.Key] }

// selector follows the name of a list in a path: an index, a star, or the keys of an item as server-side apply writes them.
var selector = regexp.MustCompile(`^\[([^\]]*)\]`)

// Places finds a field by its path. A list with no index stands for all its items, and a key may hold dots.
// The field itself need not be set, but all above it must.
func Places(object map[string]any, path string) []Place {
	path = strings.TrimPrefix(path, ".")
	if _, isSet := object[path]; isSet {
		return []Place{{object, path}}
	}
	for key, value := range object {
		if rest, found := strings.CutPrefix(path, key); found && (strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "[")) {
			return placesBelow(value, rest)
		}
	}
	if strings.ContainsAny(path, ".[") {
		return nil
	}
	return []Place{{object, path}}
}

// freeKey matches a field in a map whose keys may be any name.
var freeKey = regexp.MustCompile(`^(data|metadata\.annotations|metadata\.labels)\.(.+)$`)

// MakePlaces is Places for a writer. It adds the map of data, annotations or labels if the object has none.
func MakePlaces(object map[string]any, path string) []Place {
	match := freeKey.FindStringSubmatch(path)
	if match == nil {
		return Places(object, path)
	}
	var places []Place
	for _, holder := range Places(object, match[1]) {
		entries, isMap := holder.Value().(map[string]any)
		if !isMap {
			entries = map[string]any{}
			holder.Parent[holder.Key] = entries
		}
		places = append(places, Place{entries, match[2]})
	}
	return places
}

func placesBelow(value any, path string) (places []Place) {
	chosen := ""
	if match := selector.FindStringSubmatch(path); match != nil {
		chosen, path = match[1], path[len(match[0]):]
	}
	switch typed := value.(type) {
	case map[string]any:
		return Places(typed, chosen+path)
	case []any:
		index, err := strconv.Atoi(chosen)
		for i, item := range typed {
			if err != nil || i == index {
				places = append(places, placesBelow(item, path)...)
			}
		}
	}
	return places
}

// EachField visits the fields of an unstructured object that hold neither a map nor a list, by their paths.
func EachField(object map[string]any, visit func(path string, value any)) {
	for key, value := range object {
		eachField(key, value, visit)
	}
}

func eachField(path string, value any, visit func(string, any)) {
	switch typed := value.(type) {
	case map[string]any:
		for key, item := range typed {
			eachField(path+"."+key, item, visit)
		}
	case []any:
		for i, item := range typed {
			eachField(fmt.Sprintf("%s[%d]", path, i), item, visit)
		}
	default:
		visit(path, value)
	}
}

// SetValues lists the values at a path, also those that are written as null.
func SetValues(object map[string]any, path string) (values []any) {
	for _, place := range Places(object, path) {
		if value, isSet := place.Parent[place.Key]; isSet {
			values = append(values, value)
		}
	}
	return values
}

// IsEmpty is true for null, false, 0, and an empty text, list or map.
func IsEmpty(value any) bool {
	held := reflect.ValueOf(value)
	if held.Kind() == reflect.Slice || held.Kind() == reflect.Map {
		return held.Len() == 0
	}
	return value == nil || held.IsZero()
}

var selectors = regexp.MustCompile(`\[[^\]]*\]`)

// WithoutSelectors is the path of the field in all items of its lists.
func WithoutSelectors(path string) string { return selectors.ReplaceAllString(path, "") }

// LastKey is the name under which a template writes the field.
func LastKey(path string) string {
	if match := freeKey.FindStringSubmatch(path); match != nil {
		return match[2]
	}
	path = WithoutSelectors(path)
	return path[strings.LastIndex(path, ".")+1:]
}
