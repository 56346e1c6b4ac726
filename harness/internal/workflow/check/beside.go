package check

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/probe"
	"github.com/hookdiff/hookdiff/harness/internal/input/gitops"
	"github.com/hookdiff/hookdiff/harness/internal/live/cluster"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// supplied is an object that is put beside a release.
type supplied struct {
	*unstructured.Unstructured
	ref trace.Ref
	// file declares it, and assumed says what it stands for. Either may be "".
	file, assumed string
	// isGone is true if the change deletes it.
	isGone bool
	// isGuess is true for a stand-in, whose keys are those that are asked of it.
	isGuess bool
	// maker is set if the only reason for the stand-in is that this workload may create such objects.
	maker *trace.Ref
}

func objectsOf(items []supplied) (objects []*unstructured.Unstructured) {
	for _, item := range items {
		objects = append(objects, item.Unstructured)
	}
	return objects
}

func survivors(items []supplied) []supplied {
	return slices.DeleteFunc(slices.Clone(items), func(item supplied) bool { return item.isGone })
}

// supply chooses, of all that a release's cluster holds, what could matter to it.
type supply struct {
	plan
	*side
	// built is what the repository builds outside charts, and offered what other releases render.
	built   []candidate
	offered iter.Seq[candidate]
	// declared holds what the chart or the user's setup brings.
	declared  map[trace.Ref]chart.Document
	documents []chart.Document
}

// surround fills in the step's Beside. then is the side that is installed before it, or nil.
func (p plan) surround(ctx context.Context, s, then *side) error {
	if s.Tool == "" && p.request.Chart != "" {
		// A chart that the user named gets what --setup says, with --changed-since as without it.
		return nil
	}
	s.supplied = nil
	namespaces := []string{s.Loaded.Namespace, s.Deployment.HelmRelease.Namespace}
	y := supply{plan: p, side: s, built: p.built(s, namespaces), offered: p.offered(ctx, s)}
	y.addWhatItMayAskFor()
	setup, err := p.render(ctx, s)
	if err != nil {
		return err
	}
	y.documents = slices.Concat(setup, s.step.Documents, s.step.OnlyOnUpgrade)
	y.declared = chart.ByRef(y.documents)
	for _, d := range y.documents {
		if gitops.IsDeployer(d.Content.GroupVersionKind().GroupKind()) && s.Tool != "" && !s.DeploysOthers && d.Template != "" {
			return &gitops.NotCheckedError{Reason: fmt.Sprintf("its remote chart renders %s, which hookdiff did not follow; map the chart's repository with --source", d.Ref)}
		}
		namespaces = append(namespaces, d.Namespace)
	}
	y.built = p.built(s, namespaces)
	// A stand-in for a kind that the chart defines itself would be in its way.
	s.supplied = slices.DeleteFunc(s.supplied, func(item supplied) bool { return isDefinedBy(item, y.documents) })
	y.addNamespaces(namespaces)
	y.addAccount()
	y.addNeeds(then)
	y.addKinds(then)
	if then != nil {
		then.supplied = slices.DeleteFunc(then.supplied, func(item supplied) bool {
			return item.isGuess && isDefinedBy(item, y.documents) && !isUsedBy(item, then)
		})
		then.step.Beside = objectsOf(then.supplied)
		for _, item := range survivors(then.supplied) {
			y.add(item)
		}
	}
	s.step.Beside = objectsOf(s.supplied)
	return nil
}

// render gives the step its documents, and returns those of the user's setup.
func (p plan) render(ctx context.Context, s *side) ([]chart.Document, error) {
	s.step.Beside = objectsOf(s.supplied)
	q := p.request
	q.Steps, q.AssumeFile, q.Configured.Own = []string{string(trace.Install), string(trace.Upgrade)}, "", nil
	alone, err := q.subject(ctx, s.Name, s.step, s.step, p.renderers)
	if err != nil {
		return nil, err
	}
	s.step.Documents, s.step.OnlyOnUpgrade = alone.Steps[1].Documents, alone.Steps[1].OnlyOnUpgrade
	return chart.Plain(alone.Setup, s.Loaded.Namespace), nil
}

