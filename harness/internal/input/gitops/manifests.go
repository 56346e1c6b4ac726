package gitops

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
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

// The kinds that deploy something.
const (
	kindApplication    = "Application.argoproj.io"
	kindApplicationSet = "ApplicationSet.argoproj.io"
	kindHelmRelease    = "HelmRelease.helm.toolkit.fluxcd.io"
	kindKustomization  = "Kustomization.kustomize.toolkit.fluxcd.io"
)

// identity is an object's in its cluster.
type identity struct {
	schema.GroupKind
	namespace, name string
}

// manifest is one object, as a file has it or as a build makes it.
type manifest struct {
	place
	identity
	json        []byte
	annotations map[string]string
	// problem is why it cannot be read.
	problem error
	// unit and seed are set once it is a part of a build.
	unit *unit
	seed *seed
	// placeholders names the variables in it whose values only the cluster has.
	placeholders []string
	// hasFailed is true for a deployer of which it cannot be told what it deploys.
	hasFailed bool
	// hasDefaultsOnly is true for a chart that is rendered with no values, since none are known.
	hasDefaultsOnly bool
}

// title is its name, or its place if it has none.
func (m *manifest) title() string { return cmp.Or(m.name, m.String()) }

func (m *manifest) is(kinds ...string) bool { return slices.Contains(kinds, m.GroupKind.String()) }

func (m *manifest) deploys() bool { return IsDeployer(m.GroupKind) }

// IsDeployer is true for the kinds with which Argo CD and Flux are told to deploy something.
func IsDeployer(kind schema.GroupKind) bool {
	return slices.Contains([]string{kindApplication, kindApplicationSet, kindHelmRelease, kindKustomization}, kind.String())
}

// IsForTool is true for the kinds that only configure Argo CD or Flux.
func IsForTool(kind schema.GroupKind) bool {
	return IsDeployer(kind) || kind.String() == "AppProject.argoproj.io" || strings.HasSuffix(kind.Group, ".fluxcd.io")
}

// declaresRelease matches the text of a file that is meant to, even where it does not parse.
var declaresRelease = regexp.MustCompile(`\bkind["']?\s*:\s*["']?(Application|ApplicationSet|HelmRelease)\b|kustomize\.toolkit\.fluxcd\.io/v`)

// beforeContent matches the comments and markers that a document may start with.
var beforeContent = regexp.MustCompile(`^(?:[ \t]*(?:#.*|---.*)?\n)*`)

// readManifests reads a file as kubectl does. It also returns the objects before a document that does not parse.
func readManifests(data []byte, file string) (manifests []*manifest, err error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	documents, err := chart.SplitDocuments(text)
	line := 1
	for _, document := range documents {
		start := max(0, bytes.Index(text, bytes.TrimSuffix(document, []byte("\n"))))
		line += bytes.Count(text[:start], []byte("\n"))
		at := place{file, line + bytes.Count(beforeContent.Find(document), []byte("\n"))}
		for decoder := utilyaml.NewYAMLOrJSONDecoder(bytes.NewReader(document), 4096); ; {
			var object runtime.RawExtension
			if err := decoder.Decode(&object); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return manifests, fmt.Errorf("in the document that starts on line %d: %s%s", line, redact.ParserError(err.Error()), textfile.Hint(data))
			}
			manifests = append(manifests, manifestsIn(at, asStored(object.Raw))...)
		}
		end := min(len(text), start+len(document))
		line += bytes.Count(text[start:end], []byte("\n"))
		text = text[end:]
	}
	if err != nil {
		return manifests, errors.New(redact.ParserError(err.Error()))
	}
	return manifests, nil
}

// asStored writes the JSON as an API server hands it on: with sorted keys, and none of the escapes that YAML lacks.
func asStored(text []byte) []byte {
	var value any
	if utiljson.Unmarshal(text, &value) != nil {
		return nil
	}
	// What has been read from JSON can be written as that.
	stored, _ := json.Marshal(value)
	return stored
}

// manifestsIn opens a List, and gives nothing for JSON that is no Kubernetes object.
func manifestsIn(at place, text []byte) (manifests []*manifest) {
	var head struct {
		metav1.TypeMeta
		Items []json.RawMessage
	}
	if json.Unmarshal(text, &head) != nil || head.Kind == "" || head.APIVersion == "" {
		return nil
	}
	if !strings.HasSuffix(head.Kind, "List") || head.Items == nil {
		return []*manifest{newManifest(at, head.GroupVersionKind().GroupKind(), text)}
	}
	for _, item := range head.Items {
		manifests = append(manifests, manifestsIn(at, item)...)
	}
	return manifests
}

func newManifest(at place, kind schema.GroupKind, text []byte) *manifest {
	m := &manifest{place: at, identity: identity{GroupKind: kind}, json: text}
	var head struct{ Metadata metav1.ObjectMeta }
	m.problem = m.decode(&head)
	m.namespace, m.name, m.annotations = head.Metadata.Namespace, head.Metadata.Name, head.Metadata.Annotations
	return m
}

// decode names the field in an error, and not its value.
func (m *manifest) decode(target any) error {
	if m.problem != nil {
		return m.problem
	}
	err := json.Unmarshal(m.json, target)
	if wrong := new(json.UnmarshalTypeError); errors.As(err, &wrong) {
		found, _, _ := strings.Cut(wrong.Value, " ")
		return fmt.Errorf("%s of the %s cannot be a %s", wrong.Field, m.Kind, found)
	}
	return err
}

// read is decode for a reader that leaves it to another to report a wrong field.
func read[T any](m *manifest) (fields T) {
	_ = m.decode(&fields)
	return fields
}

// data returns that of a ConfigMap or a Secret. The values of an encrypted one are of no use.
func (m *manifest) data() (data map[string]string, isEncrypted bool, err error) {
	var object struct {
		Data, StringData map[string]string
		SOPS             json.RawMessage
	}
	if err := m.decode(&object); err != nil {
		return nil, false, err
	}
	data, isEncrypted = map[string]string{}, object.SOPS != nil
	for key, value := range object.Data {
		data[key] = value
		if m.Kind != "Secret" || isEncrypted {
			continue
		}
		decoded, err := base64.StdEncoding.DecodeString(value)
		if err != nil {
			return nil, false, fmt.Errorf("%s: the key %s is not base64", m.place, key)
		}
		data[key] = string(decoded)
	}
	maps.Copy(data, object.StringData)
	return data, isEncrypted, nil
}
