package fix

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/hookdiff/hookdiff/harness/internal/input/charts"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/fix/template"
)

// errOtherForm says that an edit has no meaning in a form, which is not worth telling the user.
var errOtherForm = errors.New("the edit is for another form")

// patcher makes edits in a chart's templates.
type patcher struct {
	// render renders a chart with the values of the variant that is being changed.
	render func(*chart.Chart) ([]chart.Document, error)
	// declared is the rendering whose objects the edits name.
	declared []chart.Document
	// installed is the chart whose version existing releases have.
	installed *chart.Chart

	chart *chart.Chart
	// documents is the rendering of chart, with a mark on each `kind:` line.
	documents []chart.Document
}

func (p *patcher) apply(c *chart.Chart, edits []edit.Edit) (*chart.Chart, error) {
	if slices.ContainsFunc(edits, func(e edit.Edit) bool {
		return e.Op == edit.OpSwitchOff || e.Op == edit.OpSupply || isForApplication(e)
	}) {
		return nil, errOtherForm
	}
	if err := p.move(c); err != nil {
		return nil, err
	}
	for _, e := range edits {
		if err := p.edit(e); err != nil {
			return nil, fmt.Errorf("%s cannot be edited: %w", e.Object, err)
		}
	}
	if diff(c, p.chart) == "" {
		return nil, errors.New("it changes no line of the templates")
	}
	return p.chart, nil
}

// renderMarked renders a chart so that each object tells the line of its template.
func (p *patcher) renderMarked(c *chart.Chart) ([]chart.Document, error) {
	return p.render(c.Rewritten(charts.LineMarks))
}

// move goes on with another chart.
func (p *patcher) move(c *chart.Chart) error {
	documents, err := p.renderMarked(c)
	if err == nil {
		p.chart, p.documents = c, documents
	}
	return err
}

// find goes by the template for an object whose name is another in each rendering.
func (p *patcher) find(ref trace.Ref) (chart.Document, bool) {
	if d, ok := chart.ByRef(p.documents)[ref]; ok {
		return d, true
	}
	declared := chart.ByRef(p.declared)[ref]
	at := slices.IndexFunc(p.documents, declared.SamePlace)
	if at < 0 || !declared.Is(trace.UnstableName) {
		return chart.Document{}, false
	}
	return p.documents[at], true
}

// part is some lines of one of the chart's files: those of an object, or of a helper.
type part struct {
	*template.Document
	file string
}

// open returns the lines that render the object.
func (p *patcher) open(ref trace.Ref) (part, error) {
	d, isRendered := p.find(ref)
	number, line, isMarked := charts.ReadLineMark(d.Text)
	switch {
	case !isRendered:
		return part{}, errors.New("a first install does not render it")
	case !isMarked:
		return part{}, errors.New("it comes from crds/ or a packed subchart, or its template does not write it out as YAML")
	case number >= len(p.chart.Files) || p.chart.Files[number].Added:
		return part{}, errors.New("it comes from a dependency that is not in the chart's folder")
	}
	file := p.chart.Files[number]
	text, err := template.At(string(file.Data), line-1)
	return part{text, file.Name}, err
}

// into returns the chart with the part as it has been edited.
func (edited part) into(c *chart.Chart) (*chart.Chart, error) {
	text, err := edited.Text()
	return c.With(edited.file, []byte(text)), err
}

// change edits the object's lines, and goes on with the result.
func (p *patcher) change(ref trace.Ref, makeEdit func(*template.Document) error) error {
	return p.changePart(func() (part, error) { return p.open(ref) }, makeEdit)
}

func (p *patcher) changePart(open func() (part, error), makeEdit func(*template.Document) error) error {
	lines, err := open()
	if err != nil {
		return err
	}
	if err := makeEdit(lines.Document); err != nil {
		return err
	}
	changed, err := lines.into(p.chart)
	if err != nil {
		return err
	}
	return p.move(changed)
}

func (p *patcher) edit(e edit.Edit) error {
	before, _ := p.find(e.Object)
	if err := p.make(e); err != nil {
		return err
	}
	after, _ := p.find(e.Object)
	if !took(e, after, p.documents) || (!before.HasKeyTwice() && after.HasKeyTwice()) {
		return fmt.Errorf("in %s a value decides what the edit would change", before.Template)
	}
	return nil
}

