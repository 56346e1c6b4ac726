package chart

import (
	"regexp"
	"slices"
	"strings"
)

// sourceLines finds where in a template an object starts. Helm keeps no such map, so this goes by the
// top-level `kind:` lines: the one with the object's literal name if there is one, else the next unused.
type sourceLines map[string][]sourceLine

type sourceLine struct {
	number int
	name   string
}

var (
	kindLine = regexp.MustCompile(`^kind:\s*["']?(\w+)`)
	nameLine = regexp.MustCompile(`^(?:metadata:\s*\{|\s{1,4})\s*name:\s*["']?([\w.:-]+)["']?\s*(?:[,}]|$)`)
)

func kindLines(source string) sourceLines {
	lines, kind := sourceLines{}, ""
	for i, line := range strings.Split(source, "\n") {
		if match := kindLine.FindStringSubmatch(line); match != nil {
			kind = match[1]
			lines[kind] = append(lines[kind], sourceLine{number: i + 1})
		} else if match := nameLine.FindStringSubmatch(strings.TrimRight(line, "\r")); match != nil && kind != "" {
			lines[kind][len(lines[kind])-1].name, kind = match[1], ""
		}
	}
	return lines
}

func (s sourceLines) take(kind, name string) int {
	candidates := s[kind]
	if len(candidates) == 0 {
		return 1
	}
	i := max(0, slices.IndexFunc(candidates, func(line sourceLine) bool { return line.name == name }))
	number := candidates[i].number
	// The last one stays, since a range renders many objects from one place.
	if len(candidates) > 1 {
		s[kind] = slices.Delete(candidates, i, i+1)
	}
	return number
}
