package kube

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/hookdiff/hookdiff/harness/internal/trace"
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

// PodNeeds lists the Secrets, ConfigMaps, keys and claims that must exist for the Pod to start.
func PodNeeds(namespace string, spec *corev1.PodSpec) []trace.Need {
	list := needList{namespace: namespace}
	mounted := map[string]bool{}
	for _, container := range slices.Concat(spec.InitContainers, spec.Containers) {
		for _, mount := range container.VolumeMounts {
			mounted[mount.Name] = true
		}
		list.addEnvironment(container)
	}
	for _, volume := range spec.Volumes {
		// The scheduler wants every claim, but a kubelet skips a volume that no container mounts.
		if claim := volume.PersistentVolumeClaim; claim != nil {
			list.add("PersistentVolumeClaim", claim.ClaimName, nil)
		} else if mounted[volume.Name] {
			list.addVolume(volume)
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
