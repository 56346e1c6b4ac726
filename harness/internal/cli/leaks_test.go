package cli

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

// newSecret joins runs of letters and digits, which survive any escaping, with characters that each program escapes in its own way.
func newSecret(random *rand.Rand) string {
	const plain, awkward = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", `&<>"'\ %{}[]:,#é` + "\n"
	var secret strings.Builder
	for run := range 3 {
		if run > 0 {
			secret.WriteRune([]rune(awkward)[random.IntN(len([]rune(awkward)))])
		}
		for range 8 {
			secret.WriteByte(plain[random.IntN(len(plain))])
		}
	}
	return secret.String()
}

// tracesOf lists the pieces by which the secret, or an encoding of it, would be known in any file.
func tracesOf(secret string) []string {
	forms := []string{secret, strings.ToUpper(secret), url.QueryEscape(secret), base64.StdEncoding.EncodeToString([]byte(secret))}
	return regexp.MustCompile(`[A-Za-z0-9]{8}`).FindAllString(strings.Join(forms, " "), -1)
}

// leakyValues is every secret in every form, for a template to put where it will be quoted.
const leakyValues = `{{- $all := list }}{{ range concat .Values.own .Values.given }}{{ $all = concat $all (list . (urlquery .) (b64enc .) (upper .)) }}{{ end }}`

// Each of these makes a step fail with a message that quotes the values.
var leakyTemplates = map[string]string{
	"immutable": `{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {template: {spec: {restartPolicy: Never,
  containers: [{name: c, image: "busybox:{{ .Values.tag }}", command: ["true"], args: {{ toJson $all }}}]}}}}`,
	"pod-diff": `{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: busybox,
  args: {{ if eq .Values.tag "old" }}[old]{{ else }}{{ toJson $all }}{{ end }}}]}}`,
	"labels-and-keys": `{apiVersion: v1, kind: ConfigMap, metadata: {name: m, labels: { {{- range $i, $v := $all }}k{{ $i }}: {{ toJson (print $v "!") }}, {{ end }}}},
  data: { {{- range $all }}{{ toJson (print . "!") }}: x, {{ end }}}}`,
	"wrong-type": `{apiVersion: v1, kind: ConfigMap, metadata: {name: m}, data: {k: {nested: {{ toJson $all }}}}}`,
	"render": `{{ if not (.Capabilities.HelmVersion.Version | hasPrefix "v3.22") }}{{ fail (join " " $all) }}{{ end }}
{{ if .Release.IsUpgrade }}{{ fail (join "\n" $all) }}{{ end }}` + "\n" + configMap,
}

func TestNoGeneratedSecretReachesAnyOutput(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	own, given := []string{}, []string{}
	for range 6 {
		own, given = append(own, newSecret(random)), append(given, newSecret(random))
	}
	asJSON := func(secrets []string) []byte { return must.Get(json.Marshal(secrets)) }
	for name, template := range leakyTemplates {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newClusterUser(t, "helm@4")
			for _, chart := range []string{"old", "new"} {
				u.writeChart(chart, leakyValues+"\n"+template)
				u.write(chart+"/values.yaml", fmt.Sprintf("tag: %s\nown: %s\n", chart, asJSON(own)))
			}
			u.write("values.yaml", fmt.Sprintf("given: %s\n", asJSON(given)))
			out := u.run(fault.ExitUnexpected, "check", "new", "--from", "old", "-f", "values.yaml", "--engine", "helm@3,helm@4,argocd@2", "--out", "out")
			u.writeChart("new", leakyValues+`{{ fail (join " " $all) }}`)
			u.write("out/terminal", out+u.run(fault.ExitBadInput, "check", "new", "-f", "values.yaml"))

			for _, secret := range append(own[:len(own):len(own)], given...) {
				for _, piece := range tracesOf(secret) {
					if holders := filesWith(filepath.Join(u.dir, "out"), piece); len(holders) > 0 {
						t.Fatalf("%q of %q is in %v:\n%s", piece, secret, holders, regexp.MustCompile(`.{0,300}`+piece).Find(must.Get(os.ReadFile(holders[0]))))
					}
				}
			}
			saved, printed := u.result("out"), u.findings("out")
			trial.Judge(saved)
			if len(printed) == 0 || !reflect.DeepEqual(results.FindingsOf(saved), printed) {
				t.Errorf("the run found %+v, and its saved file gives %+v", printed, results.FindingsOf(saved))
			}
		})
	}
}

func TestValuesThatAreAlsoTheServersWordsChangeNoFinding(t *testing.T) {
	t.Parallel()
	u := newClusterUser(t)
	u.write("values.yaml", "words: [already exists, immutable, forbidden]\n")
	out := u.run(fault.ExitUnexpected, "check", ruleChart("hook-already-exists"), "-f", "values.yaml", "--engine", "helm@3", "--steps", "install,upgrade", "--out", "out")
	expectText(t, out, "error hook-already-exists")
	expectText(t, u.run(fault.ExitUnexpected, "report", "out"), "error hook-already-exists")
}
