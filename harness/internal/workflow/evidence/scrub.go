package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// staticStep makes a chart of the kept objects as they were rendered, scrubbed, with no values.
func staticStep(step scenario.Step, namespace string, keep func(chart.Document) bool) scenario.Step {
	files := []chart.File{{Name: "Chart.yaml", Data: fmt.Appendf(nil, "apiVersion: v2\nname: %q\nversion: 0.1.0\n", step.Chart.Name())}}
	for _, d := range slices.Concat(step.Documents, step.OnlyOnUpgrade) {
		if !keep(d) {
			continue
		}
		// What came from YAML goes back to it without error.
		text, _ := yaml.Marshal(scrub(d).Object)
		name := fmt.Sprintf("%s-%d.yaml", strings.ToLower(d.Kind), len(files))
		if strings.Contains(d.Template, "crds/") && !strings.Contains(d.Template, "templates/") {
			files = append(files, chart.File{Name: "crds/" + name, Data: text})
			continue
		}
		// Braces in the rendered text must stay text when Helm renders it again.
		template := strings.NewReplacer("{{", `{{ "{{" }}`, " namespace: "+namespace+"\n", " namespace: {{ .Release.Namespace }}\n").Replace(string(text))
		files = append(files, chart.File{Name: "templates/" + name, Data: []byte(template)})
	}
	step.Chart, step.Values = &chart.Chart{Origin: step.Chart.Origin, Files: files}, chart.Values{YAML: []byte("{}\n")}
	return step
}

// scrub keeps what decides an object's life and what it refers to. Data, images, commands and other annotations go.
func scrub(d chart.Document) *unstructured.Unstructured {
	object := d.Content.DeepCopy()
	object.SetAnnotations(d.Annotations)
	object.SetLabels(nil)
	if d.Kind == "Secret" || d.Kind == "ConfigMap" {
		placeholders := map[string]any{}
		for _, field := range []string{"data", "stringData", "binaryData"} {
			data, _ := object.Object[field].(map[string]any)
			for key := range data {
				placeholders[key] = "placeholder"
			}
			delete(object.Object, field)
		}
		delete(object.Object, "type")
		object.Object[map[string]string{"Secret": "stringData", "ConfigMap": "data"}[d.Kind]] = placeholders
	}
	if spec := kube.PodSpec(object); spec != nil {
		path := kube.PodSpecPath(d.Kind)
		if fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(scrubPod(d.Namespace, spec)); err == nil {
			// The path led to the spec that was just read.
			_ = unstructured.SetNestedMap(object.Object, fields, path...)
		}
		unstructured.RemoveNestedField(object.Object, append(slices.Clone(path[:len(path)-1]), "metadata", "annotations")...)
		object.SetAnnotations(d.Annotations)
	}
	return object
}

// scrubPod makes a busybox Pod with the same account and the same needs.
func scrubPod(namespace string, spec *corev1.PodSpec) *corev1.PodSpec {
	container := corev1.Container{Name: "main", Image: tools.Pins().BusyboxImage(), Command: []string{"true"}}
	if spec.RestartPolicy == "" || spec.RestartPolicy == corev1.RestartPolicyAlways {
		container.Command = []string{"sleep", "3600"}
	}
	scrubbed := &corev1.PodSpec{RestartPolicy: spec.RestartPolicy, TerminationGracePeriodSeconds: new(int64)}
	scrubbed.ServiceAccountName = cmp.Or(spec.ServiceAccountName, spec.DeprecatedServiceAccount)
	mounted := map[trace.Ref]bool{}
	for _, need := range kube.PodNeeds(namespace, spec) {
		if mounted[need.Ref] {
			continue
		}
		volume := corev1.Volume{Name: fmt.Sprint("need-", len(mounted))}
		switch mounted[need.Ref] = true; need.Kind {
		case "Secret":
			volume.Secret = &corev1.SecretVolumeSource{SecretName: need.Name}
		case "ConfigMap":
			volume.ConfigMap = &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: need.Name}}
		default:
			volume.PersistentVolumeClaim = &corev1.PersistentVolumeClaimVolumeSource{ClaimName: need.Name}
		}
		scrubbed.Volumes = append(scrubbed.Volumes, volume)
		container.VolumeMounts = append(container.VolumeMounts, corev1.VolumeMount{Name: volume.Name, MountPath: "/" + volume.Name})
	}
	scrubbed.Containers = []corev1.Container{container}
	return scrubbed
}
