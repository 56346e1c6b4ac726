package template

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
)

func TestEditsLeaveTheOtherLinesAlone(t *testing.T) {
	annotate := func(d *Document) error { return d.Annotate("a/b", "-1") }
	for _, test := range []struct {
		name, before, after string
		edit                func(*Document) error
	}{
		{
			"no annotations yet, and another object follows",
			"kind: A\nmetadata:\n    name: x\n---\nkind: B\nmetadata:\n  annotations:\n    a/b: c\n",
			"kind: A\nmetadata:\n    name: x\n    annotations:\n        a/b: \"-1\"\n---\nkind: B\nmetadata:\n  annotations:\n    a/b: c\n",
			annotate,
		},
		{
			"annotations under a condition",
			"kind: A\nmetadata:\n  {{- with .Values.a }}\n  annotations: {{- toYaml . | nindent 4 }}\n  {{- end }}\n  name: x\n",
			"kind: A\nmetadata:\n  annotations:\n    a/b: \"-1\"\n  {{- with .Values.a }}\n    {{- toYaml . | nindent 4 }}\n  {{- end }}\n  name: x\n",
			annotate,
		},
		{
			"braces, and a Pod's own annotation of that name",
			"kind: A\nmetadata: {name: {{ printf \"%s,\" .x }}, annotations: {\"a/b\": '5'}}\nspec:\n  annotations:\n    a/b: c\n",
			"kind: A\nmetadata:\n  name: {{ printf \"%s,\" .x }}\n  annotations:\n    \"a/b\": \"-1\"\nspec:\n  annotations:\n    a/b: c\n",
			annotate,
		},
		{
			"the last annotation goes, with Windows line ends",
			"kind: A\r\nmetadata:\r\n  annotations:\r\n    a/b: c\r\n  name: x\r\n",
			"kind: A\r\nmetadata:\r\n  name: x\r\n",
			func(d *Document) error { return d.Annotate("a/b", "") },
		},
		{
			"a copy stays inside the condition",
			"{{- if .a }}\n{{- if .b }}\napiVersion: v2\n{{- else }}\napiVersion: v1\n{{- end }}\nkind: A\nmetadata:\n  name: {{ .n | quote }}\n{{- end }}\n",
			"{{- if .a }}\n{{- if .b }}\napiVersion: v2\n{{- else }}\napiVersion: v1\n{{- end }}\nkind: A\nmetadata:\n  name: {{ .n }}-hook\n---\n" +
				"{{- if .b }}\napiVersion: v2\n{{- else }}\napiVersion: v1\n{{- end }}\nkind: A\nmetadata:\n  name: {{ .n | quote }}\n{{- end }}\n",
			func(d *Document) error { return d.Copy("-hook") },
		},
		{
			"a hash takes the clock's place",
			"kind: A\nmetadata:\n  name: \"{{ .n }}-{{ now | date \"2006\" }}\"\n",
			"kind: A\nmetadata:\n  name: \"{{ .n }}-" + releaseHash + "\"\n",
			(*Document).RenameEachRelease,
		},
		{
			"a helper gets the installed version in one block only",
			"kind: A\nspec:\n  claims:\n  - labels: {{ include \"l\" . }}\n  other: {{ .Chart.Version }}\n",
			"kind: A\nspec:\n  claims:\n  - labels: {{ include \"l\" (set (omit . \"Chart\") \"Chart\" (dict \"Name\" $.Chart.Name \"Version\" \"1\" \"AppVersion\" \"2\")) }}\n" +
				"  other: {{ .Chart.Version }}\n",
			func(d *Document) error { return d.PinVersion("claims", "1", "2") },
		},
		{
			"the live data is rendered where there is some",
			"{{- $s := lookup \"v1\" \"Secret\" .ns (include \"n\" .) }}\n{{- if not $s }}\nkind: A\ndata:\n  k: v\ntype: T\n{{- end }}\n",
			"{{- $s := lookup \"v1\" \"Secret\" .ns (include \"n\" .) }}\n{{- if not $s }}\nkind: A\ndata:\n  k: v\ntype: T\n{{- else }}\nkind: A\ntype: T\n" +
				"data: {{ (lookup \"v1\" \"Secret\" .ns (include \"n\" .)).data | toJson }}\n{{- end }}\n",
			(*Document).RenderAlways,
		},
		{
			"a comment's words are no code",
			"kind: A\n{{/* {{ end }}\nmetadata:\n---\n*/}}\nmetadata:\n  name: x\n",
			"kind: A\n{{/* {{ end }}\nmetadata:\n---\n*/}}\nmetadata:\n  name: x\n  annotations:\n    a/b: \"-1\"\n",
			annotate,
		},
		{
			"a field goes with its block",
			"kind: A\nrules:\n- a: b\n  c: d\nother: e\n",
			"kind: A\nother: e\n",
			func(d *Document) error { return d.Remove(d.FieldLines("rules")[0]) },
		},
		{
			"a field is left out only while its value is empty",
			"kind: A\nspec:\n  class: {{ .Values.class | quote }}\n",
			"kind: A\nspec:\n  {{- if .Values.class }}\n  class: {{ .Values.class | quote }}\n  {{- end }}\n",
			func(d *Document) error { return d.OmitIfEmpty(d.FieldLines("class")[0]) },
		},
		{
			"the live password takes the place of the random one, and the user's still wins",
			"{{- $p := .Values.p | default (randAlphaNum 16) }}\nkind: A\nmetadata:\n  name: {{ template \"n\" . }}-db\ndata:\n  k: {{ $p | b64enc }}\n",
			"{{- $p := .Values.p | default ((dig \"data\" \"k\" \"\" (lookup \"v1\" \"Secret\" $.Release.Namespace (print (include \"n\" .) \"-db\")) | b64dec | default (randAlphaNum 16))) }}\n" +
				"kind: A\nmetadata:\n  name: {{ template \"n\" . }}-db\ndata:\n  k: {{ $p | b64enc }}\n",
			func(d *Document) error { return d.KeepLive("k") },
		},
	} {
		d := must.Get(At(test.before, strings.Count(test.before[:strings.Index(test.before, "kind: A")], "\n")))
		if err := test.edit(d); err != nil {
			t.Errorf("%s: %v", test.name, err)
		} else if diff := cmp.Diff(test.after, must.Get(d.Text())); diff != "" {
			t.Errorf("%s:\n%s", test.name, diff)
		}
	}
}

func TestAnEditThatCannotBeMadeSaysSo(t *testing.T) {
	d := must.Get(At("kind: A\n{{ include \"all\" . }}\n", 0))
	if d.Annotate("a", "b") == nil || d.Copy("-x") == nil || d.KeepLive("k") == nil || d.RenderAlways() == nil {
		t.Error("an edit claims to have been made")
	}
}

func TestWhatAValueDecidesIsNeverOverwritten(t *testing.T) {
	const text = "kind: A\nmetadata:\n  annotations:\n    a/b: {{ .Values.weight | quote }}\nttl: {{ .Values.ttl }}\n"
	d := must.Get(At(text, 0))
	if d.Annotate("a/b", "1") == nil || d.Annotate("a/b", "") == nil || d.Remove(d.FieldLines("ttl")[0]) == nil || must.Get(d.Text()) != text {
		t.Errorf("got %q", must.Get(d.Text()))
	}
}
