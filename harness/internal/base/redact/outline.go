package redact

import (
	"regexp"
	"strings"
)

var (
	keyLine = regexp.MustCompile(`^(\s*(?:- )?)("?[A-Za-z][\w./-]*"?):(?: +(.*))?$`)
	comment = regexp.MustCompile(`\s+#.*`)
	// opensText matches a line below which nothing is a key of the object's: a block scalar, or data.
	opensText = regexp.MustCompile(`\s[|>][-+\d]*$|^\s*(data|stringData|binaryData):`)
	// plainKeys hold names, and the words of an object's life cycle.
	plainKeys = regexp.MustCompile(`^"?(apiVersion|kind|name|helm\.sh/(hook[a-z-]*|resource-policy)|argocd\.argoproj\.io/(hook[a-z-]*|sync-wave|sync-options))"?$`)
)

// Outline returns a template's lines with their keys and no value.
func Outline(text string) []string {
	var lines []string
	// textIndent is that of the line whose text is being read, or -1.
	textIndent := -1
	for line := range strings.Lines(text) {
		line = comment.ReplaceAllString(strings.TrimRight(line, " \r\n"), "")
		content := strings.TrimLeft(line, " ")
		indent := line[:len(line)-len(content)]
		if content != "" && len(indent) <= textIndent && !strings.HasPrefix(content, "{{") {
			textIndent = -1
		}
		isText := textIndent >= 0
		if !isText && opensText.MatchString(line) {
			textIndent = len(indent)
		}
		parts := keyLine.FindStringSubmatch(line)
		switch {
		case content == "" || content == "---":
		case parts == nil || isText:
			line = indent + "…"
		case parts[3] != "" && !plainKeys.MatchString(parts[2]):
			line = parts[1] + parts[2] + ": …"
		}
		lines = append(lines, line)
	}
	return lines
}
