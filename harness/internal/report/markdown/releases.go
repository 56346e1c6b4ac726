package markdown

import (
	"bytes"
	"fmt"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

// commentLimit is a little less than the 65,536 characters that GitHub takes for a comment.
const commentLimit = 60000

// releases is a run of several as a pull request's comment: a row for each, the worst first, and then the findings, folded by release.
func releases(out *bytes.Buffer, r *results.Repository) {
	rows := words.WorstFirst(words.ReleaseRows(r))
	parts := []string{Table([]string{"Release", "Verdict", "Findings"}, nil)}
	for _, row := range rows {
		parts = append(parts, fmt.Sprintf("| %s | %s | %s |\n", Code(row.Name), row.Verdict, Text(phrase.Shorten(row.Detail, 300))))
	}
	for _, row := range rows {
		if row.Check != nil {
			parts = append(parts, releaseFindings(row))
		}
	}
	for _, part := range parts {
		if out.Len()+len(part) > commentLimit {
			out.WriteString("\nThe rest does not fit into a comment. It is in report.html.\n")
			return
		}
		out.WriteString(part)
	}
}

func releaseFindings(row words.ReleaseRow) string {
	var text string
	for _, f := range row.Check.Findings {
		if f.Severity != results.Info && f.Accepted == "" {
			text += "#### " + Finding(f)
		}
	}
	if text == "" {
		return ""
	}
	// The name is outside the summary element, in which Markdown's code spans do not hold.
	return fmt.Sprintf("\n### %s\n\n<details><summary>Findings</summary>\n\n%s</details>\n", Code(row.Name), text)
}
