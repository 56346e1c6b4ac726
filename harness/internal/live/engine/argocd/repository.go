package argocd

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/proc"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

// repository is a git repository that only Argo CD reads.
type repository struct {
	home string
	head string
}

func (r *repository) dir() string { return filepath.Join(r.home, "repo.git") }

func (r *repository) git(ctx context.Context, input *bytes.Buffer, args ...string) (string, error) {
	out, err := proc.Output(ctx, proc.Spec{Path: "git", Args: args, Stdin: input, Dir: r.home, Env: append(engine.Environment(r.home, ""), "GIT_DIR="+r.dir())})
	if err != nil {
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return strings.TrimSpace(out), nil
}

var quotePath = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// commit always makes a new commit. fast-import takes the bytes as they are, past any .gitignore or .gitattributes.
func (r *repository) commit(ctx context.Context, files []chart.File) error {
	var stream bytes.Buffer
	// Argo CD keeps a rendering by the commit's hash alone, so no two cells may have a commit in common.
	message := rand.Text()
	fmt.Fprintf(&stream, "commit refs/heads/main\nmark :1\ncommitter hookdiff <hookdiff@hookdiff.invalid> 0 +0000\ndata %d\n%s\n", len(message), message)
	if r.head != "" {
		fmt.Fprintf(&stream, "from %s\ndeleteall\n", r.head)
	} else if _, err := r.git(ctx, new(bytes.Buffer), "init", "--quiet", "--bare", "--template=", "--initial-branch=main"); err != nil {
		return err
	}
	for _, file := range files {
		fmt.Fprintf(&stream, "M 644 inline \"%s\"\ndata %d\n%s\n", quotePath.Replace(file.Name), len(file.Data), file.Data)
	}
	stream.WriteString("\nget-mark :1\n")
	head, err := r.git(ctx, &stream, "fast-import", "--quiet")
	r.head = head
	return err
}

// repositoryFiles has the chart in chart/, and the values beside it.
func repositoryFiles(request engine.Request) []chart.File {
	files := []chart.File{{Name: "values.yaml", Data: request.Values.YAML}}
	for i, data := range request.Application.Files {
		files = append(files, chart.File{Name: spec.InputFile(i), Data: data})
	}
	for _, file := range request.Chart.Files {
		files = append(files, chart.File{Name: "chart/" + file.Name, Data: file.Data})
	}
	return files
}
