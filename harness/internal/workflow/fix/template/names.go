package template

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/hookdiff/hookdiff/harness/internal/base/syntax"
)

var (
	// reference matches a key that may name another object, and its value, in a block or between braces.
	reference = regexp.MustCompile(`\b(name|secretName|claimName|serviceAccountName|serviceAccount):[ \t]+` +
		`((?:\{\{.*?\}\}|"(?:\{\{.*?\}\}|[^"])*"|'[^']*'|[^\s,{}\]#])+)`)
	quoteFunction = regexp.MustCompile(`\s*\|\s*s?quote(\s*-?\}\})$`)
)

// withSuffix puts text at the end of what a value renders as.
func withSuffix(value, suffix string) string {
	if last := len(value) - 1; value[last] == '"' || value[last] == '\'' {
		return value[:last] + suffix + value[last:]
	}
	return quoteFunction.ReplaceAllString(value, "$1") + suffix
}

// SuffixReferences numbers the values that may name an object, and ends each in what suffix returns for its number.
func (d *Document) SuffixReferences(suffix func(number int) string) {
	number := 0
	defer d.parse()
	for i := d.start; i < d.end; i++ {
		d.lines[i] = reference.ReplaceAllStringFunc(d.lines[i], func(entry string) string {
			number++
			text := suffix(number)
			if text == "" {
				return entry
			}
			value := reference.FindStringSubmatch(entry)[2]
			return strings.TrimSuffix(entry, value) + withSuffix(value, text)
		})
	}
}

func (d *Document) rename(change func(line int, value string) string) error {
	metadata, err := d.openMetadata()
	if err != nil {
		return err
	}
	found := d.outermost("name", metadata, d.blockEnd(metadata))
	for _, at := range found {
		key, _ := split(d.line(at))
		match := reference.FindStringSubmatch(d.line(at))
		if match == nil {
			return errors.New("its name is not on the line of its key")
		}
		d.replace(at, at+1, key+" "+change(at, match[2]))
	}
	if len(found) == 0 {
		return errors.New("its name is not written out in the template")
	}
	return nil
}

const releaseHash = `{{ list $.Chart.Version $.Chart.AppVersion $.Values | toJson | sha256sum | trunc 8 }}`

// changesByItself is true for an action that calls the clock or chance, or reads the revision.
func changesByItself(action parse.Node) (changes bool) {
	syntax.Walk(action, func(node parse.Node) {
		function := syntax.Function(node)
		changes = changes || function == "now" || slices.Contains(generators, function) || slices.Contains(syntax.Fields(node), "Revision")
	})
	return changes
}

// RenameEachRelease puts a hash of the release into the name: in place of a part that changes by itself, or else at its end.
func (d *Document) RenameEachRelease() error {
	return d.rename(func(line int, value string) string {
		for _, action := range d.actionsOn(line) {
			written := d.parsed.Written(action)
			if changesByItself(action) && strings.Trim(value, `"'`) != written {
				return strings.Replace(value, written, releaseHash, 1)
			}
		}
		return withSuffix(value, "-"+releaseHash)
	})
}

// Copy puts a copy before the object, under the same conditions, and ends its name in the suffix.
func (d *Document) Copy(suffix string) error {
	lines := slices.Clone(d.lines[d.start:d.end])
	// Such an action would join the separator to the line before it.
	last := len(lines) - 1
	if trimmed, trims := strings.CutSuffix(strings.TrimRight(lines[last], " \r"), "-}}"); trims {
		lines[last] = trimmed + "}}"
	}
	d.replace(d.start, d.start, append(lines, "---")...)
	d.end = d.start + len(lines)
	return d.rename(func(_ int, value string) string { return withSuffix(value, suffix) })
}
