package bisect

import (
	"slices"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func TestSearch(t *testing.T) {
	versions := []string{"3.1.0", "3.1.1", "3.1.2", "3.2.0", "3.2.3", "3.3.0"}
	for _, c := range []struct {
		fixedIn     string
		unavailable []string
		want        string
	}{
		{"3.1.1", nil, "Helm changed in 3.1.1; 3.1.0 is the release before."},
		{"3.2.0", []string{"3.2.3"}, "Helm changed in 3.2.0; 3.1.2 is the release before."},
		{"3.1.2", []string{"3.1.2", "3.2.0"}, "Helm changed after 3.1.1, and by 3.2.3. The releases between cannot be had: 3.1.2, 3.2.0."},
		{"3.2.3", nil, "Helm changed after 3.2.0, and by 3.2.3. The Go module proxy lists no release between."},
		{"4.0.0", nil, "Helm 3.1.0 and 3.3.0 behave alike."},
	} {
		result, err := Search(versions, func(version string) (expected.Recording, error) {
			if slices.Contains(c.unavailable, version) {
				return expected.Recording{}, fault.ErrUnavailable
			}
			outcome := map[bool]trace.Outcome{false: trace.Failed, true: trace.Succeeded}[version >= c.fixedIn]
			return expected.Recording{Steps: []expected.Facts{{Outcome: outcome}}}, nil
		})
		if got := result.Sentence("Helm"); err != nil || got != c.want {
			t.Errorf("got %q, %v; want %q", got, err, c.want)
		}
	}
}
