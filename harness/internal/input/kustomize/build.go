// Package kustomize builds a folder with Kustomize's own library, as Flux or Argo CD would.
//
// Kustomize fetches any URL that stands where a file may, and runs git, before it asks the file system. So it runs in a worker
// that has no PATH and no HTTP transport, on a file system that holds only the folders that the job names.
package kustomize

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	flux "github.com/fluxcd/pkg/kustomize"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
)

// WorkerCommand is the hidden subcommand that must call Serve.
const WorkerCommand = "build-worker"

// Job is one build.
type Job struct {
	// Root is the repository's folder on this machine, and Dir the folder to build, from there.
	Root, Dir string
	// Flux is the JSON of the Flux Kustomization that builds it, if one does.
	Flux []byte
	// Edits is the JSON of what an Application adds to the kustomization, in the fields of one.
	Edits []byte
	// Bases has the folders that stand for remote entries. An entry that is not here is left out.
	Bases map[string]Base
	// Inflated has what each entry of `helmCharts` renders, by its key. An entry that is not here is left out.
	Inflated map[string][]byte
}

// Base is a file or a folder inside a folder of this machine.
type Base struct{ Root, Path string }

// Result is what a job gave.
type Result struct {
	Objects []Object
	// Read lists the files of the repository that it read.
	Read []string
	// Remote and Charts list what was left out.
	Remote []string
	Charts []HelmChart
	// Problem is why it did not build, or "".
	Problem string
}

// Object is a built one.
type Object struct {
	// File is the one of the repository that it comes from, or "".
	File string
	JSON []byte
}

// HelmChart is an entry of `helmCharts`.
type HelmChart struct {
	// Dir is the folder of its kustomization, and Home that of the charts which are not fetched. Both are from the repository's top.
	Key, Dir, Home string
	// Entry is the JSON of a types.HelmChart.
	Entry []byte
}

// Builder must be closed.
type Builder struct{ worker *proc.Worker[Job, Result] }

// NewBuilder starts nothing yet.
func NewBuilder() Builder { return Builder{proc.NewWorker[Job, Result](WorkerCommand)} }

// Close ends its worker.
func (b Builder) Close() { b.worker.Stop() }

// Build returns an error only if the build was stopped.
func (b Builder) Build(ctx context.Context, job Job) (Result, error) {
	return b.worker.Ask(ctx, job, proc.Limits{Time: 2 * time.Minute, Bytes: 2 << 30})
}

type noTransport struct{}

func (noTransport) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("hookdiff fetches nothing for a kustomization")
}

// Serve does the jobs of a Builder until they end.
func Serve(jobs io.Reader, replies io.Writer) {
	http.DefaultTransport = noTransport{}
	debug.SetGCPercent(400)
	proc.Serve(jobs, replies, Job.build)
}

func (job Job) build() Result {
	files := newFileSystem(job)
	defer files.close()
	built, err := job.run(files)
	if err == nil {
		files.result.Objects, err = job.objectsOf(built)
	}
	if err != nil {
		files.result.Problem = job.explain(err)
	}
	return files.result
}

// run has the options of Flux's Build. That function parses Kubernetes' whole schema anew each time, which takes longer than most builds.
func (job Job) run(files *fileSystem) (_ resmap.ResMap, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("kustomize panics: %v", cause)
		}
		if files.hasOwnSchema {
			openapi.ResetOpenAPI()
		}
	}()
	if job.Flux != nil {
		var object unstructured.Unstructured
		if err := object.UnmarshalJSON(job.Flux); err != nil {
			return nil, err
		}
		text, file, _, err := flux.NewGenerator(job.Root, object).GenerateManifest(filepath.Join(job.Root, job.Dir))
		if err != nil {
			return nil, err
		}
		files.added[path.Join(top, job.Dir, filepath.Base(file))] = text
	}
	options := &krusty.Options{LoadRestrictions: types.LoadRestrictionsNone, PluginConfig: types.DisabledPluginConfig()}
	return krusty.MakeKustomizer(options).Run(files, path.Join(top, job.Dir))
}

func (job Job) objectsOf(built resmap.ResMap) (objects []Object, err error) {
	for _, resource := range built.Resources() {
		var object Object
		if origin, _ := resource.GetOrigin(); origin != nil {
			if file := path.Join(job.Dir, cmp.Or(origin.Path, origin.ConfiguredIn)); fs.ValidPath(file) {
				object.File = file
			}
		}
		if err := resource.SetOrigin(nil); err != nil {
			return nil, err
		}
		if object.JSON, err = resource.MarshalJSON(); err != nil {
			return nil, err
		}
		objects = append(objects, object)
	}
	return objects, nil
}

// quotedContent starts the part of a message in which Kustomize prints a patch, a file or an object.
var quotedContent = regexp.MustCompile(`(?s)(\n|\{|map\[|\[patch|patch=|patch: |&.*Kustomization|unmarshal errors).*`)

// quotedConfig is the configuration of a patch or a generator, in the middle of a message.
var quotedConfig = regexp.MustCompile("(?s) with config: `.*`")

// explain keeps the innermost cause. Kustomize puts every folder on the way to it before that.
func (job Job) explain(err error) string {
	message := quotedContent.ReplaceAllString(quotedConfig.ReplaceAllString(err.Error(), ""), "")
	message = strings.NewReplacer(job.Root+"/", "", top+"/", "").Replace(message)
	if last := strings.LastIndex(message, "recursed accumulation of "); last >= 0 {
		message = strings.TrimPrefix(message[last:], "recursed accumulation of ")
	}
	return redact.URLs(redact.ParserError(strings.TrimRight(message, " :'\"")))
}

// FileIn returns the name of the folder's kustomization, or "".
func FileIn(fsys fs.FS, dir string) string {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if info, err := fs.Stat(fsys, path.Join(dir, name)); err == nil && !info.IsDir() {
			return path.Join(dir, name)
		}
	}
	return ""
}

// IsFile reports whether Kustomize takes a file of that name for a kustomization.
func IsFile(name string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), path.Base(name))
}
