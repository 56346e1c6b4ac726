package phrase

import "regexp"

// invisible is what a runner's comparison of text may skip.
const invisible = `[\p{Cf}\p{Mn}\p{Me}]*`

var (
	// GitHub's runner reads a command from ##[ anywhere in a line, Azure's from ##vso[ and TeamCity from ##teamcity[.
	commandAnywhere = regexp.MustCompile(`#(` + invisible + `#` + invisible + `[A-Za-z]*` + invisible + `\[)`)
	// GitHub's runner also reads one from a line that starts with ::, after any white space.
	commandAtStart = regexp.MustCompile(`(?m)^([\s\p{Z}\x{85}\p{Cf}\p{Mn}\p{Me}]*):(` + invisible + `:)`)
)

// Inert escapes the first character of whatever a CI runner would take for a command in a program's output. The text must be Visible.
func Inert(text string) string {
	for commandAnywhere.MatchString(text) {
		text = commandAnywhere.ReplaceAllString(text, `\u0023$1`)
	}
	return commandAtStart.ReplaceAllString(text, `$1\u003a$2`)
}
