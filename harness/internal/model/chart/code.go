package chart

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"text/template/parse"

	helmchart "helm.sh/helm/v3/pkg/chart"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/hookdiff/hookdiff/harness/internal/base/syntax"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
)

// Code is a chart's parsed templates, those of its subcharts too. A template that does not parse is left out, since rendering reports it.
type Code struct {
	// files has the templates by the names that documents give them.
	files   map[string]*syntax.Template
	helpers map[string]*parse.ListNode
	// late holds what only `tpl` can run: the values and the other files that parse as templates.
	late []*syntax.Template
}

// Code parses the chart.
func (c *Chart) Code(values Values) *Code {
	code := &Code{files: map[string]*syntax.Template{}, helpers: map[string]*parse.ListNode{}}
	if parsed, err := c.Parse(); err == nil {
		code.addChart(parsed)
	}
	if tree, err := values.tree(); err == nil {
		kube.EachString(tree, func(_, text string) { code.addLate(text) })
	}
	return code
}

func (code *Code) addChart(parsed *helmchart.Chart) {
	for _, sub := range parsed.Dependencies() {
		code.addChart(sub)
	}
	for _, file := range parsed.Templates {
		template, err := syntax.Parse(string(file.Data))
		if err != nil {
			continue
		}
		_, name, _ := strings.Cut(path.Join(parsed.ChartFullPath(), file.Name), "/")
		code.files[name] = template
		maps.Copy(code.helpers, template.Helpers)
	}
	kube.EachString(parsed.Values, func(_, text string) { code.addLate(text) })
	for _, file := range parsed.Files {
		code.addLate(string(file.Data))
	}
}

func (code *Code) addLate(text string) {
	if !strings.Contains(text, "{{") {
		return
	}
	if template, err := syntax.Parse(text); err == nil {
		code.late = append(code.late, template)
	}
}

// Names is the functions, fields and strings in some code.
type Names struct {
	functions, fields sets.Set[string]
	// pairs holds each field with the one before it in its chain, as in "image.tag". A string counts as a chain too, since helpers take a value's path as one.
	pairs sets.Set[string]
	// values holds the paths below .Values that are written out.
	values sets.Set[string]
	// texts holds the strings that have a slash, as an apiVersion does.
	texts sets.Set[string]
}

// Calls reports whether the code calls any of the functions.
func (n Names) Calls(functions ...string) bool { return n.functions.HasAny(functions...) }

// Reads reports whether the code reads a field of any of these names.
func (n Names) Reads(fields ...string) bool { return n.fields.HasAny(fields...) }

// ReadsBelow reports whether one chain has the key right after its parent.
func (n Names) ReadsBelow(parent, key string) bool { return n.pairs.Has(parent + "." + key) }

// MayAskFor reports whether the code can ask if the cluster serves the kind.
func (n Names) MayAskFor(kind schema.GroupVersionKind) bool {
	version := kind.GroupVersion().String()
	return n.Reads("APIVersions") && n.texts.HasAny(version, version+"/"+kind.Kind)
}

// Values lists the paths of the values that the code names in full.
func (n Names) Values() []string { return sets.List(n.values) }

func (n Names) add(node parse.Node) {
	if function := syntax.Function(node); function != "" {
		n.functions.Insert(function)
	}
	chain := syntax.Fields(node)
	if len(chain) > 1 && chain[0] == "Values" {
		n.values.Insert(strings.Join(chain[1:], "."))
	}
	if text, isString := node.(*parse.StringNode); isString {
		chain = strings.Split(text.Text, ".")
		if strings.Contains(text.Text, "/") {
			n.texts.Insert(text.Text)
		}
	}
	n.fields.Insert(chain...)
	for i := 1; i < len(chain); i++ {
		n.pairs.Insert(chain[i-1] + "." + chain[i])
	}
}

// All is the names that rendering the chart can reach.
func (code *Code) All() Names {
	var bodies []*parse.ListNode
	for _, file := range code.files {
		bodies = append(bodies, file.Body)
	}
	return code.reach(bodies, true)
}

// Of is the names that rendering one document's template can reach, through helpers too.
func (code *Code) Of(d Document) Names {
	if file := code.files[d.Template]; file != nil {
		return code.reach([]*parse.ListNode{file.Body}, false)
	}
	// A subchart under an alias renders under another name than it has.
	if own, err := syntax.Parse(d.Source); err == nil {
		return code.reach([]*parse.ListNode{own.Body}, false)
	}
	return code.reach(nil, false)
}

// reach with generous set also follows what is decided only while rendering: a helper whose name is worked out, and `tpl`.
func (code *Code) reach(waiting []*parse.ListNode, generous bool) Names {
	names := Names{functions: sets.New[string](), fields: sets.New[string](), pairs: sets.New[string](), values: sets.New[string](), texts: sets.New[string]()}
	seen := sets.New[*parse.ListNode]()
	allHelpers := sync.OnceFunc(func() { waiting = slices.AppendSeq(waiting, maps.Values(code.helpers)) })
	allLate := sync.OnceFunc(func() {
		for _, late := range code.late {
			waiting = append(waiting, late.Body)
		}
	})
	visit := func(node parse.Node) {
		names.add(node)
		call, isCall := syntax.CallIn(node)
		switch {
		case isCall && call.Helper != "":
			waiting = append(waiting, code.helpers[call.Helper])
		case isCall && generous:
			allHelpers()
		case syntax.Function(node) == "tpl" && generous:
			allLate()
		}
	}
	for len(waiting) > 0 {
		next := waiting[0]
		waiting = waiting[1:]
		if next != nil && !seen.Has(next) {
			seen.Insert(next)
			syntax.Walk(next, visit)
		}
	}
	return names
}

// Rewritten is the chart with changes to its templates, but for those of a packed subchart. It is the chart itself if there is none.
func (c *Chart) Rewritten(changesTo func(file int, template *syntax.Template) []syntax.Change) *Chart {
	changed := *c
	changed.Files = slices.Clone(c.Files)
	for i, file := range c.Files {
		if !IsTemplate(file.Name) {
			continue
		}
		if template, err := syntax.Parse(string(file.Data)); err == nil {
			changed.Files[i].Data = []byte(syntax.Apply(template.Text, changesTo(i, template)))
		}
	}
	if changed.SameFiles(c) {
		return c
	}
	return &changed
}

// IsTemplate goes by a file's path in its chart.
func IsTemplate(name string) bool {
	return slices.Contains(strings.Split(path.Dir(name), "/"), "templates")
}
