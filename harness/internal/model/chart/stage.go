package chart

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// What Stage calls the chart's folder and the values file.
const (
	StagedChart  = "chart"
	StagedValues = "values.yaml"
)

// Stage writes the chart and the values into dir.
func (c *Chart) Stage(dir string, values Values) error {
	folder := filepath.Join(dir, StagedChart)
	return errors.Join(os.RemoveAll(folder), c.WriteTo(folder), os.WriteFile(filepath.Join(dir, StagedValues), values.YAML, 0o600))
}

// Arguments name a chart and its values to helm. Both paths are relative.
func Arguments(chartDir, valuesFile string, values Values, skipSchema bool) []string {
	args := []string{"./" + chartDir, "--values", valuesFile}
	for _, setting := range values.Integers {
		args = append(args, "--set", setting)
	}
	if values.SkipCRDs {
		args = append(args, "--skip-crds")
	}
	if skipSchema || values.SkipSchema {
		args = append(args, "--skip-schema-validation")
	}
	return args
}

// HelmError is Helm's last word, without the warnings before it.
func HelmError(stderr string) string {
	_, message, _ := strings.Cut("\n"+stderr, "\nError: ")
	return strings.TrimSpace(message)
}
