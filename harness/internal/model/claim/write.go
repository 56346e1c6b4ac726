package claim

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Write is one request of an engine, in the words of `expect`.
type Write struct {
	Object trace.ID
	Action trace.Action
	// Again is true for the second such request of the step.
	Again bool
	// Status is set, and the rest is not, for the write that gives Helm's record of the release that status.
	Status string
}

var (
	objectWrite = regexp.MustCompile("^" + object + ` is (created|updated|deleted)( again)?$`)
	recordWrite = regexp.MustCompile(`^the release is marked (pending-install|pending-upgrade|pending-rollback|deployed|superseded|failed|uninstalling|uninstalled)$`)
)

// ParseWrite reads the `at` of a fault.
func ParseWrite(text string) (Write, error) {
	text = strings.Join(strings.Fields(text), " ")
	if parts := objectWrite.FindStringSubmatch(text); parts != nil {
		return Write{Object: trace.ID(parts[1]), Action: trace.Action(parts[2]), Again: parts[3] != ""}, nil
	}
	if parts := recordWrite.FindStringSubmatch(text); parts != nil {
		return Write{Status: parts[1]}, nil
	}
	return Write{}, fmt.Errorf("%q names no write: say that an object is created, is updated or is deleted, or \"the release is marked deployed\"", text)
}
