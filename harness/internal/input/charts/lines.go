package charts

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	helmchart "helm.sh/helm/v3/pkg/chart"

	"github.com/hookdiff/hookdiff/harness/internal/base/syntax"
)

// Helm keeps no map from objects to the lines of their templates. A comment on each `kind:` line carries its place through a rendering.

var (
	kindLine = regexp.MustCompile(`(?m)^kind:[ \t]*["']?(\w*)[^\r\n]*`)
	lineMark = regexp.MustCompile(`(?m)^kind:.* # hookdiff-source (\d+) (\d+)`)
)

// LineMarks puts a number for the file, and the line, at the end of each line of a template that starts an object's kind.
func LineMarks(file int, template *syntax.Template) (changes []syntax.Change) {
	for _, line := range kindLine.FindAllStringIndex(template.Text, -1) {
		// An action may go on in the next line, or take the line break away.
		rest := template.Text[line[0]:line[1]]
		isOpen := strings.LastIndex(rest, "{{") > strings.LastIndex(rest, "}}")
		if template.IsText(line[0]) && !isOpen {
			mark := fmt.Sprintf(" # hookdiff-source %d %d", file, 1+template.LineOf(line[0]))
			changes = append(changes, syntax.Change{Start: line[1], End: line[1], Text: mark})
		}
	}
	return changes
}

// ReadLineMark returns the file and the line that LineMarks put into a rendered document.
func ReadLineMark(document string) (file, line int, found bool) {
	match := lineMark.FindStringSubmatch(document)
	if match == nil {
		return 0, 0, false
	}
	// The pattern takes only digits.
	file, _ = strconv.Atoi(match[1])
	line, _ = strconv.Atoi(match[2])
	return file, line, true
}

// kindLines maps each kind to the lines of a template that start with it. A kind that an action prints is "".
func kindLines(source string) map[string][]int {
	lines := map[string][]int{}
	number := 0
	for line := range strings.Lines(source) {
		number++
		// The pattern alone is slow on megabytes of CRDs.
		if strings.HasPrefix(line, "kind:") {
			kind := kindLine.FindStringSubmatch(line)[1]
			lines[kind] = append(lines[kind], number)
		}
	}
	return lines
}

// isAmbiguous is true for a template in which only a rendering can tell which line made an object.
func isAmbiguous(source string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(kindLines(source))), func(lines []int) bool { return len(lines) > 1 })
}

// markAmbiguous puts the marks into the templates that need them, in the subcharts too. It reports whether there were any.
func markAmbiguous(parsed *helmchart.Chart) (marked bool) {
	for _, file := range parsed.Templates {
		if !isAmbiguous(string(file.Data)) {
			continue
		}
		if template, err := syntax.Parse(string(file.Data)); err == nil {
			file.Data = []byte(syntax.Apply(template.Text, LineMarks(0, template)))
			marked = true
		}
	}
	for _, sub := range parsed.Dependencies() {
		marked = markAmbiguous(sub) || marked
	}
	return marked
}

// lineFinder tells where in one template each of its objects starts.
type lineFinder struct {
	written map[string][]int
	// marked holds the documents of a rendering with marks, or none.
	marked map[string]string
}

// take is called for the objects in their order. part is the document's key among those that Helm split the rendering into.
func (f lineFinder) take(part, kind string) int {
	candidates := slices.Concat(f.written[kind], f.written[""])
	if _, line, found := ReadLineMark(f.marked[part]); found && slices.Contains(candidates, line) {
		return line
	}
	if len(candidates) == 0 {
		return 1
	}
	// With no marks, the next line is the likeliest. The last one stays, since a range renders many objects from one place.
	if len(f.written[kind]) > 1 {
		f.written[kind] = f.written[kind][1:]
	}
	return candidates[0]
}
