//go:build offline

package cli

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// newOfflineUser fails outside fixtures/node-image/offline, and passes on what that sets.
func newOfflineUser(t *testing.T) *user {
	t.Helper()
	if os.Getenv("HOOKDIFF_OFFLINE_IMAGE") == "" {
		t.Fatal("run this through `make test-offline`")
	}
	u := newUser(t)
	for _, name := range []string{"HOOKDIFF_OFFLINE_IMAGE", "KIND_EXPERIMENTAL_PROVIDER", "DOCKER_HOST", "DOCKER_CONFIG", "CONTAINERS_CONF"} {
		u.env = append(u.env, name+"="+os.Getenv(name))
	}
	return u
}

// The Jobs really run, so the first shows which busybox the node has under the pinned tag.
func TestOfflineBusyboxIsWhatItsTagSays(t *testing.T) {
	t.Parallel()
	u, pins := newOfflineUser(t), tools.Pins()
	u.copyScenario("equal-weight-rbac")
	u.write("mine/version/scenario.yaml", "formatVersion: 1\nclaim: The tag tells the version.\nsteps: [{op: install}]\nexpect: {all: {install: [Pod/version succeeds]}}\n")
	u.writeChart("mine/version/chart", fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {name: version, annotations: {helm.sh/hook: pre-install}},
  spec: {restartPolicy: Never, containers: [{name: main, image: %q, command: [sh, -c, "busybox | grep -F 'BusyBox v%s.'"]}]}}`, pins.BusyboxImage(), pins.Busybox))
	expectText(t, u.run(fault.ExitOK, "run", "./mine", "--engine", "helm@3", "--cluster", "kind"), "2 as expected")
}

func TestOfflineArgoCD1DeletesTheAccountAndRoleBeforeTheJobCanUseThem(t *testing.T) {
	t.Parallel()
	u := newOfflineUser(t)
	u.copyScenario("webhook-rbac-lifetime")
	u.write("mine/rollback/scenario.yaml", "formatVersion: 1\nclaim: It has no such step.\nsteps: [{op: install}, {op: rollback}]\n"+
		"expect: {argocd: {install: [succeeds], rollback: [is unsupported]}}\n")
	u.writeChart("mine/rollback/chart", configMap)
	out := u.run(fault.ExitOK, "run", "./mine", "--engine", "argocd@1.6.2", "--cluster", "kind", "--out", "out")
	expectText(t, out, "caution: starting argocd@1.6.2: its repo-server listens on every network interface", "2 as expected")

	claims := u.results("out").Scenario("webhook-rbac-lifetime").Spec.Sentences(trace.ParseColumn("argocd@1.6.2"), "install")
	expectText(t, strings.Join(claims, "\n"), "ServiceAccount/adm is gone", "ClusterRole/adm is gone", "Job/adm-create never succeeds")
}
