// Package tools gets the programs that a run needs, and caches them per user.
package tools

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// Cache is a folder of programs, one subfolder for each. A subfolder exists only when it is whole.
type Cache struct {
	Dir string
	// Download takes official release binaries instead of building.
	Download bool
	Client   *http.Client
	// Progress gets a line whenever something slow starts, goes on or ends.
	Progress func(string)

	notice sync.Once
}

// NewCache uses $HOOKDIFF_CACHE, or else the user's cache folder.
func NewCache(download bool, progress func(string)) (*Cache, error) {
	dir := os.Getenv("HOOKDIFF_CACHE")
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("no cache folder: set HOOKDIFF_CACHE: %w", err)
		}
		dir = filepath.Join(base, "hookdiff")
	}
	dir, err := filepath.Abs(dir)
	return &Cache{Dir: dir, Download: download, Client: http.DefaultClient, Progress: progress}, err
}

// Has reports whether the entry, such as "etcd-3.6.18", is cached.
func (c *Cache) Has(entry string) bool { return exists(filepath.Join(c.Dir, entry)) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// filler puts programs into out. It may litter scratch.
type filler func(ctx context.Context, out, scratch string) error

// get returns the entry's folder, and fills it first if need be.
func (c *Cache) get(ctx context.Context, entry string, fill filler) (string, error) {
	dir := filepath.Join(c.Dir, entry)
	if exists(dir) {
		return dir, nil
	}
	if err := os.MkdirAll(c.Dir, 0o755); err != nil {
		return "", err
	}
	lock := flock.New(dir + ".lock")
	defer lock.Close()
	if free, _ := lock.TryLock(); !free {
		c.Progress("waiting for another run that is getting " + entry)
		if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
			return "", fmt.Errorf("locking %s: %w", lock.Path(), err)
		}
	}
	if exists(dir) {
		return dir, nil
	}

	// The name is fixed, so that the next run sweeps away what a killed one left.
	partial := dir + ".partial"
	out, scratch := filepath.Join(partial, "out"), filepath.Join(partial, "scratch")
	if err := errors.Join(os.RemoveAll(partial), os.MkdirAll(out, 0o755), os.MkdirAll(scratch, 0o755)); err != nil {
		return "", err
	}
	defer os.RemoveAll(partial)
	start := time.Now()
	c.Progress("getting " + entry + " (first use only)")
	stop := c.heartbeat(entry, start)
	err := fill(ctx, out, scratch)
	stop()
	if err != nil {
		return "", err
	}
	c.Progress(fmt.Sprintf("got %s in %s", entry, time.Since(start).Round(time.Second)))
	return dir, os.Rename(out, dir)
}

func (c *Cache) heartbeat(entry string, start time.Time) (stop func()) {
	done := make(chan struct{})
	go func() {
		ticker := time.NewTicker(30 * time.Second)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				c.Progress(fmt.Sprintf("still getting %s, %s so far", entry, time.Since(start).Round(time.Second)))
			case <-done:
				return
			}
		}
	}()
	return func() { close(done) }
}
