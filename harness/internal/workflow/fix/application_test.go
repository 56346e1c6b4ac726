package fix

import (
	"slices"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

func TestAnApplicationIgnoresOnlyTheFieldThatVaries(t *testing.T) {
	const workload = `{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a}, spec: {template: {
  metadata: {annotations: {example.com/sum: x}},
  spec: {containers: [{name: app, args: [x], env: [{name: A, value: x}, {name: ID, value: y}]}]}}}}`
	const secret = `{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a.key: x}, data: {b: eA==}}`
	for _, c := range []struct {
		object, field string
		want          []string
	}{
		{workload, "spec.template.metadata.annotations.example.com/sum", []string{"/spec/template/metadata/annotations/example.com~1sum"}},
		{workload, "spec.template.spec.containers[0].env[1].value", []string{`.spec.template.spec.containers[]? | select(.name == "app") | .env[]? | select(.name == "ID") | .value`}},
		{workload, "spec.template.spec.containers[0].args[0]", []string{`.spec.template.spec.containers[]? | select(.name == "app") | .args[0]`}},
		{workload, "spec.template.spec.containers", nil},
		{secret, "data.a.key", []string{"/data/a.key", "/stringData/a.key"}},
		{secret, "data.b", []string{"/data/b"}},
	} {
		d := chart.Plain(must.Get(kube.Decode(strings.NewReader("---\n"+c.object))), "default")[0]
		entry, err := ignoring(spec.IgnoredDifference{}, d, c.field)
		if got := slices.Concat(entry.JSONPointers, entry.JQPathExpressions); !slices.Equal(got, c.want) || (err != nil) != (c.want == nil) {
			t.Errorf("%s: got %q, %v", c.field, got, err)
		}
	}
}
