package bisect

import (
	"slices"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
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
		result, err := Search(versions, func(base, version string) ([]results.Divergence, error) {
			if slices.Contains(c.unavailable, version) {
				return nil, fault.ErrUnavailable
			}
			if base < c.fixedIn && version >= c.fixedIn {
				return []results.Divergence{{}}, nil
			}
			return nil, nil
		})
		if got := result.Sentence("Helm"); err != nil || got != c.want {
			t.Errorf("got %q, %v; want %q", got, err, c.want)
		}
	}
}
