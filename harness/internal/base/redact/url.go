package redact

import (
	"os"
	"regexp"
	"strings"
)

// digest ends an OCI reference, and is the one place where @ does not end credentials.
var digest = regexp.MustCompile(`@sha\d+:[0-9a-f]+$`)

// URL drops the user, password, query and fragment of an address, in whatever form it is written. A file's path stays as it is.
// It does not parse, since the addresses that leak are those that no parser takes: a password with a slash, or no scheme.
func URL(address string) string {
	kept, _ := splitURL(address)
	return kept
}

func splitURL(address string) (kept, dropped string) {
	if _, err := os.Stat(address); err == nil {
		return address, ""
	}
	scheme := ""
	if before, _, found := strings.Cut(address, "://"); found && !strings.ContainsAny(before, ":@/") {
		scheme = before + "://"
	}
	suffix := digest.FindString(address)
	rest := strings.TrimSuffix(address[len(scheme):], suffix)
	start, end := strings.LastIndex(rest, "@")+1, len(rest)
	if query := strings.IndexAny(rest, "?#"); query >= 0 {
		end = query
	}
	if end < start {
		// Either the password has a question mark or the query has an @, so no part is known to be the host.
		return scheme + mask, rest
	}
	return scheme + rest[start:end] + suffix, rest[:start] + rest[end:]
}

var (
	urlInText = regexp.MustCompile(`[a-zA-Z][\w+.-]*://[^\s"'<>]*[^\s"'<>.,:;)\\]`)
	urlPart   = regexp.MustCompile(`[^:/@?#&=]{3,}`)
)

// URLs applies URL to each address in a text.
func URLs(text string) string {
	if !strings.Contains(text, "://") {
		return text
	}
	return urlInText.ReplaceAllStringFunc(text, URL)
}

// Credentials takes those of the addresses out of a message about them, which may quote any part by itself.
func Credentials(message string, addresses ...string) string {
	var parts []string
	for _, address := range addresses {
		kept, dropped := splitURL(address)
		if dropped == "" {
			continue
		}
		message = strings.ReplaceAll(message, address, kept)
		for _, part := range urlPart.FindAllString(dropped, -1) {
			if !strings.Contains(kept, part) {
				parts = append(parts, part, mask)
			}
		}
	}
	return strings.NewReplacer(parts...).Replace(URLs(message))
}
