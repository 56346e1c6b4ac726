package redact

import "regexp"

// quotedByParser matches the errors of go-yaml, sigs.k8s.io/yaml and encoding/json that quote their input. All others are fixed sentences.
var quotedByParser = regexp.MustCompile(`(?s)(unknown anchor|invalid map key|unsupported map key of type|cannot decode !!\w+|unsupported value|` +
	`invalid character|cannot unmarshal !!\w+|anchor)(?: ['"` + "`" + `]|: | \w+\{).*`)

// ParserError cuts the user's text out of a YAML or JSON parser's message, and leaves the file, the line and the cause.
func ParserError(message string) string {
	return quotedByParser.ReplaceAllString(message, "$1 (put a value that starts with *, & or { in quotes)")
}
