package generate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// group has the release's name in it, so that two cells on one cluster never share a CRD.
const group = "{{ .Release.Name }}.example.com"

var apiVersions = map[string]string{
	job: "batch/v1", deployment: "apps/v1", statefulSet: "apps/v1", daemonSet: "apps/v1",
	definition: "apiextensions.k8s.io/v1", widget: group + "/v1",
}

var annotations = []struct {
	key  Key
	name string
}{
	{Event, trace.HelmHook}, {Weight, trace.HelmWeight}, {Policy, trace.HelmPolicy}, {Keep, trace.HelmKeep},
	{ArgoHook, trace.ArgoHook}, {ArgoPolicy, trace.ArgoPolicy}, {Wave, trace.ArgoWave}, {SyncOption, trace.ArgoSyncOption},
}

func indent(lines []string) []string {
	indented := make([]string, len(lines))
	for i, line := range lines {
		indented[i] = "  " + line
	}
	return indented
}

// block is a key with lines below it, or nothing if there are none.
func block(key string, lines ...string) []string {
	if len(lines) == 0 {
		return nil
	}
	return append([]string{key + ":"}, indent(lines)...)
}

func (c Case) template(o Object) string {
	head := []string{"apiVersion: " + cmp.Or(apiVersions[o.Kind], "v1"), "kind: " + o.Kind}
	lines := slices.Concat(head, block("metadata", metadata(o)...), c.body(o))
	if o.Traits.has(InList) {
		item := append([]string{"- " + lines[0]}, indent(lines[1:])...)
		lines = append([]string{"apiVersion: v1", "kind: List"}, block("items", item...)...)
	}
	if guard := o.Traits.value(OnlyIf); guard != "" {
		lines = slices.Concat([]string{"{{ if .Release." + guard + " }}"}, lines, []string{"{{ end }}"})
	}
	return strings.Join(lines, "\n") + "\n"
}

func metadata(o Object) []string {
	lines := []string{"name: " + o.Name}
	switch {
	case o.Kind == definition:
		lines[0] += "." + group
	case o.Traits.has(GenerateName):
		lines[0] = "generateName: " + o.Name + "-"
	case o.Traits.has(ByRevision):
		lines[0] += "-{{ .Release.Revision }}"
	}
	if o.Traits.has(Change) {
		lines = append(lines, "labels: {edited: again}")
	}
	if o.Traits.has(Finalizer) {
		lines = append(lines, "finalizers: [example.com/hold]")
	}
	var written []string
	for _, annotation := range annotations {
		if o.Traits.has(annotation.key) {
			written = append(written, fmt.Sprintf("%s: %q", annotation.name, o.Traits.value(annotation.key)))
		}
	}
	return append(lines, block("annotations", written...)...)
}

func (c Case) body(o Object) []string {
	labels := "{app: " + o.Name + "}"
	own := slices.DeleteFunc(o.Traits.values(Field), func(line string) bool { return line == restartsOnFailure })
	switch o.Kind {
	case configMap, secret:
		return append(own, block("data", data(o)...)...)
	case claim:
		return block("spec", "accessModes: [ReadWriteOnce]", "resources: {requests: {storage: 1Mi}}")
	case service:
		return block("spec", "selector: "+labels, "ports: [{port: 80}]")
	case pod:
		return c.podSpec(o)
	case job:
		own = append(own, "backoffLimit: 0")
		if o.Traits.has(TTL) {
			own = append(own, "ttlSecondsAfterFinished: "+o.Traits.value(TTL))
		}
		return block("spec", append(own, block("template", c.podSpec(o)...)...)...)
	case deployment, statefulSet, daemonSet:
		template := block("template", append([]string{"metadata: {labels: " + labels + "}"}, c.podSpec(o)...)...)
		return block("spec", slices.Concat(own, []string{"selector: {matchLabels: " + labels + "}"}, template)...)
	case definition:
		version := "{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}"
		return block("spec", "group: "+group, "scope: Namespaced", "names: {kind: Widget, plural: widgets}", "versions: ["+version+"]")
	default:
		return nil
	}
}

// data is base64 for a ConfigMap too, so that one can stand in for a Secret.
func data(o Object) []string {
	const fresh = "randAlphaNum 12 | b64enc"
	switch o.Traits.value(Content) {
	case random:
		return []string{"password: {{ " + fresh + " | quote }}"}
	case lookup:
		return []string{fmt.Sprintf(`password: {{ lookup "v1" %q .Release.Namespace %q | dig "data" "password" (%s) | quote }}`, o.Kind, o.Name, fresh)}
	default:
		if o.Traits.has(Change) && o.Traits.value(Field) == immutable {
			return []string{"edited: YWdhaW4="}
		}
		return nil
	}
}

func (c Case) podSpec(o Object) []string {
	fields := []string{"terminationGracePeriodSeconds: 0"}
	command := `["sleep", "3600"]`
	if trace.RunsOnce(o.Kind) {
		policy := "restartPolicy: Never"
		if o.Traits.value(Field) == restartsOnFailure {
			policy = restartsOnFailure
		}
		fields = append(fields, policy)
		command = map[string]string{"": `["true"]`, fails: `["false"]`, isSlow: `["sleep", "3"]`}[o.Traits.value(Command)]
	}
	var volumes, mounts []string
	for _, name := range o.Traits.values(Uses) {
		used, _ := c.named(name)
		source := map[string]string{configMap: "configMap: {name: %s}", secret: "secret: {secretName: %s}", claim: "persistentVolumeClaim: {claimName: %s}"}[used.Kind]
		if used.Kind == account {
			fields = append(slices.DeleteFunc(fields, func(field string) bool { return strings.HasPrefix(field, "serviceAccountName") }), "serviceAccountName: "+name)
			continue
		}
		volumes = append(volumes, fmt.Sprintf("- {name: %s, "+source+"}", name, name))
		mounts = append(mounts, fmt.Sprintf("- {name: %s, mountPath: /mnt/%[1]s}", name))
	}
	container := append([]string{"image: busybox:1.37", "command: " + command}, block("volumeMounts", mounts...)...)
	if o.Traits.has(Change) {
		container = append(container, "env: [{name: EDITED, value: again}]")
	}
	containers := block("containers", append([]string{"- name: main"}, indent(container)...)...)
	return block("spec", slices.Concat(fields, containers, block("volumes", volumes...))...)
}
