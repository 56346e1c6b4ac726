package probe

import (
	"context"
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// unstableFunctions are the template functions that give another result each time.
var unstableFunctions = strings.Fields(`randAlpha randAlphaNum randAscii randNumeric randInt randBytes uuidv4 shuffle now htpasswd bcrypt encryptAES
	genCA genCAWithKey genSelfSignedCert genSelfSignedCertWithKey genSignedCert genSignedCertWithKey genPrivateKey`)

// laterRenderings are what a chart would render at one later moment. There are two if it reads the clock, so that what is random can be told from the time.
// There is none if the chart does not render then.
type laterRenderings []laterRendering

type laterRendering struct {
	documents []chart.Document
	byRef     map[trace.Ref]chart.Document
}

func renderAgain(ctx context.Context, s *scenario.Scenario, step scenario.Step, renderers chart.Renderers) (laterRenderings, error) {
	if !step.Names.Calls(unstableFunctions...) {
		return laterRenderings{{step.Documents, chart.ByRef(step.Documents)}}, nil
	}
	later, count := step.Chart, 1
	if step.Names.Calls("now") {
		later, count = withLaterClock(step.Chart), 2
	}
	var all laterRenderings
	for range count {
		rendering, err := renderers.Render(ctx, later, step.Values, s.RenderedFor(step, renderers.Kubernetes))
		if fault.ExitCode(err) == fault.ExitBadInput {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		all = append(all, laterRendering{rendering.Documents, chart.ByRef(rendering.Documents)})
	}
	return all, nil
}

// twinOf goes by the template for an object that has another name in each rendering.
func (r laterRendering) twinOf(d chart.Document) (twin chart.Document, found bool) {
	if twin, found = r.byRef[d.Ref]; found && twin.SamePlace(d) {
		return twin, true
	}
	sameName := func(other chart.Document) bool { return other.Ref == d.Ref && other.SamePlace(d) }
	for _, fits := range []func(chart.Document) bool{sameName, d.SamePlace} {
		if at := slices.IndexFunc(r.documents, fits); at >= 0 {
			return r.documents[at], true
		}
	}
	return twin, found
}

// describe adds to the document's study whether, and in what, it differs from one rendering to the next.
func (all laterRenderings) describe(d *chart.Document) {
	if len(all) == 0 {
		return
	}
	twin, found := all[0].twinOf(*d)
	if !found {
		d.Traits = append(d.Traits, trace.UnstableName)
		return
	}
	fields := d.Differences(twin)
	switch {
	case twin.Ref != d.Ref:
		d.Traits = append(d.Traits, trace.UnstableName)
	case len(fields) > 0:
		d.Traits = append(d.Traits, trace.Generated)
	default:
		d.Traits = append(d.Traits, trace.Static)
		return
	}
	random := fields
	if last, found := all[len(all)-1].twinOf(*d); found && len(all) > 1 {
		random = twin.Differences(last)
	}
	d.Varying = map[string]trace.Content{}
	for _, field := range fields {
		content := trace.ClockTime
		if slices.Contains(random, field) {
			content = contentOf(*d, twin, field)
		}
		d.Varying[strings.Replace(field, "stringData.", "data.", 1)] = content
	}
}

var (
	certificate = regexp.MustCompile(`-----BEGIN CERTIFICATE-----`)
	privateKey  = regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY-----`)
	saltedHash  = regexp.MustCompile(`\$2[aby]\$\d\d\$[./A-Za-z0-9]{53}`)
)

// sharedText is how much two random values may have in common at their ends by chance.
const sharedText = 8

// contentOf compares the values that two renderings give a field.
func contentOf(d, twin chart.Document, field string) trace.Content {
	one, other := textAt(d, field), textAt(twin, field)
	hasCertificate := slices.ContainsFunc(d.SecretData(), certificate.MatchString)
	switch {
	case certificate.MatchString(one), privateKey.MatchString(one) && hasCertificate:
		return trace.CertificateContent
	case saltedHash.ReplaceAllString(one, "") == saltedHash.ReplaceAllString(other, "") && one != other:
		return trace.SaltedHash
	case !privateKey.MatchString(one) && commonEnds(one, other) >= sharedText:
		return trace.RandomPart
	default:
		return trace.RandomValue
	}
}

// textAt decodes what is in base64.
func textAt(d chart.Document, field string) string {
	var text string
	for _, place := range kube.Places(d.Content.Object, field) {
		text, _ = place.Value().(string)
	}
	if decoded, err := base64.StdEncoding.DecodeString(text); err == nil && d.Kind == "Secret" && strings.HasPrefix(field, "data.") {
		return string(decoded)
	}
	return text
}

func commonEnds(a, b string) int {
	limit, start, end := min(len(a), len(b)), 0, 0
	for start < limit && a[start] == b[start] {
		start++
	}
	for start+end < limit && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return start + end
}
