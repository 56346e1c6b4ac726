package redact

import (
	"regexp"
	"strings"
)

var (
	// beforeValue is how the API server's validation brings in a value, after the field's path: see field.Error in k8s.io/apimachinery.
	beforeValue = regexp.MustCompile(`(?:Invalid value|Unsupported value|Duplicate value|Not found): `)
	// plainValue is a number, a truth value, null, or the name of the Go type whose fields follow.
	plainValue = regexp.MustCompile(`^(?:[-+]?\d[\d.e+-]*|true|false|null)`)
	typeName   = regexp.MustCompile(`^(?:[&*]|\[\]|map\[\w+\])*(?:interface \{\}|\w+(?:\.\w+)?)[{(]`)
	// afterValue is what may follow one: the reason, the next cause, or the end of the message.
	afterValue = regexp.MustCompile(`^(?:: |, |\]|\n|$)`)

	// beforeDump matches up to where a program prints data with no quotes, so that its end cannot be known.
	beforeDump = regexp.MustCompile(strings.Join([]string{
		// A diff of the Pod's spec.
		`(pod updates may not change fields other than.*?)(?:\n|\\+n)`,
		// Server-side apply, on a value of the wrong type and on one that is there twice.
		`(expected [\w ()]+, got )&`, `(duplicate entries for key )\[=`,
		// kubectl and Helm, with a whole patch or a part of one.
		`(error when (?:applying|creating) patch(?::| with original:))`, `(Ignoring non-table value )`,
		// Any map, as Go prints it. A map's type has no colon before its bracket closes.
		`(map)\[[^\s\]:]+:`,
	}, "|"))
	// keyInPath is a map's key in the path of a refused field, which the server prints with no quotes. A list's index stays.
	keyInPath = regexp.MustCompile(`(?s)((?:^|[\s\[])[a-zA-Z][\w.]*(?:\[\d+\][\w.]*)*\[)(\d*[^\d\]].*?)` +
		`(\][\w.]*: (?:(?:Invalid|Unsupported|Duplicate|Required) value|Not found|Too long|Forbidden))`)
	// validKey is a name, and names are no secret.
	validKey     = regexp.MustCompile(`^[\w./-]{1,100}$`)
	numberInJSON = regexp.MustCompile(`(cannot unmarshal number )[-+]?\d[\d.e+-]*`)
)

// dropQuoted removes the values that a message of the API server, kubectl or Helm quotes, whatever they are, and returns them.
// It keeps the field's path and the reason. Where a value's end cannot be told, the rest of the text goes with it.
func dropQuoted(text string) (kept string, values []string) {
	var out strings.Builder
	for {
		start := beforeValue.FindStringIndex(text)
		if start == nil {
			break
		}
		out.WriteString(text[:start[1]] + mask)
		text = text[start[1]:]
		length := valueLength(text)
		values = append(values, strings.Trim(text[:length], `\"`))
		if length == 0 || !endsValue(text[:length], text[length:]) {
			text = lineEnd(text)
			break
		}
		text = text[length:]
	}
	out.WriteString(text)
	kept = out.String()
	if strings.Contains(kept, "]") {
		kept = keyInPath.ReplaceAllStringFunc(kept, func(path string) string {
			if parts := keyInPath.FindStringSubmatch(path); parts != nil && !validKey.MatchString(parts[2]) {
				return parts[1] + "*" + parts[3]
			}
			return path
		})
	}
	return dropDump(numberInJSON.ReplaceAllString(kept, "${1}"+mask)), values
}

// endsValue trusts a closing quote or bracket by itself. A number may be the start of something longer.
func endsValue(value, rest string) bool {
	return strings.ContainsAny(value[len(value)-1:], `"]})`) || afterValue.MatchString(rest)
}

func dropDump(text string) string {
	groups := beforeDump.FindStringSubmatchIndex(text)
	for i := 3; i < len(groups); i += 2 {
		if end := groups[i]; end >= 0 {
			return strings.TrimSuffix(text[:end], " ") + " " + mask + lineEnd(text)
		}
	}
	return text
}

// lineEnd is the line break that ends the text, or "".
func lineEnd(text string) string {
	if strings.HasSuffix(text, "\n") {
		return "\n"
	}
	return ""
}

// valueLength measures the value that the text starts with, in Go's or JSON's notation. It is 0 if there is none, or if it is cut short.
//
// A log may have quoted the message again, any number of times. Each time doubles the backslashes and adds one before a quote,
// so the value's first quote shows how many stand before those that open and close its strings.
func valueLength(text string) int {
	if plain := plainValue.FindString(text); plain != "" {
		return len(plain)
	}
	start := max(0, len(typeName.FindString(text))-1)
	depth, inString := 0, false
	escapes, quoteEscapes := 0, -1
	for i := start; i < len(text); i++ {
		character := text[i]
		if character == '\\' {
			escapes++
			continue
		}
		if character == '"' && quoteEscapes < 0 {
			quoteEscapes = escapes
		}
		switch {
		case character == '"' && escapes%(2*quoteEscapes+2) == quoteEscapes:
			inString = !inString
		case inString:
		case strings.IndexByte("{[(", character) >= 0:
			depth++
		case strings.IndexByte("}])", character) >= 0 && depth > 0:
			depth--
		case depth == 0:
			return 0
		}
		if depth == 0 && !inString {
			return i + 1
		}
		escapes = 0
	}
	return 0
}
