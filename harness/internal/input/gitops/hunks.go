package gitops

import (
	"context"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Hunk is some lines that a change has written or removed.
type Hunk struct {
	// File is as the user knows it, and Line the first of them there. For a file that has gone it is 0.
	File string
	Line int
	// Text holds the old and the new lines. It may hold values, so it is never shown.
	Text string
}

var hunkHead = regexp.MustCompile(`^@@ -\S+ \+(\d+)`)

// Hunks lists what differs between the folders of an earlier revision and the working tree.
func (f *Folders) Hunks(ctx context.Context) (hunks []Hunk, err error) {
	diff, err := git(ctx, f.Checkout, nil, "-c", "core.quotePath=false", "diff", "--unified=0", "--no-ext-diff", "--no-textconv", "--no-renames", "--no-color", "--no-prefix", f.base, "--")
	if err != nil {
		return nil, err
	}
	checkout, err := f.open(f.Checkout)
	if err != nil {
		return nil, err
	}
	file, inHead := "", false
	for line := range strings.Lines(diff) {
		head := hunkHead.FindStringSubmatch(line)
		switch {
		case strings.HasPrefix(line, "diff "):
			inHead = true
		case head != nil:
			number, _ := strconv.Atoi(head[1])
			hunks, inHead = append(hunks, Hunk{File: file, Line: number}), false
		case !inHead && len(hunks) > 0:
			hunks[len(hunks)-1].Text += line
		case (strings.HasPrefix(line, "--- ") || strings.HasPrefix(line, "+++ ")) && strings.TrimSpace(line[4:]) != os.DevNull:
			file = checkout.show(strings.TrimRight(line[4:], "\t\n"))
		}
	}
	return hunks, nil
}

// Within reports whether the hunk is in one of the files or folders.
func (h Hunk) Within(inputs []string) bool {
	return slices.ContainsFunc(slices.Collect(upwards(h.File)), func(name string) bool { return slices.Contains(inputs, name) })
}
