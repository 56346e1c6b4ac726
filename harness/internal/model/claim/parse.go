// Package claim is the language of a scenario's `expect`: plain sentences that a trace can prove or refute.
package claim

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

// Claim is one parsed sentence.
type Claim struct {
	// Objects are the objects that it names.
	Objects []trace.ID
	check   checker
}

// checker returns whether the claim holds, and what was seen.
type checker func(trace.View) (bool, string)

// Check returns whether the claim holds in the step, and what was seen there.
func (c Claim) Check(step trace.View) (holds bool, seen string) { return c.check(step) }

const (
	object = `([A-Z][\w.-]*/\S+)`
	event  = object + ` (is created again|is created|is updated|is deleted|is gone|is rejected|succeeds|fails)`
)

type form struct {
	pattern *regexp.Regexp
	build   func(parts []string) checker
}

func sentence(pattern string, build func(parts []string) checker) form {
	return form{regexp.MustCompile("^" + pattern + "$"), build}
}

var forms = []form{
	sentence(`(succeeds|fails|is stuck|is unsupported)`, func(p []string) checker { return hasOutcome(outcomes[p[1]]) }),
	sentence(`(times out|does not time out)`, func(p []string) checker { return timesOut(p[1] == "times out") }),
	sentence(`message contains "(.+)"`, func(p []string) checker { return messageContains(strings.ReplaceAll(p[1], `\"`, `"`)) }),
	sentence(event+` before `+event, func(p []string) checker { return precedes(newMoment(p[1], p[2]), newMoment(p[3], p[4])) }),
	sentence(event, func(p []string) checker { return happens(newMoment(p[1], p[2]), true) }),
	sentence(object+` is never (created|updated|deleted|gone|rejected)`, func(p []string) checker { return happens(newMoment(p[1], "is "+p[2]), false) }),
	sentence(object+` never (succeeds|fails)`, func(p []string) checker { return happens(newMoment(p[1], p[2]), false) }),
	sentence(object+` is created (\d{1,6}) times?`, func(p []string) checker {
		count, _ := strconv.Atoi(p[2])
		return createdTimes(trace.ID(p[1]), count)
	}),
	sentence(object+` is recreated`, func(p []string) checker { return isRecreated(trace.ID(p[1])) }),
	sentence(object+` is preserved`, func(p []string) checker { return isPreserved(trace.ID(p[1])) }),
	sentence(object+` (is left behind|exists|is absent)`, func(p []string) checker { return existsAfter(trace.ID(p[1]), p[2] != "is absent") }),
	sentence(object+` exists while `+object+` runs`, func(p []string) checker { return existsWhile(trace.ID(p[1]), trace.ID(p[2])) }),
	sentence(object+` changes (\S+)`, func(p []string) checker { return changes(trace.ID(p[1]), p[2]) }),
	sentence(object+` keeps its content`, func(p []string) checker { return changes(trace.ID(p[1]), "") }),
	sentence(object+` is blocked`, func(p []string) checker { return isBlocked(trace.ID(p[1])) }),
}

var (
	outcomes   = map[string]trace.Outcome{"succeeds": trace.Succeeded, "fails": trace.Failed, "is stuck": trace.Stuck, "is unsupported": trace.Unsupported}
	objectWord = regexp.MustCompile("^" + object + "$")
)

// Parse reads a sentence. Spacing does not matter outside quotes.
func Parse(text string) (Claim, error) {
	words, quoted, hasQuote := strings.Cut(text, `"`)
	text = strings.Join(strings.Fields(words), " ")
	if hasQuote {
		text += ` "` + strings.TrimSpace(quoted)
	}
	for _, f := range forms {
		parts := f.pattern.FindStringSubmatch(text)
		if parts == nil {
			continue
		}
		c := Claim{check: f.build(parts)}
		for _, part := range parts[1:] {
			if !hasQuote && objectWord.MatchString(part) {
				c.Objects = append(c.Objects, trace.ID(part))
			}
		}
		return c, nil
	}
	return Claim{}, fmt.Errorf("%q is no sentence that hookdiff can check, such as \"fails\" or \"Job/x is created before Job/y is deleted\"; docs/scenarios.md lists them", text)
}
