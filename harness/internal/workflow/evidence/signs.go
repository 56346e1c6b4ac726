package evidence

import (
	"fmt"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/live/engine"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// sign is a sentence about one step that a shell can check.
type sign struct {
	sentence string
	// test uses the functions of scriptHead, which need a watch of each of the objects.
	test    string
	objects []trace.ID
}

// mostOrdered is the most objects whose events are paired.
const mostOrdered = 20

// signsOf lists those that a step may have, the plainest first.
func signsOf(objects []trace.ID) []sign {
	signs := []sign{
		{sentence: "fails", test: `[ "$status" != 0 ]`},
		{sentence: "is stuck", test: `[ "$status" != 0 ]`},
		{sentence: "succeeds", test: `[ "$status" = 0 ]`},
		{sentence: "times out", test: `[ "$took" -ge "$timeout" ]`},
	}
	for _, id := range objects {
		signs = append(signs, signsOfObject(id)...)
	}
	if len(objects) > mostOrdered {
		return signs
	}
	for _, first := range objects {
		for _, second := range objects {
			signs = append(signs, signsOfOrder(first, second)...)
		}
	}
	return signs
}

func signsOfObject(id trace.ID) (signs []sign) {
	add := func(words, test string) {
		signs = append(signs, sign{sentence: string(id) + " " + words, test: test, objects: []trace.ID{id}})
	}
	times := func(event, comparison string) string {
		return fmt.Sprintf(`[ "$(when %s | wc -l)" %s ]`, eventArguments(event, id), comparison)
	}
	add("is never created", times("created", "-eq 0"))
	add("is recreated", times("created", "-gt 0")+" && "+times("deleted", "-gt 0"))
	add("is deleted", times("deleted", "-gt 0"))
	add("is created", times("created", "-gt 0"))
	add("is never deleted", times("deleted", "-eq 0"))
	add("is created again", times("created", "-gt 1"))
	add("is created 1 time", times("created", "-eq 1"))
	add("is created 2 times", times("created", "-eq 2"))
	if !strings.HasSuffix(string(id), "*") {
		exists := "kubectl get " + objectArguments(id) + " >/dev/null 2>&1"
		add("is left behind", exists)
		add("exists", exists)
		add("is absent", "! "+exists)
	}
	return signs
}

func signsOfOrder(first, second trace.ID) (signs []sign) {
	events := []string{"created", "deleted"}
	for _, earlier := range events {
		for _, later := range events {
			signs = append(signs, sign{
				sentence: fmt.Sprintf("%s is %s before %s is %s", first, earlier, second, later),
				test:     fmt.Sprintf("before %s %s", eventArguments(earlier, first), eventArguments(later, second)),
				objects:  []trace.ID{first, second},
			})
		}
		if second.Kind() == "Job" {
			signs = append(signs, sign{
				sentence: fmt.Sprintf("%s is %s before %s succeeds", first, earlier, second),
				test:     fmt.Sprintf("before %s %s", eventArguments(earlier, first), eventArguments("succeeded", second)),
				objects:  []trace.ID{first, second},
			})
		}
	}
	return signs
}

// eventArguments are those of the script's `when`.
func eventArguments(event string, id trace.ID) string {
	kind, _, _ := strings.Cut(id.Kind(), ".")
	return engine.Quote(event, engine.WithRelease(kind+"/"+id.Name()))
}
