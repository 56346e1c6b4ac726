package tools

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/mod/modfile"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
)

func TestRunsAtOnceFillAnEntryOnceAndSweepWhatAKilledOneLeft(t *testing.T) {
	cache := &Cache{Dir: t.TempDir(), Progress: func(string) {}}
	if err := os.MkdirAll(filepath.Join(cache.Dir, "x.partial", "out", "half"), 0o755); err != nil {
		t.Fatal(err)
	}
	var fills atomic.Int32
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			dir, err := cache.get(t.Context(), "x", func(_ context.Context, out, _ string) error {
				fills.Add(1)
				return os.WriteFile(filepath.Join(out, "program"), nil, 0o755)
			})
			if entries, _ := os.ReadDir(dir); err != nil || len(entries) != 1 {
				t.Errorf("got %v, %v", entries, err)
			}
		})
	}
	if group.Wait(); fills.Load() != 1 {
		t.Errorf("filled %d times", fills.Load())
	}
}

func TestWrapperModule(t *testing.T) {
	for _, c := range []struct{ module, goMod, want string }{
		{kubernetesModule, "require k8s.io/api v0.0.0\nreplace k8s.io/api => ./staging/api", "replace k8s.io/api => k8s.io/api v0.34.3"},
		{"example.com/a", "replace example.com/b => example.com/c v1.0.0", "replace example.com/b => example.com/c v1.0.0"},
		{"example.com/a", "replace example.com/b => ./FORBIDDEN", "require example.com/a v1.34.3"},
		{"example.com/a", "require example.com/b v1.2.3\nreplace example.com/b => ./b", "example.com/b v1.2.3"},
		{"example.com/a", "require example.com/b v0.0.0-20250908182407-97ad5b59a627\nreplace example.com/b => ./b", "which the published module lacks"},
	} {
		upstream, err := modfile.Parse("go.mod", []byte("module m\n"+c.goMod), nil)
		if err != nil {
			t.Fatal(err)
		}
		wrapper, err := Build{Module: c.module, Version: "1.34.3"}.wrapperModule(upstream)
		got := fmt.Sprint(err)
		if err == nil {
			got = string(modfile.Format(wrapper.Syntax))
		}
		if !strings.Contains(got, c.want) || (err == nil && strings.Contains(got, "./")) {
			t.Errorf("got %s, want %q", got, c.want)
		}
	}
}

// With a warm cache nothing else would notice that a first run cannot build a pinned program.
func TestTheClustersProgramsCanBeWrapped(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs the Go module proxy")
	}
	for _, build := range []Build{{Module: etcdModule, Version: Pins().Etcd}, {Module: kubernetesModule, Version: Pins().Kubernetes}} {
		if err := build.Check(t.Context(), t.TempDir()); err != nil {
			t.Errorf("%s: %v", build.Module, err)
		}
	}
}

func TestCondaForgeComesFirstAndABuildIsAnnounced(t *testing.T) {
	dir := t.TempDir()
	const micromamba = `#!/bin/sh
for word; do
  [ "$last" = --prefix ] && prefix=$word
  last=$word
done
case $word in argocd-cli==3.4.3 | etcd==*) ;; *) exit 1 ;; esac
/bin/mkdir -p "$prefix/bin" && echo "$word" >"$prefix/bin/${word%%[-=]*}"
`
	must.Do(os.WriteFile(filepath.Join(dir, "micromamba"), []byte(micromamba), 0o755))
	t.Setenv("PATH", dir)
	var said []string
	cache := &Cache{Dir: t.TempDir(), Progress: func(line string) { said = append(said, line) }}
	recipe := func(version string) Recipe {
		return Recipe{Name: "argocd", Build: Build{Version: version, Programs: map[string]string{"argocd": ""}}, Conda: []string{"argocd-cli"}}
	}
	must.Get(cache.Get(t.Context(), recipe("3.4.3")))
	must.Get(cache.Etcd(t.Context()))
	if slices.Contains(said, firstBuildNotice) {
		t.Errorf("nothing was built, but it said %q", said)
	}
	if _, err := cache.Get(t.Context(), recipe("3.0.0")); err == nil || !slices.Contains(said, firstBuildNotice) {
		t.Errorf("got %v after %q", err, said)
	}
}