func (y supply) add(item supplied) {
	if !slices.ContainsFunc(y.supplied, func(known supplied) bool { return known.ref == item.ref }) {
		y.supplied = append(y.supplied, item)
	}
}

// take copies the object without the marks by which another release holds it.
func (y supply) take(c candidate) {
	object := c.Content.DeepCopy()
	annotations := object.GetAnnotations()
	maps.DeleteFunc(annotations, func(key, _ string) bool {
		return key != trace.HelmKeep && slices.Contains(trace.LifecycleAnnotations, key)
	})
	object.SetAnnotations(annotations)
	unstructured.RemoveNestedField(object.Object, "status")
	y.add(supplied{Unstructured: object, ref: c.Ref, file: c.file, isGone: c.isGone()})
}

// find prefers a candidate that is there in time.
func (y supply) find(fits func(candidate) bool) (found candidate, exists bool) {
	if at := slices.IndexFunc(y.built, fits); at >= 0 {
		return y.built[at], true
	}
	for c := range y.offered {
		if fits(c) {
			if found, exists = c, true; !c.isTooLate {
				break
			}
		}
	}
	return found, exists
}

// takeBuilt looks into no other release.
func (y supply) takeBuilt(fits func(candidate) bool) {
	for _, c := range y.built {
		if fits(c) && (c.Kind == "Namespace" || y.declared[c.Ref].Content == nil) {
			y.take(c)
		}
	}
}

// addWhatItMayAskFor is for the templates that look at the cluster while they render.
func (y supply) addWhatItMayAskFor() {
	if y.Tool == "" {
		return
	}
	names := y.Loaded.Chart.Code(y.Loaded.Values).All()
	if names.Calls("lookup") {
		y.takeBuilt(func(c candidate) bool {
			return (c.Kind == "Secret" || c.Kind == "ConfigMap") && c.Namespace == y.Loaded.Namespace
		})
	}
	for _, kind := range y.KindsInCluster() {
		if names.MayAskFor(kind) {
			y.addKind(kind.GroupKind(), []string{kind.Version}, false)
		}
	}
}

// addNamespaces brings their labels, quotas and limits, which admission reads.
func (y supply) addNamespaces(namespaces []string) {
	y.takeBuilt(func(c candidate) bool {
		isStock := c.Name == metav1.NamespaceDefault || strings.HasPrefix(c.Name, "kube-")
		if c.Kind == "Namespace" {
			return slices.Contains(namespaces, c.Name) && (!isStock || c.Content.GetLabels()["pod-security.kubernetes.io/enforce"] != "")
		}
		return c.Kind == "ResourceQuota" || c.Kind == "LimitRange"
	})
}

// addAccount lets Flux act as the HelmRelease's account only if the input says what that may do.
func (y supply) addAccount() {
	own := &y.step.Deployment.HelmRelease
	if own.ServiceAccount == "" {
		return
	}
	account := trace.Ref{Kind: "ServiceAccount", Namespace: own.Namespace, Name: own.ServiceAccount}
	grants := func(d chart.Document) bool {
		var binding rbacv1.RoleBinding
		isBinding := strings.HasSuffix(d.Kind, "RoleBinding") && runtime.DefaultUnstructuredConverter.FromUnstructured(d.Content.Object, &binding) == nil
		return isBinding && (slices.Contains(d.Grants, account) || slices.ContainsFunc(binding.Subjects, func(subject rbacv1.Subject) bool {
			return subject.Name == cluster.AccountUser(account.Namespace, account.Name)
		}))
	}
	isBound := slices.ContainsFunc(y.documents, func(d chart.Document) bool { return d.Template == "" && grants(d) })
	var roles []trace.Ref
	y.takeBuilt(func(c candidate) bool {
		if grants(c.Document) {
			isBound, roles = true, append(roles, c.Uses...)
		}
		return grants(c.Document)
	})
	y.takeBuilt(func(c candidate) bool { return slices.Contains(roles, c.Ref) })
	if !isBound {
		own.ServiceAccount = ""
		y.Assumed = append(y.Assumed, account.String()+" was assumed to have every right, since the input binds no role to it")
	}
}

