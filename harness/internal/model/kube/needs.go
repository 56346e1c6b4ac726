package kube

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// RootCA is the ConfigMap that Kubernetes itself puts into every namespace.
const RootCA = "kube-root-ca.crt"

type needList struct {
	namespace string
	needs     []trace.Need
}

func (l *needList) add(kind, name string, optional *bool, keys ...string) {
	if name == "" || name == RootCA || (optional != nil && *optional) {
		return
	}
	if len(keys) == 0 {
		keys = []string{""}
	}
	for _, key := range keys {
		l.needs = append(l.needs, trace.Need{Ref: trace.Ref{Kind: kind, Namespace: l.namespace, Name: name}, Key: key})
	}
}

func itemKeys(items []corev1.KeyToPath) []string {
	keys := make([]string, len(items))
	for i, item := range items {
		keys[i] = item.Key
	}
	return keys
}

// PodNeeds lists the Secrets, ConfigMaps, keys and claims that must exist for all containers of the Pod to start.
func PodNeeds(namespace string, spec *corev1.PodSpec) []trace.Need {
	return slices.Concat(
		VariableNeeds(namespace, slices.Concat(spec.InitContainers, spec.Containers)...),
		VolumeNeeds(namespace, spec),
		ClaimNeeds(namespace, "", spec))
}

// VariableNeeds lists what the containers' variables come from.
func VariableNeeds(namespace string, containers ...corev1.Container) []trace.Need {
	list := needList{namespace: namespace}
	for _, container := range containers {
		list.addEnvironment(container)
	}
	return list.needs
}

// VolumeNeeds lists what a kubelet reads to set the volumes up, before any container starts. It skips a volume that none mounts.
func VolumeNeeds(namespace string, spec *corev1.PodSpec) []trace.Need {
	list := needList{namespace: namespace}
	mounted := map[string]bool{}
	for _, container := range slices.Concat(spec.InitContainers, spec.Containers) {
		for _, mount := range container.VolumeMounts {
			mounted[mount.Name] = true
		}
	}
	for _, volume := range spec.Volumes {
		if mounted[volume.Name] {
			list.addVolume(volume)
		}
	}
	return list.needs
}

// ClaimNeeds lists the claims that the scheduler waits for, whether or not they are mounted. Given the Pod's name, it has those of ephemeral volumes too.
func ClaimNeeds(namespace, pod string, spec *corev1.PodSpec) []trace.Need {
	list := needList{namespace: namespace}
	for _, volume := range spec.Volumes {
		if claim := volume.PersistentVolumeClaim; claim != nil {
			list.add("PersistentVolumeClaim", claim.ClaimName, nil)
		} else if volume.Ephemeral != nil && pod != "" {
			list.add("PersistentVolumeClaim", pod+"-"+volume.Name, nil)
		}
	}
	return list.needs
}

func (l *needList) addEnvironment(container corev1.Container) {
	for _, from := range container.EnvFrom {
		if ref := from.SecretRef; ref != nil {
			l.add("Secret", ref.Name, ref.Optional)
		}
		if ref := from.ConfigMapRef; ref != nil {
			l.add("ConfigMap", ref.Name, ref.Optional)
		}
	}
	for _, variable := range container.Env {
		if variable.ValueFrom == nil {
			continue
		}
		if ref := variable.ValueFrom.SecretKeyRef; ref != nil {
			l.add("Secret", ref.Name, ref.Optional, ref.Key)
		}
		if ref := variable.ValueFrom.ConfigMapKeyRef; ref != nil {
			l.add("ConfigMap", ref.Name, ref.Optional, ref.Key)
		}
	}
}

func (l *needList) addVolume(volume corev1.Volume) {
	if secret := volume.Secret; secret != nil {
		l.add("Secret", secret.SecretName, secret.Optional, itemKeys(secret.Items)...)
	}
	if config := volume.ConfigMap; config != nil {
		l.add("ConfigMap", config.Name, config.Optional, itemKeys(config.Items)...)
	}
	if csi := volume.CSI; csi != nil && csi.NodePublishSecretRef != nil {
		l.add("Secret", csi.NodePublishSecretRef.Name, nil)
	}
	if azure := volume.AzureFile; azure != nil {
		l.add("Secret", azure.SecretName, nil)
	}
	if iscsi := volume.ISCSI; iscsi != nil && iscsi.SecretRef != nil {
		l.add("Secret", iscsi.SecretRef.Name, nil)
	}
	if flex := volume.FlexVolume; flex != nil && flex.SecretRef != nil {
		l.add("Secret", flex.SecretRef.Name, nil)
	}
	if volume.Projected == nil {
		return
	}
	for _, source := range volume.Projected.Sources {
		if secret := source.Secret; secret != nil {
			l.add("Secret", secret.Name, secret.Optional, itemKeys(secret.Items)...)
		}
		if config := source.ConfigMap; config != nil {
			l.add("ConfigMap", config.Name, config.Optional, itemKeys(config.Items)...)
		}
	}
}

// TokenNeeds returns the account of a Pod that mounts a token: a kubelet cannot get one for an account that has been deleted
// since the Pod was admitted. It takes the spec of a live Pod, in which admission has named the account and added the volume.
func TokenNeeds(namespace string, spec *corev1.PodSpec) []trace.Need {
	isToken := func(source corev1.VolumeProjection) bool { return source.ServiceAccountToken != nil }
	for _, volume := range spec.Volumes {
		if volume.Projected != nil && slices.ContainsFunc(volume.Projected.Sources, isToken) {
			return []trace.Need{{Ref: trace.Ref{Kind: "ServiceAccount", Namespace: namespace, Name: spec.ServiceAccountName}}}
		}
	}
	return nil
}
