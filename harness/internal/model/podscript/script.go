// Package podscript reads the few shell commands whose result is known without running them.
package podscript

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Plan is what a container would do, read from its command and never run.
type Plan []Instruction

// Instruction is one command of a Plan.
type Instruction struct {
	Sleep time.Duration
	// Read is an API path, which the Pod's account must be allowed to read.
	Read   string
	status int
	exit   bool
	// afterSuccess is true behind &&.
	afterSuccess bool
}

var (
	separator = regexp.MustCompile(`&&|;|\n`)
	apiRead   = regexp.MustCompile(`^wget -q -O /dev/null --no-check-certificate --header "Authorization: Bearer \$\(cat /var/run/secrets/kubernetes\.io/serviceaccount/token\)" https://\$KUBERNETES_SERVICE_HOST(/apis?/[a-z0-9./-]+)$`)
	plainEcho = regexp.MustCompile(`^echo( ([\w .,:!/=-]|"[\w .,:!/=-]*"|'[\w .,:!/=-]*')*)?$`)
)

// Read understands the few commands that docs/scenarios.md lists. It returns false for any other.
func Read(container corev1.Container) (Plan, bool) {
	words := slices.Concat(container.Command, container.Args)
	if len(words) == 0 || (len(container.Command) == 0 && !strings.Contains(container.Image, "busybox")) {
		return nil, false
	}
	words[0] = path.Base(words[0])
	if len(words) == 3 && slices.Contains([]string{"sh", "bash", "ash"}, words[0]) && words[1] == "-c" {
		return readScript(words[2])
	}
	step, ok := readCommand(strings.Join(words, " "))
	return Plan{step}, ok
}

func readScript(script string) (Plan, bool) {
	var steps Plan
	separators := separator.FindAllString(script, -1)
	afterSuccess := false
	for i, command := range separator.Split(script, -1) {
		afterSuccess = afterSuccess || (i > 0 && separators[i-1] == "&&")
		if command = strings.TrimSpace(command); command == "" {
			continue
		}
		step, ok := readCommand(command)
		if !ok {
			return nil, false
		}
		step.afterSuccess, afterSuccess = afterSuccess, false
		steps = append(steps, step)
	}
	return steps, true
}

func readCommand(command string) (Instruction, bool) {
	word, argument, _ := strings.Cut(command, " ")
	number, err := strconv.ParseUint(argument, 10, 31)
	switch {
	case command == "true" || plainEcho.MatchString(command):
		return Instruction{}, true
	case command == "false":
		return Instruction{status: 1}, true
	case word == "exit" && err == nil:
		return Instruction{status: int(number % 256), exit: true}, true
	case word == "sleep" && err == nil:
		return Instruction{Sleep: time.Duration(number) * time.Second}, true
	case apiRead.MatchString(command):
		return Instruction{Read: apiRead.FindStringSubmatch(command)[1]}, true
	}
	return Instruction{}, false
}

// Follow returns the exit status that a shell would give. perform carries out a sleep or a read.
func (p Plan) Follow(perform func(Instruction) bool) int {
	status := 0
	for _, step := range p {
		if step.afterSuccess && status != 0 {
			continue
		}
		if status = step.status; !perform(step) {
			status = 1
		}
		if step.exit {
			break
		}
	}
	return status
}
