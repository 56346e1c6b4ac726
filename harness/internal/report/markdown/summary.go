package markdown

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/phrase"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

// Summary is the result on one page, with what needs attention first.
func Summary(result results.Result) ([]byte, error) {
	var out bytes.Buffer
	o := words.OverviewOf(result)
	fmt.Fprintf(&out, "# hookdiff\n\n**%s**\n\nCluster: %s\n\n", Text(o.Summary()), Text(o.Cluster.String()))
	for _, note := range o.Notes {
		fmt.Fprintf(&out, "- %s\n\n", Text(note))
	}
	for _, doubt := range o.Doubts {
		fmt.Fprintf(&out, "- Inconclusive: %s\n\n", Code(doubt))
	}
	switch r := result.(type) {
	case *results.ScenarioRun:
		scenarioRun(&out, o)
	case *results.Comparison:
		comparison(&out, r, o)
	case *results.Exploration:
		finds(&out, r.Search.Finds)
	case *results.Repository:
		if len(r.Releases) > 1 || (len(r.Releases) == 1 && !r.IsOneChart() && (len(o.Cells) == 0 || r.ChangedSince != "")) {
			releases(&out, r)
		} else {
			oneRelease(&out, o)
		}
	}
	return out.Bytes(), nil
}

func scenarioRun(out *bytes.Buffer, o words.Overview) {
	header := []string{"Scenario"}
	for _, column := range o.Columns {
		header = append(header, Text(column.Title()))
	}
	var rows [][]string
	var divergences []string
	for i, row := range o.Matrix {
		troubles(out, o, o.Scenarios[i], row)
		rows = append(rows, append(Squares(Code(row.Scenario), row, o.Columns), words.Verdict(row.Verdict)))
		if len(row.Divergences) > 0 {
			divergences = append(divergences, Code(row.Scenario)+": "+Text(row.Divergences[0].Sentence))
		}
	}
	fmt.Fprintf(out, "## Matrix\n\n%s\n", Table(append(header, "Verdict"), rows))
	folded(out, "Divergences", divergences, nil)
	conditions(out, o.Run)
}

func oneRelease(out *bytes.Buffer, o words.Overview) {
	for i, row := range o.Matrix {
		troubles(out, o, o.Scenarios[i], row)
	}
	var harmless []string
	for _, f := range o.Findings {
		if f.Severity != results.Info && f.Accepted == "" {
			out.WriteString("## " + Finding(f))
			continue
		}
		line := fmt.Sprintf("%s %s: %s %s", Code(f.Rule), Code(f.String()), Text(f.Message), Text(f.Accepted))
		harmless = append(harmless, strings.TrimSpace(line))
	}
	if o.Next != "" {
		out.WriteString(Text(o.Next) + "\n\n")
	}
	whatRan(out, o.Run)
	folded(out, "Harmless or accepted", harmless, nil)
	conditions(out, o.Run)
}

func conditions(out *bytes.Buffer, run *results.Run) {
	folded(out, "Assumptions", words.Assumptions(run), Text)
	folded(out, "Settings", run.Settings, Text)
}

func whatRan(out *bytes.Buffer, run *results.Run) {
	out.WriteString("## What ran\n\n")
	for _, s := range words.Listed(run) {
		if s.Probe != nil {
			fmt.Fprintf(out, "As a probe, which hookdiff added: %s\n\n", Text(s.Probe.About))
		}
		for _, cell := range run.Only(s.Name).Cells {
			fmt.Fprintf(out, "- Under %s: %s.\n", Text(cell.Column.Title()), Text(words.Steps(cell)))
		}
		out.WriteString("\n")
	}
}

func finds(out *bytes.Buffer, finds []results.Find) {
	var rows [][]string
	for _, find := range finds {
		rows = append(rows, []string{Code(find.Name), Text(string(find.Harm)), Text(find.Sentence), Text(words.FindDetails(find))})
	}
	out.WriteString(Table([]string{"Scenario", "Harm", "What differs", "In which chart"}, rows))
}

// Squares is a row's first columns.
func Squares(name string, row results.Row, columns []trace.Column) []string {
	line := []string{name}
	for _, column := range columns {
		text := "not run"
		if i := slices.IndexFunc(row.Squares, func(s results.Square) bool { return s.Column == column }); i >= 0 {
			text = Text(words.Seen(row.Squares[i]))
		}
		line = append(line, text)
	}
	return line
}

// Finding is a heading's text and the paragraphs below it.
func Finding(f results.Finding) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s %s %s\n\n%s\n\n", Text(string(f.Severity)), Code(f.Rule), Code(f.String()), Text(f.Message))
	if len(f.Proof) > 0 {
		lines := make([]string, len(f.Proof))
		for i, proof := range f.Proof {
			lines[i] = words.Proof(proof)
		}
		out.WriteString(Block("", strings.Join(lines, "\n")) + "\n")
	}
	for _, place := range f.ChangedAt {
		fmt.Fprintf(&out, "- Changed line: %s\n", Code(place))
	}
	if f.Template != "" {
		fmt.Fprintf(&out, "- Where: %s\n", Code(words.Place(f)))
	}
	if f.Fix != "" {
		fmt.Fprintf(&out, "- %s: %s\n", words.Advice, Text(f.Fix))
	}
	if f.Page != "" {
		fmt.Fprintf(&out, "- %s\n", Link("Why this happens", f.Page))
	}
	return out.String() + "\n"
}

func troubles(out *bytes.Buffer, o words.Overview, s results.Scenario, row results.Row) {
	mismatches := func(list []results.Mismatch) {
		for _, m := range list {
			fmt.Fprintf(out, "- Expected %s\n- Seen %s\n", Code(strings.TrimPrefix(m.Step+": "+m.Expected, ": ")), Code(phrase.Shorten(m.Seen, 600)))
		}
	}
	for _, square := range row.Squares {
		if square.Verdict == results.AsExpected || square.Verdict == results.Skipped || (square.Verdict == results.Inconclusive && o.Problem != "") {
			continue
		}
		fmt.Fprintf(out, "## %s under %s: %s\n\n", Code(s.Name), Text(square.Column.String()), words.Verdict(square.Verdict))
		if square.Problem != "" {
			fmt.Fprintf(out, "- Because %s\n", Code(phrase.Shorten(square.Problem, 600)))
		}
		if mismatches(square.Mismatches); o.Rerun != nil {
			fmt.Fprintf(out, "- Rerun: %s\n", Code(o.Rerun(s, square.Column)))
		}
		out.WriteString("\n")
	}
	if len(row.Mismatches) > 0 {
		fmt.Fprintf(out, "## %s: the divergences are not the recorded ones\n\n", Code(s.Name))
		mismatches(row.Mismatches)
		out.WriteString("\n")
	}
}

// folded passes each line through escape, unless it is Markdown already.
func folded(out *bytes.Buffer, title string, lines []string, escape func(string) string) {
	if len(lines) == 0 {
		return
	}
	fmt.Fprintf(out, "<details><summary>%s (%d)</summary>\n\n", title, len(lines))
	for _, line := range lines {
		if escape != nil {
			line = escape(line)
		}
		fmt.Fprintf(out, "- %s\n", line)
	}
	out.WriteString("\n</details>\n\n")
}

// Changes is the list of `report --against`.
func Changes(changes []string) []byte {
	out := bytes.NewBufferString("# Changes since the earlier run\n\n")
	if len(changes) == 0 {
		out.WriteString("Nothing changed.\n")
	}
	for _, change := range changes {
		fmt.Fprintf(out, "- %s\n", Text(change))
	}
	return out.Bytes()
}
