package tools

import (
	"context"
	"fmt"
)

// firstBuildNotice gives the figures of docs/performance.md.
const firstBuildNotice = "first use: programs are built from source and then cached. On two cores the default ones take about 7 minutes, " +
	"or 12 without micromamba. `--download`, or `make e2e DOWNLOAD=1`, takes the official binaries instead."

// fromSource builds, after saying how long that will take and how to avoid it.
func (c *Cache) fromSource(build Build) filler {
	return func(ctx context.Context, out, scratch string) error {
		if !c.Download {
			c.notice.Do(func() { c.Progress(firstBuildNotice) })
		}
		c.Progress(fmt.Sprintf("building %s %s, which takes about %d min on two cores", build.Module, build.Version, build.Minutes))
		return build.fill(ctx, out, scratch)
	}
}
