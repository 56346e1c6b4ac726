package docs

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/report/markdown"
)

func shows(s *scenario.Scenario, kind string) bool {
	return s.Spec.Kind == kind && !s.Spec.HasTag("safe-pattern")
}

// kinds returns the page of each kind of divergence, with its generated part filled in, and their index.
func (g generator) kinds() (map[string]string, error) {
	recorded, err := readMessages(g.checkout)
	if err != nil {
		return nil, err
	}
	pages, err := fs.Glob(g.checkout, "docs/divergences/[a-z]*.md")
	files := map[string]string{}
	var rows [][]string
	for _, page := range pages {
		kind := strings.TrimSuffix(path.Base(page), ".md")
		symptoms, symptomsErr := g.symptoms(kind, recorded.Messages)
		text, readErr := g.fillIn(page, symptoms)
		files[page] = text
		shown := g.links("../../", func(s *scenario.Scenario) bool { return shows(s, kind) })
		safe := g.links("../../", func(s *scenario.Scenario) bool { return s.Spec.Kind == kind && !shows(s, kind) })
		err = errors.Join(err, symptomsErr, readErr)
		if len(shown) == 0 || len(safe) == 0 {
			err = errors.Join(err, fmt.Errorf("%s needs a scenario that shows it and a safe pattern", page))
		}
		paragraphs := append(strings.Split(text, "\n\n"), "")
		rows = append(rows, []string{fmt.Sprintf("[%s](%s.md)", kind, kind), claimText(paragraphs[1]), strings.Join(shown, ", "), strings.Join(safe, ", ")})
	}
	files["docs/divergences/README.md"] = banner + "# Kinds of divergence\n\n" +
		"A divergence is a difference in what the tools do with one chart. Each page below opens with the messages that the tools print, and then gives the way out.\n" +
		"If you have an error message, search this folder for a few of its words.\n\n" +
		markdown.Table([]string{"Kind", "What happens", "Shown by", "Safe pattern"}, rows)
	return files, err
}
