package textfile

import (
	"fmt"
	"strings"
)

// Hint names what cannot be seen in YAML that does not parse, and that the parser's own message leaves out. It may be "".
func Hint(data []byte) string {
	for i, line := range strings.Split(string(data), "\n") {
		var cause string
		switch {
		case strings.HasPrefix(line, "```"):
			cause = "is a Markdown fence"
		case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
			cause = "is indented with a tab"
		case strings.Contains(line, ":\u00a0") || strings.HasPrefix(strings.TrimLeft(line, " -"), "\u00a0"):
			cause = "has a no-break space where YAML needs a plain one"
		default:
			continue
		}
		return fmt.Sprintf(" (line %d %s)", i+1, cause)
	}
	return ""
}
