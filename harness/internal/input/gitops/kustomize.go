package gitops

import (
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/redact"
	"github.com/hookdiff/hookdiff/harness/internal/input/kustomize"
)

// kustomized is a folder's build, before it is a part of a root.
type kustomized struct {
	unit    unit
	objects []*manifest
	inputs  []string
	// remote lists the remote bases that no folder stands for, and charts the entries of `helmCharts` that the job had no rendering of.
	remote []string
	charts []kustomize.HelmChart
}

// kustomize builds again for as long as that turns up remote bases that a folder stands for. With an error, the inputs are still set.
func (f *finder) kustomize(ctx context.Context, root folder, job kustomize.Job) (built kustomized, err error) {
	job.Root, job.Bases = root.dir, map[string]kustomize.Base{}
	var result kustomize.Result
	for known := -1; known < len(job.Bases); {
		known = len(job.Bases)
		if result, err = f.builder.Build(ctx, job); err != nil {
			return built, err
		}
		for _, entry := range result.Remote {
			if err := f.mapBase(ctx, entry, job.Bases); err != nil {
				return built, err
			}
		}
	}
	built.remote, built.charts = result.Remote, result.Charts
	for _, name := range result.Read {
		built.inputs = append(built.inputs, root.show(name))
	}
	built.unit.inputs = built.inputs
	switch {
	case result.Problem != "" && len(result.Remote) > 0:
		return built, unmappedBase(result.Remote[0])
	case result.Problem != "" && len(result.Charts) == 0:
		return built, fmt.Errorf("%s does not build with Kustomize: %s", root.show(job.Dir), result.Problem)
	}
	for _, object := range result.Objects {
		for _, m := range manifestsIn(place{file: root.show(job.Dir)}, object.JSON) {
			if object.File != "" {
				m.place = f.placeOf(m, root, object.File)
			}
			built.objects = append(built.objects, m)
		}
	}
	return built, nil
}

// mapBase takes a remote entry for a path in a git repository, or else for a file below a URL.
func (f *finder) mapBase(ctx context.Context, entry string, bases map[string]kustomize.Base) error {
	url, name, revision := kustomize.SplitRemote(entry)
	if !f.isMapped(url) {
		url, name = path.Split(entry)
	}
	if !f.isMapped(url) {
		return nil
	}
	root, err := f.repository(ctx, url, revision)
	if err == nil {
		bases[entry] = kustomize.Base{Root: root.dir, Path: path.Join("/", name)}
	}
	return err
}

func unmappedBase(entry string) error {
	url, _, _ := kustomize.SplitRemote(entry)
	if isManifestFile(entry) {
		url = strings.TrimSuffix(entry, "/"+path.Base(entry))
	}
	return notChecked("it takes objects from %s, which hookdiff does not fetch; name a copy with --source %s=DIR", redact.URL(entry), redact.URL(url))
}
