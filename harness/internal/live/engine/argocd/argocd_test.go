package argocd

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/snapshot"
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

// refreshes answers each refresh with the next state of the Application.
type refreshes struct {
	controls
	apps   *applications
	states []string
}

func (c *refreshes) refresh(_ context.Context, name string) (string, error) {
	c.apps.update(name, appWithStatus(c.states[0]))
	c.states = c.states[1:]
	return "", nil
}

func TestAComparisonDuringAnEarlierSyncDoesNotEndTheStep(t *testing.T) {
	apps := &applications{byName: map[string]*application{"app": appWithStatus(`{"operationState":{"phase":"Running"}}`)}}
	server := &refreshes{apps: apps, states: []string{
		`{"operationState":{"phase":"Succeeded"},"sync":{"status":"OutOfSync"}}`,
		`{"operationState":{"phase":"Succeeded"},"sync":{"status":"Synced"}}`,
	}}
	r := &release{instance: &instance{apps: apps, controls: server}, Target: engine.Target{Application: "app"}}
	if _, err := r.awaitAutomation(t.Context(), 0, engine.Request{}); err != nil || len(server.states) > 0 {
		t.Errorf("got %v, with %d refreshes left", err, len(server.states))
	}
}

func TestAHookThatExistsAlreadyBlocksADeletionOnlyAfterTheTimeout(t *testing.T) {
	app := appWithStatus(`{"conditions":[{"type":"DeletionError","message":"configmaps \"cleanup\" already exists"}]}`)
	r := &release{Target: engine.Target{Pace: engine.Pace{Timeout: 15 * time.Second}}}
	for still, want := range map[time.Duration]int{5 * time.Second: 0, 16 * time.Second: 1} {
		if got := r.deletionBlockers(app, snapshot.Status{}, still); len(got) != want {
			t.Errorf("after %s got %v", still, got)
		}
	}
}

func TestAClustersSecretHasAValidName(t *testing.T) {
	secrets := new(createdSecrets)
	must.Do(direct{secrets: secrets}.addCluster(t.Context(), newClusterEntry(engine.Target{Identity: &rest.Config{Host: "https://127.0.0.1:1"}})))
	if problems := validation.IsDNS1123Subdomain(secrets.last.Name + secrets.last.GenerateName + "x"); len(problems) > 0 {
		t.Error(problems)
	}
}

type createdSecrets struct {
	corev1client.SecretInterface
	last *corev1.Secret
}

func (s *createdSecrets) Create(_ context.Context, secret *corev1.Secret, _ metav1.CreateOptions) (*corev1.Secret, error) {
	s.last = secret
	return secret, nil
}
