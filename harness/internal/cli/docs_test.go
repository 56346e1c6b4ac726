package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
)

func page(name string) string { return string(must.Get(os.ReadFile(inCheckout(name)))) }

// linesOf returns the lines of a page's code blocks in one language.
func linesOf(text, language string) (lines []string) {
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)\n```").FindAllStringSubmatch(text, -1) {
		lines = append(lines, strings.Split(block[1], "\n")...)
	}
	return lines
}

var (
	documentedCommand = regexp.MustCompile(`^(?:\$ |.*\| )?(?:bin/)?(hookdiff|make) ([^#]*)`)
	codeSpan          = regexp.MustCompile("`((?:bin/)?(?:hookdiff|make) [^`]+)`")
	documentedExit    = regexp.MustCompile(`# .*exits (\d)`)
)

func TestEveryCommandInTheDocsIsOneThatExists(t *testing.T) {
	pages := slices.Concat([]string{inCheckout("README.md")}, must.Get(filepath.Glob(inCheckout("docs/*.md"))), must.Get(filepath.Glob(inCheckout("docs/*/*.md"))))
	makefile, count := page("Makefile"), 0
	for _, file := range pages {
		text := string(must.Get(os.ReadFile(file)))
		lines := slices.Concat(linesOf(text, "sh"), linesOf(text, "console"))
		for _, span := range codeSpan.FindAllStringSubmatch(text, -1) {
			lines = append(lines, span[1])
		}
		for _, line := range lines {
			match := documentedCommand.FindStringSubmatch(line)
			if match == nil {
				continue
			}
			count++
			words := strings.Fields(match[2])
			if match[1] == "make" {
				if !strings.Contains(makefile, "\n"+words[0]+":") {
					t.Errorf("%s: %s: there is no such target", file, line)
				}
				continue
			}
			command, rest, err := new(app).root().Find(words)
			if err == nil {
				err = command.ParseFlags(rest)
			}
			if err != nil {
				t.Errorf("%s: %s: %v", file, line, err)
			}
		}
	}
	if count < 100 {
		t.Errorf("only %d commands were found", count)
	}
}

// newReader has a checkout's examples and scenarios, and hookdiff in bin/.
func newReader(t *testing.T) *user {
	u := newClusterUser(t, "all")
	must.Do(os.CopyFS(filepath.Join(u.dir, "examples"), os.DirFS(inCheckout("examples"))))
	must.Do(os.CopyFS(filepath.Join(u.dir, "scenarios/hook-succeeded-scope"), os.DirFS(inCheckout("scenarios/hook-succeeded-scope"))))
	must.Do(os.Mkdir(filepath.Join(u.dir, "bin"), 0o755))
	must.Do(os.Symlink(must.Get(os.Executable()), filepath.Join(u.dir, "bin/hookdiff")))
	u.git("init", "--quiet")
	return u
}

// shell runs a line of the docs, which must exit 0 unless its comment says otherwise.
func (u *user) shell(line string) string {
	u.t.Helper()
	want := 0
	if match := documentedExit.FindStringSubmatch(line); match != nil {
		want = must.Get(strconv.Atoi(match[1]))
	}
	command := exec.Command("bash", "-c", line)
	command.Dir, command.Env = u.dir, u.command().Env
	out, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != want {
		u.t.Fatalf("%s: exit %d, want %d\n%s", line, got, want, out)
	}
	return string(out)
}

func TestTheReadmesExamplePrintsWhatTheReadmeShows(t *testing.T) {
	t.Parallel()
	u, printed := newReader(t), ""
	for _, line := range linesOf(page("README.md"), "console") {
		if command, isCommand := strings.CutPrefix(line, "$ "); isCommand {
			printed = u.shell(command)
		} else if line != "..." {
			expectText(t, printed, strings.Join(strings.Fields(line), " "))
		}
	}
	if printed == "" {
		t.Error("the README shows no command with its output")
	}
}
