package redact

import (
	"regexp"
	"strings"
)

var (
	secretKind = regexp.MustCompile(`(?m)^\s*kind:\s*["']?Secret\b`)
	dataField  = regexp.MustCompile(`^(\s*)(?:data|stringData):(.*)`)
	dataEntry  = regexp.MustCompile(`^(\s*[\w.-]+:\s)`)
	action     = regexp.MustCompile(`^\s*\{\{[^"]*\}\}\s*$`)
)

// SecretBlocks masks what a template writes under a Secret's data, however short. Template actions with no
// literal stay, since they show where a value comes from and hold none.
func SecretBlocks(template string) string {
	documents := strings.Split(template, "\n---")
	for i, document := range documents {
		if secretKind.MatchString(document) {
			documents[i] = maskData(document)
		}
	}
	return strings.Join(documents, "\n---")
}

func maskData(document string) string {
	lines := strings.Split(document, "\n")
	inside, indent := false, 0
	for i, line := range lines {
		trimmed := strings.TrimSpace(line)
		depth := len(line) - len(strings.TrimLeft(line, " "))
		if field := dataField.FindStringSubmatch(line); field != nil && (!inside || depth <= indent) {
			if inside, indent = true, depth; strings.TrimSpace(field[2]) != "" {
				lines[i] = strings.TrimSuffix(line, field[2]) + " " + mask
			}
			continue
		}
		if inside = inside && (depth > indent || trimmed == "" || strings.HasPrefix(trimmed, "{{")); !inside || trimmed == "" {
			continue
		}
		key := dataEntry.FindString(line)
		if !action.MatchString(line[len(key):]) {
			lines[i] = line[:max(depth, len(key))] + mask
		}
	}
	return strings.Join(lines, "\n")
}
