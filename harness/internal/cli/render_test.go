package cli

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
)

func TestTheEnginesDecideWhatRenders(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t, "helm@4")
	u.writeChart("c", `{apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {list: {{ mustToJson (mustToYaml (list 1)) }}}}`)
	expectText(t, u.run(fault.ExitBadInput, "check", "c", "--engine", "helm@3"), `function "mustToYaml" not defined`)
	u.run(fault.ExitOK, "lint", "c", "--engine", "helm@4")
	expectText(t, u.run(fault.ExitUnexpected, "check", "c", "--engine", "helm@4,argocd@2", "--steps", "install"),
		"helm@4.3.3: install succeeded", "Under Argo CD 2.14.21, the chart does not render for the install", "mustToYaml", "1 error")

	u.write("c/templates/typo.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: typo, annotations: {helm.sh/hook: pre-instal}}}")
	expectText(t, u.run(fault.ExitUnexpected, "lint", "c", "--engine", "helm@4"), `error unknown-event Chart/c "pre-instal" is no event`)
}

// exportedSecret is what `kubectl get -o yaml > file` writes in Windows PowerShell: a List with a cluster's own fields, in UTF-16.
func exportedSecret() string {
	const text = "\ufeff" + `apiVersion: v1
kind: List
metadata: {resourceVersion: ""}
items:
- apiVersion: v1
  kind: Secret
  data: {host: ZGI=}
  metadata:
    name: database
    namespace: default
    creationTimestamp: "2026-01-01T00:00:00Z"
    resourceVersion: "4711"
    uid: 0b7e2f7e-55a1-4a7b-9d55-3c1f0f6b6a11
    ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: gone, uid: 7c0d2c55-9d0e-4c56-8a55-64f7b1d0c222}]
    managedFields: [{manager: kubectl, operation: Update, apiVersion: v1}]
`
	data, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(strings.ReplaceAll(text, "\n", "\r\n"))))
	return string(data)
}

func TestAChartThatNeedsWhatItLooksUpRendersWithItsSetup(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	u.writeChart("c", `{{ if not (lookup "v1" "Secret" .Release.Namespace "database") }}{{ fail "create the Secret first" }}{{ end }}`+configMap)
	u.write("setup.yaml", exportedSecret())
	expectText(t, u.run(fault.ExitBadInput, "check", "c"), "create the Secret first")
	expectText(t, u.run(fault.ExitUnexpected, "check", "c", "--setup", "setup.yaml"),
		"helm@4.3.3: install succeeded, upgrade succeeded, uninstall succeeded",
		"Under Argo CD 3.6.7, the chart does not render for the install", "create the Secret first", "`lookup` finds nothing", "1 error")
}

func TestAChartWithACRDAndItsResourcePassesOnANewCluster(t *testing.T) {
	t.Parallel()
	newClusterUser(t).run(fault.ExitOK, "check", inCheckout("scenarios/safe-crd-timing/chart"), "--engine", "argocd@2", "--steps", "install")
}
