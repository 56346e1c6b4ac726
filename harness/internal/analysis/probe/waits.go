package probe

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// waitsForJob proposes that workloads wait for the post-install Jobs that they look related to.
func (p planner) waitsForJob() []Probe {
	const about = "An install in which workloads wait for a post-install Job, since the chart suggests that they may."
	probe := p.newProbe("waits for a Job", results.ProposedAssumption, about, p.install())
	probe.Note.Reasons = map[trace.ID]string{}
	documents := p.current()
	all := newCompany(documents)
	var relations []relation
	for _, workload := range documents {
		if !workload.Lasts() || p.isAssumed(p.Namer().Object(workload.Object)) {
			continue
		}
		var best relation
		for _, d := range documents {
			if !runsAfterWorkloads(d) {
				continue
			}
			found := relate(workload, d)
			// The Job that calls a server waits for that server, and not the other way round, unless an init container says otherwise.
			isClient := found.strength > 0 && found.strength&byInitContainer == 0 && all.calls(d, workload)
			if !isClient && found.strength > best.strength {
				best = found
			}
		}
		relations = append(relations, best)
	}
	for _, r := range relations {
		// A database shares a Secret with the Job that fills it, and with the application, which is the one that waits.
		isOutdone := r.strength == bySecret && slices.ContainsFunc(relations, func(other relation) bool { return other.job == r.job && other.strength > bySecret })
		if r.strength == 0 || isOutdone {
			continue
		}
		id := p.Namer().ID(r.workload, "")
		probe.Spec.Assume = append(probe.Spec.Assume, spec.Assumption{Object: id, ReadyAfter: p.Namer().ID(r.job, "")})
		probe.Note.Reasons[id] = phrase.List(r.reasons)
	}
	if len(probe.Note.Reasons) == 0 {
		return nil
	}
	probe.Columns = p.unbroken(trace.Install)
	return []Probe{probe}
}

func (p planner) isAssumed(id trace.ID) bool {
	return slices.ContainsFunc(p.Spec.Assume, func(entry spec.Assumption) bool { return entry.Object == id })
}

// runsAfterWorkloads is true for a Job that a first install runs last. No workload can wait for one that only an upgrade runs.
func runsAfterWorkloads(d chart.Document) bool {
	afterwards := d.Has(trace.HelmHook, "post-install") || d.Has(trace.ArgoHook, "PostSync")
	return trace.RunsOnce(d.Kind) && afterwards && !d.Has(trace.HelmHook, "pre-install")
}

// relation is what suggests that a workload waits for a Job.
type relation struct {
	workload, job trace.Ref
	strength      int
	reasons       []string
}

// The strengths add up.
const (
	byInitContainer = 1
	bySecret        = 2
	byImage         = 4
)

// toolbox matches images that many unrelated containers run, so that sharing one says nothing.
var toolbox = regexp.MustCompile(`(^|/)(busybox|alpine|kubectl|curl|bash|ubuntu|debian|os-shell)(:|@|$)`)

// These tell an init container that only prepares files from one that may wait.
var (
	preparesFiles = regexp.MustCompile(`\b(cp|chown|chmod|mkdir|sysctl|ln|touch|envsubst)\b`)
	waits         = regexp.MustCompile(`(?i)\b(until|while|sleep)\b|wait|migrat|check|ready|schema`)
)

func relate(workload, job chart.Document) relation {
	own, other := kube.PodSpec(workload.Content), kube.PodSpec(job.Content)
	if own == nil || other == nil {
		return relation{}
	}
	found := relation{workload: workload.Ref, job: job.Ref}
	add := func(strength int, reason string) {
		found.strength += strength
		found.reasons = append(found.reasons, reason)
	}
	if at := slices.IndexFunc(own.InitContainers, mayWait); at >= 0 {
		add(byInitContainer, "it has the init container "+own.InitContainers[at].Name)
	}
	sameImage := slices.ContainsFunc(own.Containers, func(c corev1.Container) bool {
		return !toolbox.MatchString(c.Image) && slices.ContainsFunc(other.Containers, func(o corev1.Container) bool { return o.Image == c.Image })
	})
	if sameImage {
		add(byImage, "both run the same image")
	}
	if at := slices.IndexFunc(workload.Uses, func(ref trace.Ref) bool { return ref.Kind == "Secret" && slices.Contains(job.Uses, ref) }); at >= 0 {
		add(bySecret, "both use "+workload.Uses[at].String())
	}
	return found
}

// mayWait is false for a sidecar, and for a command that only prepares files.
func mayWait(init corev1.Container) bool {
	command := strings.Join(slices.Concat(init.Command, init.Args), " ")
	return init.RestartPolicy == nil && (waits.MatchString(init.Name+" "+command) || !preparesFiles.MatchString(command))
}

var hostName = regexp.MustCompile(`[a-z0-9][a-z0-9.-]*`)

// calls reports whether the Job is given the address of a Service of the ready workload: in its command, its variables, or the data that it reads.
func (c company) calls(job, workload chart.Document) bool {
	var given []string
	pod := kube.PodSpec(job.Content)
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
		given = slices.Concat(given, container.Command, container.Args)
		for _, variable := range container.Env {
			given = append(given, variable.Value)
		}
	}
	for _, used := range job.Uses {
		// What the workload reads too may hold its own address.
		if d := c.byRef[used]; d.Content != nil && !slices.Contains(workload.Uses, used) {
			given = append(given, d.SecretData()...)
			kube.EachString(d.Content.Object["data"], func(_, text string) { given = append(given, text) })
		}
	}
	hosts := hostName.FindAllString(strings.Join(given, " "), -1)
	return slices.ContainsFunc(c.servicesOf(workload), func(service corev1.Service) bool {
		// A Pod of a StatefulSet has its own name before the Service's.
		// A Service that publishes Pods before they are ready is there for what they wait for.
		return !service.Spec.PublishNotReadyAddresses && slices.ContainsFunc(hosts, func(host string) bool { return slices.Contains(strings.Split(host, "."), service.Name) })
	})
}
