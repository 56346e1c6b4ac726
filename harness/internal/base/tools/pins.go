package tools

import (
	"sync"

	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/fixtures"
)

// PinSet is fixtures/pins.yaml.
type PinSet struct {
	Lines       map[string]string `json:"lines"`
	RendersWith map[string]string `json:"rendersWith"`
	Kubernetes  string            `json:"kubernetes"`
	Etcd        string            `json:"etcd"`
	Miniredis   string            `json:"miniredis"`
	Busybox     string            `json:"busybox"`
	NewerGo     string            `json:"newerGo"`
	NodeImages  map[string]string `json:"nodeImages"`
}

// BusyboxImage is the only image that hookdiff's own Pods and scenarios use.
func (p PinSet) BusyboxImage() string { return "busybox:" + p.Busybox }

// Pins returns the pinned versions.
var Pins = sync.OnceValue(func() PinSet {
	var pins PinSet
	data, err := fixtures.FS.ReadFile("pins.yaml")
	if err == nil {
		err = yaml.UnmarshalStrict(data, &pins)
	}
	if err != nil {
		panic("fixtures/pins.yaml: " + err.Error())
	}
	return pins
})
