package fix

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
)

// files holds only what the fixes change.
func (f *fixer) files(end *state) (map[Form][]byte, error) {
	files := map[Form][]byte{}
	if patch := diff(f.baseline.chart, end.chart); patch != "" {
		files[Patch] = []byte("# Run `git apply` on this file in the chart's folder.\n" + patch)
	}
	if len(end.settings) > 0 {
		text, err := chart.SettingsFile(end.settings)
		if err != nil {
			return nil, err
		}
		files[Values] = append([]byte("# Put these after your own values, so that they win.\n"), text...)
	}
	if slices.ContainsFunc(end.fixes, func(proven Fix) bool { return proven.Form == Application }) {
		text, err := yaml.Marshal(struct {
			Spec spec.ApplicationSpec `json:"spec"`
		}{end.application})
		if err != nil {
			return nil, err
		}
		files[Application] = append([]byte("# Merge this into the Application, and add to its lists where it has them.\n"), text...)
	}
	return files, nil
}

// Path is where the form's file is in a run's folder.
func (f Form) Path() string { return path.Join(outdir.FixDir, string(f)) }

// write saves the files of every route below the run's folder.
func (o Outcome) write(dir string) error {
	for _, route := range o.Routes {
		for form, data := range route.Files {
			if err := os.MkdirAll(filepath.Join(dir, outdir.FixDir), 0o755); err != nil {
				return err
			}
			if err := outdir.In(dir, form.Path()).Write(outdir.SignFix(data)); err != nil {
				return err
			}
		}
	}
	return nil
}

// proven lists the fixes for the results, with each file's text passed through mask.
func (o Outcome) proven(mask func(string) string) (all []results.ProvenFix) {
	for _, route := range o.Routes {
		for _, proven := range route.Fixes {
			all = append(all, results.ProvenFix{
				Rule:  proven.Finding.Rule,
				Ref:   proven.Finding.Ref,
				Title: proven.Title,
				File:  proven.Form.Path(),
				Text:  mask(string(route.Files[proven.Form])),
			})
		}
	}
	return all
}

// best returns the check after the route that leaves the fewest errors, or else that of the unfixed chart, and counts its errors.
func (o Outcome) best(unfixed *results.Check) (_ *results.Check, errorsLeft int) {
	best := unfixed
	if len(o.Routes) > 0 {
		best = slices.MinFunc(o.Routes, func(a, b Route) int { return errorsIn(a.Check.Findings) - errorsIn(b.Check.Findings) }).Check
	}
	return best, errorsIn(best.Findings)
}
