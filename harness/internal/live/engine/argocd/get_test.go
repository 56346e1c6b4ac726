package argocd

import (
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
)

func TestTheShippedHelmUnderEachOfItsKeys(t *testing.T) {
	for text, want := range map[string]string{
		"helm2_version=2.15.2\nhelm3_version=3.2.0\n":                    "3.2.0",
		"helm4_version=4.2.1\r\n":                                        "4.2.1",
		"# depName=helm/helm\nHELM_VERSION=4.3.3\nKUSTOMIZE_VERSION=5\n": "4.3.3",
	} {
		if got, err := readHelmVersion([]byte(text)); got != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

// The pins spare a run this look-up, so nothing else would notice that it is broken for the newest releases.
func TestThePinnedReleasesShipThePinnedHelm(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs the Go module proxy")
	}
	cache := &tools.Cache{Dir: t.TempDir(), Progress: func(string) {}}
	for _, line := range []string{"argocd@2", "argocd@3"} {
		version := tools.Pins().Lines[line]
		if got, err := shippedHelmOf(t.Context(), cache, version); got != tools.Pins().RendersWith["argocd@"+version] {
			t.Errorf("%s: got %q, %v", version, got, err)
		}
	}
}
