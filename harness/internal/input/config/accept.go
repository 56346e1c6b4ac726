package config

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/rulebook"
)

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
		case rulebook.Describe(entry.Rule) == "":
			return file.Errorf(at(i, "rule"), "there is no rule %q", entry.Rule)
		case patternErr != nil || (entry.Object != "" && !strings.Contains(entry.Object, "/")):
			return file.Errorf(at(i, "object"), "write the object as Kind/name, with * as a wildcard, not %q", entry.Object)
		case strings.TrimSpace(entry.Reason) == "":
			return file.Errorf(at(i), "give a `reason`, for whoever reads this next")
		}
	}
	return nil
}
