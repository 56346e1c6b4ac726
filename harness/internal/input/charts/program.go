package charts

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// RenderWithProgram runs `helm template`. helm names the program, its environment, an empty folder and further flags.
func (l *Library) RenderWithProgram(ctx context.Context, c *chart.Chart, helm proc.Spec, version string, values chart.Values, release chart.Release) (*chart.Rendering, error) {
	parsed, _, err := c.Load(values)
	if err != nil {
		return nil, &chart.RefusalError{Helm: version, Message: err.Error()}
	}
	out := output{Sources: templateSources(parsed), OutsideSchema: hasOutsideSchema(parsed)}
	if err := c.Stage(helm.Dir, values); err != nil {
		return nil, err
	}
	staged := chart.Arguments(chart.StagedChart, chart.StagedValues, values, out.OutsideSchema)
	apis := slices.Concat(chart.ServedAPIs(), chart.CustomAPIs(release.Setup), values.APIVersions, chart.CustomAPIs(chart.CrdsFolder(parsed)))
	helm.Args = slices.Concat([]string{"template", release.Name}, staged, helm.Args, []string{
		"--namespace", release.Namespace,
		fmt.Sprintf("--include-crds=%t", !values.SkipCRDs),
		"--kube-version", release.Kubernetes,
		"--api-versions", strings.Join(apis, ","),
		fmt.Sprintf("--is-upgrade=%t", release.IsUpgrade),
	})
	text, warnings, err := l.runTemplate(ctx, helm, version)
	if err != nil {
		return nil, err
	}
	out.Files = splitBySource(text)
	if err := out.checkSize(); err != nil {
		return nil, err
	}
	rendering, err := l.read(ctx, out, version, release.Namespace)
	if err != nil {
		return nil, err
	}
	for _, match := range skippedHook.FindAllStringSubmatch(warnings, -1) {
		rendering.UnknownEvents = append(rendering.UnknownEvents, strings.Trim(match[1], `"`))
	}
	return rendering, nil
}

// skippedHook is all that Helm 3 and Helm 4 say of an object that they drop.
var skippedHook = regexp.MustCompile(`skipping unknown hook(?:: |s" hookTypes=)(.*)`)

func (l *Library) runTemplate(ctx context.Context, helm proc.Spec, version string) (text, warnings string, err error) {
	var stdout, stderr bytes.Buffer
	process, err := proc.Start(helm, &stdout, &stderr)
	if err != nil {
		return "", "", err
	}
	if err := process.Bound(ctx, l.limits, process.Done()); err != nil {
		return "", "", err
	}
	var exit *exec.ExitError
	switch err := process.Wait(ctx); {
	case err == nil:
		return stdout.String(), stderr.String(), nil
	case errors.As(err, &exit) && exit.ExitCode() == 1:
		// Its advice to use --debug is not for our command line.
		message, _, _ := strings.Cut(chart.HelmError(stderr.String()), "\n\nUse --debug flag")
		return "", "", &chart.RefusalError{Helm: version, Message: strings.TrimSpace(message)}
	case proc.RanOutOfMemory(stderr.String()):
		return "", "", l.limits.OutOfMemory()
	default:
		return "", "", fmt.Errorf("helm template did not finish: %w", err)
	}
}

// splitBySource undoes the joining of `helm template`, which heads each document with its template's name.
func splitBySource(text string) map[string]string {
	documents := map[string][]string{}
	for _, part := range strings.Split("\n"+text, "\n---\n# Source: ")[1:] {
		name, document, _ := strings.Cut(part, "\n")
		documents[name] = append(documents[name], document)
	}
	files := map[string]string{}
	for name, parts := range documents {
		files[name] = strings.Join(parts, "\n---\n")
	}
	return files
}
