package fix

import (
	"fmt"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/hookdiff/hookdiff/harness/internal/base/syntax"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/fix/template"
)

// helperIndex lists the named templates that a patch can reach.
type helperIndex struct {
	chart *chart.Chart
	// files names the file that defines each.
	files map[string]string
	// calls counts the places that call each.
	calls map[string]int
}

func indexHelpers(c *chart.Chart) helperIndex {
	index := helperIndex{chart: c, files: map[string]string{}, calls: map[string]int{}}
	for _, file := range c.Files {
		if !chart.IsTemplate(file.Name) {
			continue
		}
		parsed, err := syntax.Parse(string(file.Data))
		if err != nil {
			continue
		}
		for name := range parsed.Helpers {
			if !file.Added {
				index.files[name] = file.Name
			}
		}
		parsed.Walk(func(node parse.Node) {
			if call, isCall := syntax.CallIn(node); isCall {
				index.calls[call.Helper]++
			}
		})
	}
	return index
}

func (index helperIndex) open(name string) (part, error) {
	text, err := template.Helper(string(index.chart.File(index.files[name])), name)
	return part{text, index.files[name]}, err
}

// below lists the helpers that the calls lead to, at any depth.
func (index helperIndex) below(calls ...string) (names []string) {
	for waiting := slices.Clone(calls); len(waiting) > 0; waiting = waiting[1:] {
		name := waiting[0]
		if index.files[name] == "" || slices.Contains(names, name) {
			continue
		}
		if helper, err := index.open(name); err == nil {
			names = append(names, name)
			waiting = append(waiting, helper.Calls()...)
		}
	}
	return names
}

// freeName is for the copy of a helper that only one object calls.
func (index helperIndex) freeName(helper string, user trace.Ref) string {
	name := helper + "." + strings.ToLower(user.Kind)
	for number := 2; index.files[name] != ""; number++ {
		name = fmt.Sprintf("%s.%s%d", helper, strings.ToLower(user.Kind), number)
	}
	return name
}

// helperEdit changes some of the helpers behind one object. A helper that others call too is copied first, so that they render as before.
type helperEdit struct {
	*patcher
	object trace.Ref
	wanted []string
	// change gets the name that the helper had before it was copied.
	change func(name string, text *template.Document) error
}

// changeHelpers changes the wanted ones among the helpers that the object's lines lead to.
func (p *patcher) changeHelpers(ref trace.Ref, isWanted func(name string, helper part) bool, change func(string, *template.Document) error) error {
	own, err := p.open(ref)
	if err != nil {
		return err
	}
	e, index := helperEdit{patcher: p, object: ref, change: change}, indexHelpers(p.chart)
	for _, name := range index.below(own.Calls()...) {
		if helper, err := index.open(name); err == nil && isWanted(name, helper) {
			e.wanted = append(e.wanted, name)
		}
	}
	return e.descend(func() (part, error) { return p.open(ref) }, nil)
}

// descend opens the caller anew after each change, since that may move its lines. above ends the descent into a helper that calls itself.
func (e helperEdit) descend(openCaller func() (part, error), above []string) error {
	caller, err := openCaller()
	if err != nil {
		return err
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(caller.Calls()))) {
		leadsToWanted := slices.ContainsFunc(indexHelpers(e.chart).below(name), func(other string) bool { return slices.Contains(e.wanted, other) })
		if !leadsToWanted || slices.Contains(above, name) {
			continue
		}
		ownName, err := e.appropriate(openCaller, name)
		if err != nil {
			return err
		}
		openHelper := func() (part, error) { return indexHelpers(e.chart).open(ownName) }
		if err := e.descend(openHelper, append(slices.Clip(above), name)); err != nil {
			return err
		}
		if !slices.Contains(e.wanted, name) {
			continue
		}
		if err := e.changePart(openHelper, func(text *template.Document) error { return e.change(name, text) }); err != nil {
			return err
		}
	}
	return nil
}

// appropriate returns the name of a helper like that one, which only the caller calls.
func (e helperEdit) appropriate(openCaller func() (part, error), name string) (string, error) {
	index := indexHelpers(e.chart)
	caller, err := openCaller()
	if err != nil {
		return "", err
	}
	ownCalls := slices.DeleteFunc(caller.Calls(), func(other string) bool { return other != name })
	if len(ownCalls) == index.calls[name] {
		return name, nil
	}
	ownName := index.freeName(name, e.object)
	err = e.changePart(func() (part, error) { return index.open(name) }, func(text *template.Document) error {
		text.CopyHelper(name, ownName)
		return nil
	})
	if err != nil {
		return "", err
	}
	return ownName, e.changePart(openCaller, func(text *template.Document) error {
		text.Redirect(name, ownName)
		return nil
	})
}
