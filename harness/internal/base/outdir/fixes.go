package outdir

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
)

// FixDir holds the files of `hookdiff fix`. Users edit them and pass them to later runs, so only `fix` touches them, and only while they are unedited.
const FixDir = "fix"

// Fixes names those files.
var Fixes = []string{FixDir + "/chart.patch", FixDir + "/values.yaml", FixDir + "/application.yaml"}

// SignFix puts a line before the text by which a later run can tell that nobody has changed it.
func SignFix(text []byte) []byte {
	sum := sha256.Sum256(text)
	return fmt.Appendf(nil, "# Proven by hookdiff fix (checksum %x).\n%s", sum[:8], text)
}

func isUneditedFix(path string) bool {
	if head(path) == nil {
		return false
	}
	data, err := os.ReadFile(path)
	_, text, _ := bytes.Cut(data, []byte("\n"))
	return err == nil && bytes.Equal(data, SignFix(text))
}

// ClearFixes removes those of an earlier run. It refuses if one has been edited, or is among the files that this run reads.
func ClearFixes(dir string, inputs []string) error {
	for _, name := range Fixes {
		file := In(dir, name)
		own, err := os.Stat(file.Path)
		isIt := func(input string) bool {
			other, err := os.Stat(input)
			return err == nil && os.SameFile(own, other)
		}
		if err == nil && slices.ContainsFunc(inputs, isIt) {
			return fault.Inputf("%s is an input of this run, which would replace it. Name another folder with --out", file.Path)
		}
	}
	if err := Check(dir, Fixes...); err != nil {
		return err
	}
	var problems []error
	for _, name := range Fixes {
		problems = append(problems, In(dir, name).Remove())
	}
	return errors.Join(problems...)
}
