package argocd

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func appWithStatus(status string) *application {
	app := new(application)
	must.Do(json.Unmarshal([]byte(`{"status":`+status+`}`), app))
	return app
}

func TestAnApplicationThatIsGoneIsAnErrorAndNoCrash(t *testing.T) {
	if _, err := noSync(nil); !errors.Is(err, errNoApplication) {
		t.Errorf("got %v", err)
	}
	if _, err := new(release).selected(nil, []trace.ID{"ConfigMap/app"}); !errors.Is(err, errNoApplication) {
		t.Errorf("got %v", err)
	}
}

func TestExcludedObjectsAreReadFromTheConditions(t *testing.T) {
	app := appWithStatus(`{"conditions":[
		{"type":"ExcludedResourceWarning","message":"Resource /Endpoints db is excluded in the settings"},
		{"type":"SyncError","message":"Resource /Secret db is excluded in the settings"},
		{"type":"ExcludedResourceWarning","message":"Resource coordination.k8s.io/Lease leader is excluded in the settings"}]}`)
	if got := app.excluded(); !slices.Equal(got, []trace.Ref{{Kind: "Endpoints", Name: "db"}, {Kind: "Lease", Name: "leader"}}) {
		t.Errorf("got %v", got)
	}
}

func TestOurSettingsLieOverTheStockOnes(t *testing.T) {
	stock := map[string]string{"resource.exclusions": "kept", "resource.respectRBAC": "strict"}
	data := configMapData(stock, engine.Site{AssumeHealthy: []schema.GroupKind{{Group: "example.com", Kind: "Widget"}}})
	if data["resource.exclusions"] != "kept" || data["resource.respectRBAC"] != "normal" || data["resource.customizations.health.example.com_Widget"] == "" || len(stock) != 2 {
		t.Errorf("got %v from %v", data, stock)
	}
}
