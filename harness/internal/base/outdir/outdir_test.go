package outdir

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/safefile"
)

func filesIn(dir string) (names []string) {
	must.Do(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func TestACopyOrALinkIsTheUsers(t *testing.T) {
	dir := t.TempDir()
	must.Do(must.Get(CreateLog(dir, "logs/a.log")).Close())
	must.Do(os.WriteFile(filepath.Join(dir, "logs/kept.log"), must.Get(os.ReadFile(filepath.Join(dir, "logs/a.log"))), 0o644))
	must.Do(os.WriteFile(filepath.Join(dir, "kept.md"), []byte("# hookdiff\n\n**PASS"), 0o644))
	must.Do(os.Symlink("kept.md", filepath.Join(dir, Markdown)))
	if _, err := CreateLog(dir, "logs/kept.log"); err == nil || In(dir, Markdown).Write(nil) == nil {
		t.Error("a file of the user's was replaced")
	}
	must.Do(Clear(dir))
	if got := filesIn(dir); !slices.Equal(got, []string{"kept.md", "logs/kept.log", Markdown}) {
		t.Errorf("got %v", got)
	}
}

func TestASARIFFileWithOtherToolsRunsIsTheUsers(t *testing.T) {
	file := In(t.TempDir(), SARIF)
	for others, ours := range map[string]bool{"": true, `, {"tool": {"driver": {"name": "hookdiff"}}}`: true, `, {"tool": {}}`: false} {
		must.Do(os.WriteFile(file.Path, []byte(`{"runs": [{"tool": {"driver": {"name": "hookdiff"}}}`+others+`]}`), 0o644))
		if err := file.Check(); (err == nil) != ours {
			t.Errorf("with %q: %v", others, err)
		}
	}
}

func TestASecondServerOfOneNameAddsToTheLog(t *testing.T) {
	dir := t.TempDir()
	for _, line := range []string{"first\n", "second\n"} {
		log := must.Get(ContinueLog(dir, "logs/etcd.log"))
		must.Get(log.WriteString(line))
		must.Do(log.Close())
	}
	if got := string(must.Get(os.ReadFile(filepath.Join(dir, "logs/etcd.log")))); got != "# hookdiff's etcd.log\nfirst\nsecond\n" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAnUneditedFixThatIsNoInputIsRemoved(t *testing.T) {
	dir := t.TempDir()
	file, signed := In(dir, "fix/values.yaml").Path, SignFix([]byte("a: b\n"))
	must.Do(safefile.Write(file, append(signed, "c: d\n"...)))
	if Clear(dir) != nil || ClearFixes(dir, nil) == nil || len(filesIn(dir)) != 1 {
		t.Error("an edited fix is not left alone")
	}
	must.Do(safefile.Write(file, signed))
	if Clear(dir) != nil || ClearFixes(dir, []string{file}) == nil || len(filesIn(dir)) != 1 {
		t.Error("a fix that the run reads is not left alone")
	}
	if ClearFixes(dir, nil) != nil || len(filesIn(dir)) != 0 {
		t.Error("an earlier run's fix stays")
	}
}

func TestOneRunAtATimeHasAFolder(t *testing.T) {
	dir := t.TempDir()
	var first, second Locks
	defer second.Release()
	if first.Take(dir) != nil || first.Take(dir+"/.") != nil || second.Take(dir) == nil {
		t.Error("the folder is not the first run's alone")
	}
	first.Release()
	must.Do(second.Take(dir))
}
