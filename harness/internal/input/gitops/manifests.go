package gitops

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubeyaml "sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
)

// place is a line of a file, as the user knows it.
type place struct {
	file string
	line int
}

func (p place) String() string {
	if p.line == 0 {
		return p.file
	}
	return fmt.Sprintf("%s:%d", p.file, p.line)
}

// manifest is an object of a kind that declares a release, or that one refers to.
type manifest struct {
	place
	kind, namespace, name string
	json                  []byte
	// problem is why it cannot be read.
	problem error
}

// title is its name, or its place if it has none.
func (m manifest) title() string { return cmp.Or(m.name, m.String()) }

func (m manifest) isRelease() bool {
	return m.kind == "Application" || m.kind == "ApplicationSet" || m.kind == "HelmRelease"
}

// groupsByKind has the end of the API group of each kind that is read.
var groupsByKind = map[string]string{
	"Application":    "argoproj.io",
	"ApplicationSet": "argoproj.io",
	"HelmRelease":    "helm.toolkit.fluxcd.io",
	"HelmRepository": "source.toolkit.fluxcd.io",
	"GitRepository":  "source.toolkit.fluxcd.io",
	"OCIRepository":  "source.toolkit.fluxcd.io",
	"HelmChart":      "source.toolkit.fluxcd.io",
	"Kustomization":  "kustomize.toolkit.fluxcd.io",
	"ConfigMap":      "v1",
	"Secret":         "v1",
}

// declaresRelease matches the text of a file that is meant to, even where it does not parse.
var declaresRelease = regexp.MustCompile(`\bkind["']?\s*:\s*["']?(Application|ApplicationSet|HelmRelease)\b`)

// readManifests also returns those before a document that does not parse.
func readManifests(data []byte, file string) ([]manifest, error) {
	var manifests []manifest
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return manifests, nil
		} else if err != nil {
			return manifests, fmt.Errorf("%s%s", redact.ParserError(strings.TrimPrefix(err.Error(), "yaml: ")), textfile.Hint(data))
		}
		manifests = append(manifests, manifestsIn(document.Content[0], file)...)
	}
}

func manifestsIn(node *yaml.Node, file string) []manifest {
	if node.Kind != yaml.MappingNode {
		return nil
	}
	fields := map[string]*yaml.Node{"apiVersion": {}, "kind": {}, "items": {}}
	for i := 0; i+1 < len(node.Content); i += 2 {
		fields[node.Content[i].Value] = node.Content[i+1]
	}
	kind := fields["kind"].Value
	if strings.HasSuffix(kind, "List") {
		var manifests []manifest
		for _, item := range fields["items"].Content {
			manifests = append(manifests, manifestsIn(item, file)...)
		}
		return manifests
	}
	if group, _, _ := strings.Cut(fields["apiVersion"].Value, "/"); group == "" || group != groupsByKind[kind] {
		return nil
	}
	at := place{file, node.Line}
	// Kubernetes reads YAML 1.1, in which `on` and `no` are no text.
	text, err := yaml.Marshal(node)
	if err == nil {
		text, err = kubeyaml.YAMLToJSON(text)
	}
	if err != nil {
		return []manifest{{place: at, kind: kind, problem: fmt.Errorf("the %s has no JSON form: is it a template?", kind)}}
	}
	return []manifest{newManifest(at, kind, text)}
}

func newManifest(at place, kind string, text []byte) manifest {
	m := manifest{place: at, kind: kind, json: text}
	var head struct{ Metadata metav1.ObjectMeta }
	m.problem = m.decode(&head)
	m.namespace, m.name = head.Metadata.Namespace, head.Metadata.Name
	return m
}

// decode names the field in an error, and not its value.
func (m manifest) decode(target any) error {
	if m.problem != nil {
		return m.problem
	}
	err := json.Unmarshal(m.json, target)
	if wrong := new(json.UnmarshalTypeError); errors.As(err, &wrong) {
		found, _, _ := strings.Cut(wrong.Value, " ")
		return fmt.Errorf("%s of the %s cannot be a %s", wrong.Field, m.kind, found)
	}
	return err
}
