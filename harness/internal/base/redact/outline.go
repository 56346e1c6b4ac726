package redact

import (
	"regexp"
	"strings"
)

var (
	keyLine   = regexp.MustCompile(`^(\s*(?:- )?)("?[A-Za-z][\w./-]*"?):(?: +(.*))?$`)
	blockMark = regexp.MustCompile(`^[|>][-+\d]*$`)
	// plainKeys hold names, and the words of an object's life cycle.
	plainKeys = regexp.MustCompile(`^"?(apiVersion|kind|name|helm\.sh/(hook[a-z-]*|resource-policy)|argocd\.argoproj\.io/(hook[a-z-]*|sync-wave|sync-options))"?$`)
)

// Outline returns a template's lines with their keys and no value.
func Outline(text string) []string {
	var lines []string
	// blockIndent is that of the key whose block scalar is being read, or -1.
	blockIndent := -1
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \r\n")
		content := strings.TrimLeft(line, " ")
		indent := line[:len(line)-len(content)]
		if content != "" && len(indent) <= blockIndent && !strings.HasPrefix(content, "{{") {
			blockIndent = -1
		}
		parts := keyLine.FindStringSubmatch(line)
		switch {
		case content == "" || content == "---":
		case parts == nil || blockIndent >= 0:
			line = indent + "…"
		case blockMark.MatchString(parts[3]):
			blockIndent = len(parts[1])
		case parts[3] != "" && !plainKeys.MatchString(parts[2]):
			line = parts[1] + parts[2] + ": …"
		}
		lines = append(lines, line)
	}
	return lines
}
