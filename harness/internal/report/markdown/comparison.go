package markdown

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/report/words"
)

func comparison(out *bytes.Buffer, c *results.Comparison, o words.Overview) {
	for _, d := range words.Differences(c) {
		fmt.Fprintf(out, "## %s, in %s\n\n", Text(d.Title), Code(d.Scenario))
		for _, sentence := range d.Sentences {
			fmt.Fprintf(out, "- %s\n", Text(sentence))
		}
		fmt.Fprintf(out, "\n%s\n\n", strings.TrimSpace(Text(d.Others)+" For its evidence, run "+Code(d.Evidence)+"."))
	}
	for i, row := range o.Matrix {
		if row.Verdict == results.Inconclusive {
			troubles(out, o, o.Scenarios[i], row)
		}
	}
	conditions(out, o.Run)
}
