package chart

import (
	"fmt"
	"strconv"

	helmchart "helm.sh/helm/v3/pkg/chart"

	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
)

// Teach tells secrets which words of an error are the chart's own, and which may come from values, the chart's defaults included.
func (c *Chart) Teach(secrets *redact.Set, values Values) {
	secrets.Learn(func() (words redact.Words) {
		words.Public = []string{c.Origin}
		if tree, err := values.tree(); err == nil {
			collectWords(&words, tree)
		}
		if parsed, err := c.Parse(); err == nil {
			collectChartWords(&words, parsed)
		}
		return words
	})
}

func collectChartWords(words *redact.Words, parsed *helmchart.Chart) {
	words.Public = append(words.Public, parsed.Name(), parsed.Metadata.Version, string(parsed.Schema))
	for _, dependency := range parsed.Metadata.Dependencies {
		words.Public = append(words.Public, dependency.Alias)
	}
	for _, template := range parsed.Templates {
		words.Public = append(words.Public, template.Name, redact.SecretBlocks(string(template.Data)))
	}
	collectWords(words, parsed.Values)
	for _, sub := range parsed.Dependencies() {
		collectChartWords(words, sub)
	}
}

// collectWords walks Helm's untyped values.
func collectWords(words *redact.Words, value any) {
	switch typed := value.(type) {
	case map[string]any:
		for key, item := range typed {
			words.Public = append(words.Public, key)
			collectWords(words, item)
		}
	case []any:
		for _, item := range typed {
			collectWords(words, item)
		}
	case string:
		words.Values = append(words.Values, typed)
	case float64, int64:
		words.Values = append(words.Values, numberTexts(typed)...)
	}
}

// numberTexts is the ways in which templates print a number among the values. A password may be all digits.
func numberTexts(number any) []string {
	texts := []string{fmt.Sprint(number)}
	if float, isFloat := number.(float64); isFloat {
		texts = append(texts, strconv.FormatFloat(float, 'f', -1, 64))
	}
	return texts
}
