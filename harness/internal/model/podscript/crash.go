package podscript

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Crash is what comes of a command that ends at once, in a Pod whose containers are started again and again.
type Crash int

// The worst comes last.
const (
	NoCrash Crash = iota
	// CrashesUnprobed is a race: with no probe, a kubelet may call the container ready in the moment that it runs.
	CrashesUnprobed
	// CrashesUnready means that the Pod never becomes ready.
	CrashesUnready
)

// ReadCrash goes by the commands that the node can read, of the containers that keep running.
func ReadCrash(spec *corev1.PodSpec) Crash {
	if spec.RestartPolicy != "" && spec.RestartPolicy != corev1.RestartPolicyAlways {
		return NoCrash
	}
	sidecars := slices.DeleteFunc(slices.Clone(spec.InitContainers), func(container corev1.Container) bool { return !IsSidecar(container) })
	crash := NoCrash
	for _, container := range slices.Concat(sidecars, spec.Containers) {
		switch {
		case !EndsAtOnce(container):
		case container.ReadinessProbe != nil || container.StartupProbe != nil:
			return CrashesUnready
		default:
			crash = CrashesUnprobed
		}
	}
	return crash
}

// EndsAtOnce reports whether the container's command is known to end without waiting for anything.
func EndsAtOnce(container corev1.Container) bool {
	p, understood := Read(container)
	takesTime := false
	p.Follow(func(step Instruction) bool {
		takesTime = takesTime || step.Sleep > 0 || step.Read != ""
		return true
	})
	return understood && !takesTime
}

// IsSidecar is true for an init container that runs beside the others. Its result is never the Pod's.
func IsSidecar(container corev1.Container) bool {
	return container.RestartPolicy != nil && *container.RestartPolicy == corev1.ContainerRestartPolicyAlways
}
