package cli

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
)

func deploymentOf(name string, replicas int, pod string) string {
	return fmt.Sprintf(`---
apiVersion: apps/v1
kind: Deployment
metadata: {name: %s}
spec:
  replicas: %d
  selector: {matchLabels: {app: %[1]s}}
  template: {metadata: {labels: {app: %[1]s}}, spec: {%[3]s}}
`, name, replicas, pod)
}

const (
	mainContainer = "containers: [{name: main, image: app}]"
	nodeObjects   = `{apiVersion: v1, kind: ConfigMap, metadata: {name: blob}, binaryData: {key: YQ==}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: solo}, spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Mi}}}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: local}, spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}}
---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: local}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: disk}, spec: {storageClassName: local, accessModes: [ReadWriteOnce], capacity: {storage: 1Mi}, hostPath: {path: /a}}}
`
)

func TestTheNodeHoldsBackWhatAKubeletOrTheSchedulerWould(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	u.writeChart("c", nodeObjects+
		deploymentOf("local", 1, mainContainer+", volumes: [{name: a, persistentVolumeClaim: {claimName: local}}]")+
		deploymentOf("unmounted", 1, mainContainer+", volumes: [{name: a, secret: {secretName: absent}}]")+
		deploymentOf("ephemeral", 1, mainContainer+", volumes: [{name: a, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}}}}]")+
		deploymentOf("shared", 2, mainContainer+", volumes: [{name: a, persistentVolumeClaim: {claimName: solo}}]")+
		deploymentOf("root", 1, "securityContext: {runAsNonRoot: true}, containers: [{name: main, image: app, securityContext: {runAsUser: 0}}]")+
		deploymentOf("binary", 1, "containers: [{name: main, image: app, env: [{name: A, valueFrom: {configMapKeyRef: {name: blob, key: key}}}]}]")+
		deploymentOf("sidecar", 1, mainContainer+", initContainers: [{name: side, image: app, command: ['false'], restartPolicy: Always, startupProbe: {exec: {command: [a]}}}]"))
	out := u.run(fault.ExitUnexpected, "check", "c", "--engine", "helm@4", "--steps", "install", "--out", "out")
	want := []string{"crash-loop error Deployment/sidecar", "step-hangs error Deployment/binary", "step-hangs error Deployment/root", "step-hangs error Deployment/shared"}
	if got := aboveInfo(u.findings("out")); !slices.Equal(got, want) || strings.Contains(out, "PersistentVolumeClaim/local") {
		t.Errorf("got %q\n%s", got, out)
	}
}
