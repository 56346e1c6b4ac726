package record

import (
	"encoding/json"
	"hash/maphash"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// content maps a field's path to a keyed digest of its value. The key dies with the process, and no digest is written anywhere.
type content map[string]uint64

var digestKey = maphash.MakeSeed()

// maxDepth reaches a Pod template's annotations. Below it a field is digested whole.
const maxDepth = 5

// The simulated node switches a CRD's conversion webhook off, and an engine may switch it on again.
const switchedOff = `^spec\.conversion\.(strategy|webhook)`

var (
	// The API server fills these in anew for every new object.
	assignedField = regexp.MustCompile(`controller-uid$|^spec\.(clusterIPs?|healthCheckNodePort|volumeName|nodeName)$|` + switchedOff)
	// Each starts with fixed text, which is quick to search for in a large CRD.
	assignedTexts = []*regexp.Regexp{regexp.MustCompile(`kube-api-access-\w{5}`), regexp.MustCompile(`"nodePort":\d+`)}
)

func digest(u *unstructured.Unstructured) content {
	fields := content{}
	for name, value := range u.Object {
		if name != "metadata" && name != "status" && name != "apiVersion" && name != "kind" {
			fields.add(name, value, 1)
		}
	}
	return fields
}

func (c content) add(path string, value any, depth int) {
	if nested, ok := value.(map[string]any); ok && depth < maxDepth {
		for name, child := range nested {
			c.add(path+"."+name, child, depth+1)
		}
		return
	}
	if strings.HasPrefix(path, "spec.") && assignedField.MatchString(path) {
		return
	}
	// What came from JSON goes back to it without error.
	text, _ := json.Marshal(value)
	if _, isList := value.([]any); isList && depth == 2 {
		for _, assigned := range assignedTexts {
			text = assigned.ReplaceAll(text, nil)
		}
	}
	c[path] = maphash.Bytes(digestKey, text)
}

func (c content) changedSince(old content) []string {
	var changed []string
	for path, sum := range c {
		if before, ok := old[path]; !ok || before != sum {
			changed = append(changed, path)
		}
	}
	for path := range old {
		if _, ok := c[path]; !ok {
			changed = append(changed, path)
		}
	}
	slices.Sort(changed)
	return changed
}

// valueHistory holds the digests of all that a cell's Secrets have held.
type valueHistory map[uint64]bool

// add takes in one state, and returns those of its new or changed fields whose values were known before.
func (h valueHistory) add(now *state, earlier content) (copied []string) {
	if now.key.resource != secretsResource {
		return nil
	}
	for path, sum := range now.content {
		if strings.HasPrefix(path, "data.") && h[sum] && earlier[path] != sum {
			copied = append(copied, path)
		}
	}
	for _, sum := range now.content {
		h[sum] = true
	}
	slices.Sort(copied)
	return copied
}
