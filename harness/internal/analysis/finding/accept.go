package finding

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/analysis/guarantee"
	"github.com/hookdiff/hookdiff/harness/internal/lint"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/textfile"
)

// Rules describes each rule of `check` in a line.
func Rules() map[string]string {
	rules := maps.Clone(guarantee.Rules)
	rules[HarmlessDifference] = "The engines treat an object differently, and the record shows that nothing depends on it"
	rules[UnexplainedDifference] = "The engines treat an object differently, and nothing shows whether that matters"
	return rules
}

// Describe returns the line on a rule of `check` or `lint`, or "" if there is no such rule.
func Describe(rule string) string { return cmp.Or(Rules()[rule], lint.Rules[rule].Text) }

// ReadAccepted reads the user's file of accepted findings.
func ReadAccepted(name string) ([]results.Acceptance, error) {
	var content struct {
		FormatVersion int                  `yaml:"formatVersion"`
		Accept        []results.Acceptance `yaml:"accept"`
	}
	file, err := textfile.Read(os.DirFS(filepath.Dir(name)), filepath.Base(name), name, textfile.MaxBytes, &content)
	if err != nil {
		return nil, err
	}
	return content.Accept, CheckAccepted(content.Accept, file, textfile.At("accept"))
}

// CheckAccepted refuses a list, at that place in its file, with an entry that could never be meant.
func CheckAccepted(accepted []results.Acceptance, file *textfile.File, list textfile.Path) error {
	at := func(parts ...any) textfile.Path { return slices.Concat(list, textfile.At(parts...)) }
	for i, entry := range accepted {
		_, patternErr := path.Match(entry.Object, "")
		switch {
		case Describe(entry.Rule) == "":
			return file.Errorf(at(i, "rule"), "there is no rule %q", entry.Rule)
		case patternErr != nil || (entry.Object != "" && !strings.Contains(entry.Object, "/")):
			return file.Errorf(at(i, "object"), "write the object as Kind/name, with * as a wildcard, not %q", entry.Object)
		case strings.TrimSpace(entry.Reason) == "":
			return file.Errorf(at(i), "give a `reason`, for whoever reads this next")
		}
	}
	return nil
}

// ForLint returns the entries about a rule of `lint`, which shares its file with `check`.
func ForLint(accepted []results.Acceptance) []results.Acceptance {
	return slices.DeleteFunc(slices.Clone(accepted), func(entry results.Acceptance) bool { return Rules()[entry.Rule] != "" })
}

// acceptedFor is the user's reason to live with the finding, or "".
func acceptedFor(f results.Finding, accepted []results.Acceptance) string {
	if at := slices.IndexFunc(accepted, func(entry results.Acceptance) bool { return entry.Covers(f) }); at >= 0 {
		return accepted[at].Reason
	}
	return ""
}
