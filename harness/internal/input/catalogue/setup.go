package catalogue

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/resource"
)

// readSetup reads a file as `kubectl apply -f` does, and leaves out what another cluster had set in its objects.
func readSetup(data []byte, name string) ([]*unstructured.Unstructured, error) {
	// kubectl puts this decoder before a file that it opens itself, and a stream gets none.
	text := transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	infos, err := resource.NewLocalBuilder().Unstructured().Stream(text, name).Flatten().Do().Infos()
	if err != nil {
		return nil, withoutObject(err, name)
	}
	var objects []*unstructured.Unstructured
	for i, info := range infos {
		object, ok := info.Object.(*unstructured.Unstructured)
		if !ok || object.GetAPIVersion() == "" || object.GetName() == "" {
			return nil, fmt.Errorf("%s: object %d lacks apiVersion or metadata.name", name, i+1)
		}
		dropServerFields(object)
		objects = append(objects, object)
	}
	return objects, nil
}

// withoutObject cuts off the copy of the whole object, Secret data and all, that ends the error for one with no kind.
func withoutObject(err error, name string) error {
	message, _, cut := strings.Cut(err.Error(), " is missing in '")
	if cut {
		return fmt.Errorf("%s is missing", message)
	}
	if !strings.Contains(message, name) {
		return fmt.Errorf("%s: %w", name, err)
	}
	return err
}

var serverMetadata = []string{
	"uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds",
	"managedFields", "selfLink",
}

const legacyControllerUID = "controller-uid"

// assignedFields lists by kind what a cluster fills in, and another would refuse or be misled by.
var assignedFields = map[string][][]string{
	"PersistentVolume": {{"spec", "claimRef", "uid"}, {"spec", "claimRef", "resourceVersion"}},
	"PersistentVolumeClaim": {
		{"metadata", "annotations", "pv.kubernetes.io/bind-completed"},
		{"metadata", "annotations", "pv.kubernetes.io/bound-by-controller"},
		{"metadata", "annotations", "volume.kubernetes.io/selected-node"},
		{"metadata", "annotations", "volume.kubernetes.io/storage-provisioner"},
		{"metadata", "annotations", "volume.beta.kubernetes.io/storage-provisioner"},
	},
	"Secret": {{"metadata", "annotations", corev1.ServiceAccountUIDKey}},
	"Job": {
		{"metadata", "labels", batchv1.ControllerUidLabel},
		{"metadata", "labels", legacyControllerUID},
		{"spec", "template", "metadata", "labels", batchv1.ControllerUidLabel},
		{"spec", "template", "metadata", "labels", legacyControllerUID},
	},
}

func dropServerFields(object *unstructured.Unstructured) {
	// A person may write these by hand and mean them. Only in an export, which has a UID, are they a cluster's choice.
	if object.GetUID() != "" {
		for _, path := range slices.Concat(assignedFields[object.GetKind()], chosenFields(object)) {
			unstructured.RemoveNestedField(object.Object, path...)
		}
		// Its owners are not in our cluster, so the garbage collector would delete it.
		object.SetOwnerReferences(nil)
	}
	for _, name := range serverMetadata {
		unstructured.RemoveNestedField(object.Object, "metadata", name)
	}
	unstructured.RemoveNestedField(object.Object, "status")
}

// chosenFields lists the fields of an exported spec that hold its cluster's choice.
func chosenFields(object *unstructured.Unstructured) [][]string {
	switch object.GetKind() {
	case "Service":
		if address, _, _ := unstructured.NestedString(object.Object, "spec", "clusterIP"); address != corev1.ClusterIPNone {
			return [][]string{{"spec", "clusterIP"}, {"spec", "clusterIPs"}}
		}
	case "PersistentVolumeClaim":
		if object.GetAnnotations()["pv.kubernetes.io/bound-by-controller"] != "" {
			return [][]string{{"spec", "volumeName"}}
		}
	case "Job":
		if manual, _, _ := unstructured.NestedBool(object.Object, "spec", "manualSelector"); !manual {
			return [][]string{{"spec", "selector"}}
		}
	case "Pod":
		return [][]string{{"spec", "nodeName"}}
	}
	return nil
}