// needsOf lists what the Pods of the documents cannot start without.
func needsOf(documents []chart.Document) (needs []trace.Need) {
	for _, d := range documents {
		if volume, _, _ := unstructured.NestedString(d.Content.Object, "spec", "volumeName"); d.Kind == "PersistentVolumeClaim" && volume != "" {
			needs = append(needs, trace.Need{Ref: trace.Ref{Kind: "PersistentVolume", Name: volume}})
		}
		pod := kube.PodSpec(d.Content)
		if pod == nil || d.IsTest() {
			continue
		}
		needs = append(needs, kube.PodNeeds(d.Namespace, pod)...)
		for _, used := range d.Uses {
			needs = append(needs, trace.Need{Ref: used})
		}
		if class := pod.PriorityClassName; class != "" && !strings.HasPrefix(class, "system-") {
			needs = append(needs, trace.Need{Ref: trace.Ref{Kind: "PriorityClass", Name: class}})
		}
		if class := pod.RuntimeClassName; class != nil {
			needs = append(needs, trace.Need{Ref: trace.Ref{Kind: "RuntimeClass", Name: *class}})
		}
	}
	return slices.DeleteFunc(needs, func(need trace.Need) bool {
		return (need.Kind == "ServiceAccount" && need.Name == "default") || need.Name == kube.RootCA || need.Name == ""
	})
}

// addNeeds makes up an object only if something says that it makes it, or if the release at the merge base ran on it too.
func (y supply) addNeeds(then *side) {
	if y.Tool == "" {
		return
	}
	needs := needsOf(y.documents)
	unsupplied := probe.Unsupplied(y.documents)
	for i := 0; i < len(needs); i++ {
		ref := needs[i].Ref
		if y.declared[ref].Content != nil || slices.ContainsFunc(needs[:i], func(done trace.Need) bool { return done.Ref == ref }) {
			continue
		}
		standIn := supplied{Unstructured: kube.StandIn(ref, keysOf(ref, needs)), ref: ref, isGuess: true}
		found, exists := y.find(func(c candidate) bool { return c.Ref == ref || (ref.Namespace != "" && c.MayMake(ref)) })
		switch {
		case exists && found.isTooLate:
		case exists && found.Ref == ref:
			y.take(found)
			needs = append(needs, needsOf([]chart.Document{found.Document})...)
		case exists:
			standIn.file, standIn.isGone = found.file, found.isGone()
			standIn.assumed = fmt.Sprintf("%s was assumed to be made by %s", ref, found.Ref)
			y.add(standIn)
		case ref.Kind == "PersistentVolume" || (ref.Namespace != "" && !slices.Contains(unsupplied, ref)):
		case y.isEarlier || (then != nil && slices.ContainsFunc(survivors(then.supplied), func(old supplied) bool { return old.ref == ref && old.isGuess })):
			standIn.assumed = fmt.Sprintf("%s was assumed to be in the cluster, since the release needs it at %s too", ref, y.ChangedSince)
			y.add(standIn)
		default:
			if maker, mayMake := probe.Maker(y.inNamespace(ref.Namespace), ref); mayMake {
				standIn.assumed = fmt.Sprintf("%s was assumed to be made by %s, which may create such objects", ref, maker.Ref)
				standIn.maker = &maker.Ref
				y.add(standIn)
			}
		}
	}
}

// inNamespace lists what the cluster has there in time, and the roles that it may bind.
func (y supply) inNamespace(namespace string) (documents []chart.Document) {
	y.find(func(c candidate) bool {
		if !c.isTooLate && (c.Namespace == namespace || c.Kind == "ClusterRole") {
			documents = append(documents, c.Document)
		}
		return false
	})
	return documents
}

func keysOf(ref trace.Ref, needs []trace.Need) (keys []string) {
	for _, need := range needs {
		if need.Ref == ref && need.Key != "" {
			keys = append(keys, need.Key)
		}
	}
	return keys
}
