package probe

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var lastNumber = regexp.MustCompile(`\d{1,9}(\D*)$`)

// raise adds one to a version's last number, which is the least change, and so switches no feature of a template on.
func raise(version string) string {
	span := lastNumber.FindStringSubmatchIndex(version)
	if span == nil {
		return version
	}
	number, _ := strconv.Atoi(version[span[0]:span[2]])
	return version[:span[0]] + fmt.Sprintf("%0*d", span[2]-span[0], number+1) + version[span[2]:]
}

// withRaisedVersion raises the named keys of Chart.yaml.
func withRaisedVersion(c *chart.Chart, keys ...string) (*chart.Chart, error) {
	var root yaml.Node
	if err := yaml.Unmarshal(c.File("Chart.yaml"), &root); err != nil || len(root.Content) == 0 {
		return nil, fault.Inputf("%s: Chart.yaml cannot be read: %v", c.Origin, err)
	}
	fields := root.Content[0].Content
	for i := 0; i+1 < len(fields); i += 2 {
		if slices.Contains(keys, fields[i].Value) {
			fields[i+1].SetString(raise(fields[i+1].Value))
		}
	}
	text, err := yaml.Marshal(&root)
	return c.With("Chart.yaml", text), err
}

// raisedVersion tries the next release, since an upgrade of a chart to itself changes nothing, as no real upgrade does.
func (p planner) raisedVersion(ctx context.Context, renderers chart.Renderers) ([]Probe, error) {
	columns := p.unbroken(trace.Upgrade)
	if len(columns) == 0 {
		return nil, nil
	}
	keys := []string{"version"}
	if p.simulated {
		// On a real node the raised appVersion would name an image that does not exist.
		keys = append(keys, "appVersion")
	}
	upgrade := p.Newest().As(trace.Upgrade)
	var err error
	if upgrade.Chart, err = withRaisedVersion(upgrade.Chart, keys...); err != nil {
		return nil, err
	}
	rendering, err := renderers.Render(ctx, upgrade.Chart, upgrade.Values, p.RenderedFor(upgrade, renderers.Kubernetes))
	if fault.ExitCode(err) == fault.ExitBadInput {
		// The chart pins its version in some way, so its next release will differ in more.
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	// Automation runs no hook in an upgrade that changes nothing, so there any change is news.
	automated := slices.ContainsFunc(columns, trace.Column.IsAutomated)
	touched := touchedByVersion(p.current(), chart.ByRef(rendering.Documents), automated)
	about := fmt.Sprintf("An upgrade to the same chart with its %s raised.", phrase.List(keys))
	if touched != "" {
		about = strings.TrimSuffix(about, ".") + ", since that changes " + touched + "."
	} else if !p.repeats(results.RaisedVersion) {
		return nil, nil
	}
	probe := p.newProbe("raised version", results.RaisedVersion, about, p.install(), upgrade)
	probe.Columns = columns
	return []Probe{probe}, nil
}

// touchedByVersion names the first change that could do harm, or with all set the first of any kind. It is "" if there is none.
func touchedByVersion(documents []chart.Document, raised map[trace.Ref]chart.Document, all bool) string {
	for _, d := range documents {
		other, sameName := raised[d.Ref]
		if !sameName && !d.Is(trace.UnstableName) {
			return "the name of " + d.String()
		} else if !sameName {
			continue
		}
		for _, field := range d.Differences(other) {
			if all || !changesFreely(d, field) {
				return field + " of " + d.String()
			}
		}
	}
	return ""
}

var (
	ownMetadata = regexp.MustCompile(`^metadata\.(labels|annotations)`)
	podTemplate = regexp.MustCompile(`^spec\.(template|jobTemplate)\.`)
)

// changesFreely is true for the fields that are known to take any change. A field that is not known to is a reason to try.
func changesFreely(d chart.Document, field string) bool {
	switch {
	case ownMetadata.MatchString(field):
		return true
	case d.Hook() != "" && (d.Tokens(trace.HelmPolicy) == nil || d.Has(trace.HelmPolicy, trace.BeforeHookCreation) || d.Has(trace.HelmPolicy, trace.HookSucceeded)):
		return true
	case trace.RunsPods(d.Kind):
		return !trace.RunsOnce(d.Kind) && podTemplate.MatchString(field)
	case d.Kind == "ConfigMap" || d.Kind == "Secret":
		return d.Content.Object["immutable"] != true
	default:
		return strings.HasSuffix(field, "caBundle")
	}
}
