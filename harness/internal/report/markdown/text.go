// Package markdown writes GitHub's Markdown, in which a chart's text stays text.
package markdown

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
)

var (
	markup = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`, "<", "&lt;", ">", "&gt;", "&", "&amp;")
	// GitHub links these even when they are escaped, but not inside code.
	linked    = regexp.MustCompile(`\B[@#][\w-]+|\S*(://|www\.)\S*`)
	backticks = regexp.MustCompile("`+")
	blockMark = regexp.MustCompile(`^(\d*)([-+#.)=])`)
)

// Text is prose on one line.
func Text(text string) string {
	text = phrase.Line(text)
	var out strings.Builder
	at := 0
	for _, span := range linked.FindAllStringIndex(text, -1) {
		out.WriteString(markup.Replace(text[at:span[0]]) + Code(text[span[0]:span[1]]))
		at = span[1]
	}
	return blockMark.ReplaceAllString(out.String()+markup.Replace(text[at:]), `$1\$2`)
}

func fence(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

// Code is a code span, which is safe in a table too.
func Code(text string) string {
	if text = strings.ReplaceAll(phrase.Line(text), "|", "¦"); text == "" {
		return ""
	}
	if ticks := fence(text, 1); len(ticks) > 1 {
		return ticks + " " + text + " " + ticks
	}
	return "`" + text + "`"
}

// Block is a fenced block.
func Block(language, text string) string {
	text = strings.TrimRight(phrase.Visible(text), "\n")
	return fence(text, 3) + language + "\n" + text + "\n" + fence(text, 3) + "\n"
}

// Link makes a link of a web address, and code of anything else.
func Link(label, address string) string {
	parsed, err := url.Parse(address)
	if err != nil || (parsed.Scheme != "https" && parsed.Scheme != "http") {
		return Code(address)
	}
	return "[" + markup.Replace(phrase.Line(label)) + "](" + strings.NewReplacer("(", "%28", ")", "%29", "|", "%7C", " ", "%20", "<", "%3C").Replace(parsed.String()) + ")"
}

// Table lays out cells that are Markdown already.
func Table(header []string, rows [][]string) string {
	var out strings.Builder
	out.WriteString("| " + strings.Join(header, " | ") + " |\n" + strings.Repeat("|---", len(header)) + "|\n")
	for _, row := range rows {
		out.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	return out.String()
}
