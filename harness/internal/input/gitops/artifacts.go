package gitops

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/sourceignore"
)

// bootstrapSource is the GitRepository that `flux bootstrap` and the Flux Operator make for the repository itself.
const bootstrapSource = "flux-system"

// fluxSource is what is read of a HelmRepository, a GitRepository or an OCIRepository.
type fluxSource struct {
	Spec struct {
		URL      string
		Insecure bool
		Ignore   *string
		Ref      struct{ Tag, SemVer, Digest, Commit, Name string }
	}
}

// revision is "" for a branch.
func (s fluxSource) revision() string {
	ref := s.Spec.Ref
	tag, isTag := strings.CutPrefix(ref.Name, "refs/tags/")
	if !isTag {
		tag = ""
	}
	return cmp.Or(ref.Commit, tag, ref.SemVer, ref.Tag)
}

// sourceFolder returns the folder that stands for a GitRepository, an OCIRepository or a Bucket.
func (f *finder) sourceFolder(ctx context.Context, from *manifest, ref reference) (folder, fluxSource, error) {
	var s fluxSource
	if ref.Kind == "GitRepository" && ref.Name == bootstrapSource && len(f.lookUp(from, ref)) == 0 && from.seed.folder.FS != nil {
		return from.seed.folder, s, nil
	}
	if _, err := f.resolve(from, ref, &s); err != nil {
		return folder{}, s, err
	}
	root, err := f.repository(ctx, s.Spec.URL, s.revision())
	return root, s, err
}

// artifact returns the files that source-controller would hand to a Kustomization.
func (f *finder) artifact(ctx context.Context, from *manifest, ref reference) (folder, error) {
	if ref.Kind == "ExternalArtifact" {
		return f.generatedArtifact(ctx, from, ref)
	}
	root, s, err := f.sourceFolder(ctx, from, ref)
	if err != nil {
		return root, err
	}
	ignore := *cmp.Or(s.Spec.Ignore, new(""))
	return f.copyOnce(root.dir+"\n"+ignore, func(artifact *folder) error {
		artifact.shown = root.shown
		patterns, err := sourceignore.LoadIgnorePatterns(root.dir, nil)
		if err != nil {
			return err
		}
		patterns = append(patterns, sourceignore.ReadPatterns(strings.NewReader(ignore), nil)...)
		matcher := sourceignore.NewDefaultMatcher(nil, nil)
		if len(patterns) > 0 {
			matcher = sourceignore.NewMatcher(slices.Concat(sourceignore.VCSPatterns(nil), patterns))
		}
		return copyFiles(root, *artifact, func(name string) string {
			if matcher.Match(strings.Split(name, "/"), false) {
				return ""
			}
			return name
		})
	})
}

// artifactGenerator is what is read of source-watcher's.
type artifactGenerator struct {
	Spec struct {
		Sources []struct {
			reference
			Alias string
		}
		Artifacts []struct {
			Name string
			Copy []artifactCopy
		}
	}
}

type artifactCopy struct {
	From, To, Strategy string
	Exclude            []string
}

func (f *finder) generatedArtifact(ctx context.Context, from *manifest, ref reference) (folder, error) {
	for _, m := range from.unit.root.objects {
		if m.Kind != "ArtifactGenerator" {
			continue
		}
		generator := read[artifactGenerator](m)
		for _, wanted := range generator.Spec.Artifacts {
			if wanted.Name != ref.Name {
				continue
			}
			return f.copyOnce(string(m.json)+ref.Name, func(artifact *folder) (err error) {
				artifact.shown, artifact.origins = ref.Name, map[string]string{}
				for _, operation := range wanted.Copy {
					err = cmp.Or(err, f.copyInto(ctx, *artifact, m, generator, operation))
				}
				return err
			})
		}
	}
	return folder{}, notChecked("no ArtifactGenerator in the input makes its ExternalArtifact %s", ref.Name)
}

func (f *finder) copyInto(ctx context.Context, artifact folder, m *manifest, generator artifactGenerator, operation artifactCopy) error {
	alias, from, _ := strings.Cut(strings.TrimPrefix(operation.From, "@"), "/")
	to := strings.TrimPrefix(operation.To, "@artifact/")
	dir, isTree := strings.CutSuffix(from, "**")
	if strings.ContainsAny(dir, "*?[{") || len(operation.Exclude) > 0 || !slices.Contains([]string{"", "Overwrite"}, operation.Strategy) {
		return notChecked("%s copies with a pattern or a strategy, and hookdiff follows only a file or a whole folder", m.place)
	}
	for _, s := range generator.Spec.Sources {
		if s.Alias != alias {
			continue
		}
		root, err := f.artifact(ctx, m, reference{Kind: cmp.Or(s.Kind, "GitRepository"), Namespace: s.Namespace, Name: s.Name})
		if err != nil {
			return err
		}
		return copyFiles(root, artifact, func(name string) string {
			below, isBelow := strings.CutPrefix(name, strings.TrimPrefix(path.Clean(dir)+"/", "./"))
			switch {
			case isBelow && isTree:
				return path.Join(to, below)
			case isBelow:
				return path.Join(to, path.Base(dir), below)
			case name == from && (to == "" || strings.HasSuffix(to, "/")):
				return path.Join(to, path.Base(name))
			case name == from:
				return to
			default:
				return ""
			}
		})
	}
	return fmt.Errorf("%s: no source has the alias %s", m.place, alias)
}

// copyFiles leaves out a file for which target gives "". Like source-controller, it leaves links out too.
func copyFiles(from, to folder, target func(name string) string) error {
	out, err := os.OpenRoot(to.dir)
	if err != nil {
		return err
	}
	defer out.Close()
	return from.walk(".", func(name string, entry fs.DirEntry) error {
		copied := target(name)
		if info, err := entry.Info(); err != nil || copied == "" || !info.Mode().IsRegular() || info.Size() > maxFileBytes {
			return err
		}
		if to.origins != nil {
			to.origins[copied] = from.show(name)
		}
		data, err := fs.ReadFile(from, name)
		return cmp.Or(err, out.MkdirAll(path.Dir(copied), 0o700), out.WriteFile(copied, data, 0o600))
	})
}
