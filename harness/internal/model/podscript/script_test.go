package podscript

import (
	"math/rand/v2"
	"os/exec"
	"testing"

	corev1 "k8s.io/api/core/v1"
)

func shell(script string) corev1.Container {
	return corev1.Container{Command: []string{"/bin/sh", "-c"}, Args: []string{script}}
}

func TestPlansEndAsARealShellDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	commands, separators := []string{"true", "false", "exit 0", "exit 3", "echo 'hi there'", "sleep 0"}, []string{"; ", " && ", "\n", " &&\n"}
	for range 100 {
		script := commands[random.IntN(len(commands))]
		for range random.IntN(4) {
			script += separators[random.IntN(len(separators))] + commands[random.IntN(len(commands))]
		}
		real := exec.Command("sh", "-c", script)
		_ = real.Run()
		p, ok := Read(shell(script))
		if got := p.Follow(func(Instruction) bool { return true }); !ok || got != real.ProcessState.ExitCode() {
			t.Errorf("%q: got %d, %v; sh gives %d", script, got, ok, real.ProcessState.ExitCode())
		}
	}
}

func TestAnythingElseIsOnlyAssumed(t *testing.T) {
	for _, container := range []corev1.Container{
		{}, {Image: "migrate", Args: []string{"false"}}, shell("false || true"), shell("echo $(false)"), shell("set -e; false; true"), shell("echo 'a; exit 1'"),
	} {
		if _, ok := Read(container); ok {
			t.Errorf("%+v was understood", container)
		}
	}
}

func FuzzReadPlan(f *testing.F) {
	f.Add("sleep 1 && exit 300;;")
	f.Fuzz(func(t *testing.T, script string) {
		p, _ := Read(shell(script))
		if status := p.Follow(func(Instruction) bool { return true }); status < 0 || status > 255 {
			t.Errorf("%q ends with %d", script, status)
		}
	})
}
