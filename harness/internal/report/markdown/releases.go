package markdown

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

// commentLimit is a little less than the 65,536 characters that GitHub takes for a comment.
const commentLimit = 60000

// releases is a repository as a pull request's comment: a row for each release, the worst first, and then what the merge does to each.
// What went wrong gets the room first, and the rows of the others what is left.
func releases(out *bytes.Buffer, r *results.Repository) {
	rows := words.WorstFirst(words.ReleaseRows(r))
	room, isCut := commentLimit-out.Len(), false
	fit := func(part string) string {
		if len(part) > room {
			isCut = true
			return ""
		}
		room -= len(part)
		return part
	}
	lines, sections := make([]string, len(rows)), make([]string, len(rows))
	for _, isFailing := range []bool{true, false} {
		for i, row := range rows {
			if (row.Verdict == "FAIL") == isFailing {
				lines[i] = fit(fmt.Sprintf("| %s | %s | %s |\n", Code(row.Name), row.Verdict, Text(phrase.Shorten(row.Detail, 300))))
			}
		}
		for i, row := range rows {
			if (row.Verdict == "FAIL") == isFailing && row.Check != nil {
				sections[i] = fit(releaseSection(row))
			}
		}
	}
	out.WriteString(Table([]string{"Release", "Verdict", "Findings"}, nil) + strings.Join(lines, "") + strings.Join(sections, ""))
	if isCut {
		out.WriteString("\nThe rest does not fit into a comment. It is in report.html.\n")
	}
}

// mostObjects is how many one effect names.
const mostObjects = 10

func effects(check *results.Check) (text string) {
	for _, effect := range words.Effects(check) {
		var names []string
		for _, ref := range effect.Objects[:min(len(effect.Objects), mostObjects)] {
			names = append(names, Code(ref.String()))
		}
		if more := len(effect.Objects) - len(names); more > 0 {
			names = append(names, fmt.Sprintf("%d more", more))
		}
		if effect.Verb == words.LosesData {
			effect.Verb = "**" + effect.Verb + "**"
		}
		text += fmt.Sprintf("- %s %s\n", effect.Verb, phrase.List(names))
	}
	return text
}

func releaseSection(row words.ReleaseRow) string {
	var findings string
	for _, f := range row.Check.Findings {
		if f.Severity != results.Info && f.Accepted == "" {
			findings += "#### " + Finding(f)
		}
	}
	body := effects(row.Check)
	if findings == "" && body == "" {
		return ""
	}
	var section bytes.Buffer
	// The name is outside the summary element, in which Markdown's code spans do not hold.
	fmt.Fprintf(&section, "\n### %s: %s\n\n%s\n", Code(row.Name), strings.TrimSuffix(row.Verdict+", "+string(row.Check.Request.Change), ", "), body)
	if findings != "" {
		fmt.Fprintf(&section, "<details%s><summary>Findings</summary>\n\n%s</details>\n\n", map[bool]string{true: " open"}[row.Verdict == "FAIL"], findings)
	}
	folded(&section, "Assumptions", words.Assumptions(&row.Check.Run), Text)
	return section.String()
}