func (p *patcher) make(e edit.Edit) error {
	switch e.Op {
	case edit.OpAnnotate:
		return p.annotate(e)
	case edit.OpRemoveField:
		return p.leaveOut(e, (*template.Document).Remove)
	case edit.OpOmitIfEmpty:
		return p.leaveOut(e, (*template.Document).OmitIfEmpty)
	case edit.OpCopy:
		return p.change(e.Object, func(text *template.Document) error { return text.Copy(e.Value) })
	case edit.OpRewire:
		return p.rewire(e)
	case edit.OpRenameEachRelease:
		return p.change(e.Object, (*template.Document).RenameEachRelease)
	case edit.OpPinVersion:
		version, appVersion := p.installed.Versions()
		return p.change(e.Object, func(text *template.Document) error { return text.PinVersion(e.Field, version, appVersion) })
	case edit.OpRenderAlways:
		return p.change(e.Object, (*template.Document).RenderAlways)
	case edit.OpKeepLive:
		return p.change(e.Object, func(text *template.Document) error { return text.KeepLive(kube.LastKey(e.Field)) })
	default:
		return errOtherForm
	}
}

// annotate changes an annotation where it is written, which may be in a helper.
func (p *patcher) annotate(e edit.Edit) error {
	// Each new one goes first, so that they end up in order.
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(e.Annotations))) {
		value := e.Annotations[key]
		own, err := p.open(e.Object)
		if err != nil {
			return err
		}
		switch d, _ := p.find(e.Object); {
		case d.Annotations[key] == value:
		case d.Annotations[key] != "" && !own.Writes(key):
			writesKey := func(_ string, helper part) bool { return helper.Writes(key) }
			err = p.changeHelpers(e.Object, writesKey, func(_ string, text *template.Document) error { return text.Overwrite(key, value) })
		default:
			err = p.change(e.Object, func(text *template.Document) error { return text.Annotate(key, value) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// leaveOut tries each line with the field's key, and keeps the edits that change nothing but the field.
func (p *patcher) leaveOut(e edit.Edit, remove func(text *template.Document, line int) error) error {
	own, err := p.open(e.Object)
	if err != nil {
		return err
	}
	refusal := fmt.Errorf("its %s is not on a line of its own in the template", e.Field)
	for _, line := range own.FieldLines(kube.LastKey(e.Field)) {
		before, _ := p.find(e.Object)
		before.Varying = chart.ByRef(p.declared)[e.Object].Varying
		hasValue := slices.ContainsFunc(kube.SetValues(before.Content.Object, e.Field), func(value any) bool { return !kube.IsEmpty(value) })
		if e.Op == edit.OpOmitIfEmpty && hasValue {
			return fmt.Errorf("its %s has a value, which the chart would lose", e.Field)
		}
		trial := *p
		err := trial.change(e.Object, func(text *template.Document) error { return remove(text, line) })
		if after, _ := trial.find(e.Object); err == nil && after.LacksOnly(e.Field, before) {
			*p, refusal = trial, nil
		} else if err != nil && refusal != nil {
			refusal = err
		}
	}
	return refusal
}

// took reports whether the rendering shows the edit, where one rendering can.
func took(e edit.Edit, d chart.Document, all []chart.Document) bool {
	switch e.Op {
	case edit.OpAnnotate:
		return d.HasAnnotations(e.Annotations)
	case edit.OpCopy:
		_, copied := edit.Copy(e.Object, e.Value)
		return d.Content != nil && chart.ByRef(all)[copied].Content != nil
	case edit.OpRewire:
		return d.Content != nil && !slices.Contains(slices.Concat(d.Uses, d.Grants), e.Target)
	default:
		return true
	}
}

// diff has no `diff --git` lines. With those, `git apply` would take the paths from the top of a repository, and not from the chart's folder.
func diff(old, changed *chart.Chart) string {
	var patch strings.Builder
	for i, file := range changed.Files {
		if !bytes.Equal(old.Files[i].Data, file.Data) {
			patch.WriteString(udiff.Unified("a/"+file.Name, "b/"+file.Name, string(old.Files[i].Data), string(file.Data)))
		}
	}
	return patch.String()
}
