package chart

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/chartutil"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"
)

// Setting is one of Helm's untyped values, with its keys from the top.
type Setting struct {
	Path  []string
	Value any
}

// Key is the path as --set has it.
func (s Setting) Key() string {
	keys := make([]string, len(s.Path))
	for i, key := range s.Path {
		keys[i] = escapeKey.Replace(key)
	}
	return strings.Join(keys, ".")
}

// Settings lists every value that the chart's templates would see, the maps among them too. It does not look inside lists.
func (c *Chart) Settings(values Values) ([]Setting, error) {
	parsed, tree, err := c.Load(values)
	if err != nil {
		return nil, err
	}
	merged, err := chartutil.MergeValues(parsed, tree)
	return settingsBelow(nil, merged), err
}

func settingsBelow(path []string, tree map[string]any) []Setting {
	var settings []Setting
	for _, key := range slices.Sorted(maps.Keys(tree)) {
		own := Setting{Path: append(slices.Clone(path), key), Value: tree[key]}
		below, _ := tree[key].(map[string]any)
		settings = slices.Concat(settings, []Setting{own}, settingsBelow(own.Path, below))
	}
	return settings
}

// With returns the values as they are with a further file of these settings.
func (v Values) With(settings []Setting) (Values, error) {
	if len(settings) == 0 {
		return v, nil
	}
	amended, err := v.rewritten(settings)
	amended.Texts = append(amended.Texts, v.Texts...)
	amended.SkipCRDs, amended.SkipSchema, amended.APIVersions = v.SkipCRDs, v.SkipSchema, v.APIVersions
	amended.Amended = true
	return amended, err
}

// SettingsFile is a values file that holds only these settings.
func SettingsFile(settings []Setting) ([]byte, error) {
	return yaml.Marshal(setAll(map[string]any{}, settings))
}

func setAll(tree map[string]any, settings []Setting) map[string]any {
	for _, setting := range settings {
		level, last := tree, len(setting.Path)-1
		for _, key := range setting.Path[:last] {
			below, isMap := level[key].(map[string]any)
			if !isMap {
				below = map[string]any{}
				level[key] = below
			}
			level = below
		}
		level[setting.Path[last]] = setting.Value
	}
	return tree
}

// Since returns a setting for each value that is not what it was. One that has gone is set to null.
func (v Values) Since(earlier Values) []Setting {
	now, nowErr := v.tree()
	then, thenErr := earlier.tree()
	if nowErr != nil || thenErr != nil {
		return nil
	}
	return settingsBetween(nil, then, now)
}

func settingsBetween(path []string, then, now map[string]any) (settings []Setting) {
	for _, key := range sets.List(sets.KeySet(then).Union(sets.KeySet(now))) {
		below := append(slices.Clip(path), key)
		old, wasMap := then[key].(map[string]any)
		current, isMap := now[key].(map[string]any)
		if (wasMap || then[key] == nil) && isMap {
			settings = append(settings, settingsBetween(below, old, current)...)
		} else if !reflect.DeepEqual(then[key], now[key]) {
			settings = append(settings, Setting{Path: below, Value: now[key]})
		}
	}
	return settings
}
