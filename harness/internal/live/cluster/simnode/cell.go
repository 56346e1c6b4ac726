package simnode

import (
	"cmp"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/component-helpers/storage/volume"

	"github.com/hookdiff/hookdiff/harness/internal/live/record"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Cell is what the node knows of the chart that uses some namespaces.
type Cell struct {
	Namespaces []string
	Behaviours trace.Behaviours
	// Live lists the cell's objects.
	Live func() []record.Live
	// Chart is set for someone else's chart, whose Pods and operators would do work that we cannot see.
	Chart *UsersChart

	mu sync.Mutex
	// makers maps a namespace and kind to an assumed Pod whose account may create such objects there.
	makers map[trace.Ref]string
	// succeeded lists the Jobs and Pods that have. The store cannot tell, since a hook may be deleted at once.
	succeeded []trace.Ref
	// doomed is the Job or Pod that is to fail once, and doomedUID its incarnation that does.
	doomed    trace.Ref
	doomedUID types.UID
}

// UsersChart is what a chart says of the objects that it does not make itself.
type UsersChart struct {
	// Declared holds what the chart renders. Such an object is never assumed.
	Declared  map[trace.Ref]bool
	Resources []Resource
	// VolumeClasses lists the storage classes of the volumes that the chart renders.
	VolumeClasses []string
}

// Resource is a custom resource of the chart, and what its operator could make for it.
type Resource struct {
	trace.Ref
	MayMake func(trace.Ref) bool
}

// Enter puts the cell in the place of any earlier one that used its namespaces.
func (n *Node) Enter(cell *Cell) {
	n.mu.Lock()
	defer n.mu.Unlock()
	cell.makers = map[trace.Ref]string{}
	for _, namespace := range cell.Namespaces {
		n.cells[namespace] = cell
		delete(n.assumptions, namespace)
	}
}

// Leave forgets the cell.
func (n *Node) Leave(cell *Cell) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, namespace := range cell.Namespaces {
		delete(n.cells, namespace)
	}
}

// cellIn returns an empty cell for a namespace that none uses.
func (n *Node) cellIn(namespace string) *Cell {
	n.mu.Lock()
	defer n.mu.Unlock()
	return cmp.Or(n.cells[namespace], new(Cell))
}

// Assumes reports whether the node starts Pods without this object, since what would make it does not run here.
func (c *Cell) Assumes(ref trace.Ref) bool { return c.maker(ref) != "" }

// maker names the Pod or operator that the chart may leave this object to, or is "".
func (c *Cell) maker(ref trace.Ref) string {
	if c.Chart == nil || c.Chart.Declared[ref] {
		return ""
	}
	for _, resource := range c.Chart.Resources {
		if resource.MayMake(ref) {
			return "the operator of " + resource.String()
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.makers[trace.Ref{Kind: ref.Kind, Namespace: ref.Namespace}]
}

func (c *Cell) addMaker(kind string, workload trace.Ref) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := trace.Ref{Kind: kind, Namespace: workload.Namespace}
	c.makers[key] = cmp.Or(c.makers[key], workload.String())
}

func (c *Cell) addSuccess(job trace.Ref) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.succeeded = append(c.succeeded, job)
}

func (c *Cell) haveSucceeded(jobs []trace.Ref) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !slices.ContainsFunc(jobs, func(job trace.Ref) bool { return !slices.Contains(c.succeeded, job) })
}

// bringsStorage is true if the chart renders the claim's class, or a volume of it. The claim then has to wait for that.
func (c *Cell) bringsStorage(claim *corev1.PersistentVolumeClaim) bool {
	class := volume.GetPersistentVolumeClaimClass(claim)
	return c.Chart != nil && (c.Chart.Declared[trace.Ref{Kind: "StorageClass", Name: class}] || slices.Contains(c.Chart.VolumeClasses, class))
}
