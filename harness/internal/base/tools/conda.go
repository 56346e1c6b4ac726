package tools

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
)

// condaFirst takes programs from conda-forge where micromamba is installed, which saves minutes, and else builds them.
func (c *Cache) condaFirst(build Build, packages ...string) filler {
	return func(ctx context.Context, out, scratch string) error {
		if _, err := exec.LookPath("micromamba"); err == nil {
			if fromConda(ctx, out, scratch, build, packages) == nil {
				return nil
			}
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			c.Progress("conda-forge has no " + packages[0] + " " + build.Version + " for this machine")
		}
		return c.fromSource(build)(ctx, out, scratch)
	}
}

func fromConda(ctx context.Context, out, scratch string, build Build, packages []string) error {
	prefix := filepath.Join(scratch, "conda")
	args := []string{"create", "--quiet", "--yes", "--always-copy", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}
	for _, name := range packages {
		args = append(args, name+"=="+build.Version)
	}
	if _, err := proc.Output(ctx, proc.Spec{Path: "micromamba", Args: args}); err != nil {
		return err
	}
	for name := range build.Programs {
		if err := os.Rename(filepath.Join(prefix, "bin", name), filepath.Join(out, name)); err != nil {
			return err
		}
	}
	return nil
}
