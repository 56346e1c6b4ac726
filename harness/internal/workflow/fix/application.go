package fix

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/edit"
	"github.com/hookdiff/hookdiff/harness/internal/model/kube"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

func isForApplication(e edit.Edit) bool { return e.Op == edit.OpSyncOption || e.Op == edit.OpIgnore }

// addToApplication takes the rendered objects for their API groups.
func addToApplication(application spec.ApplicationSpec, edits []edit.Edit, documents []chart.Document) (spec.ApplicationSpec, error) {
	options := slices.Clone(application.SyncPolicy.SyncOptions)
	ignored := slices.Clone(application.IgnoreDifferences)
	rendered := chart.ByRef(documents)
	for _, e := range edits {
		switch d := rendered[e.Object]; {
		case !isForApplication(e):
			return application, errOtherForm
		case e.Op == edit.OpSyncOption && !slices.Contains(options, e.Value):
			options = append(options, e.Value)
		case e.Op == edit.OpIgnore && d.Content != nil:
			entry := spec.IgnoredDifference{Group: d.Content.GroupVersionKind().Group, Kind: d.Kind, Name: d.Name}
			if last := len(ignored) - 1; last >= 0 && ignored[last].Kind == d.Kind && ignored[last].Name == d.Name {
				entry, ignored = ignored[last], ignored[:last]
			}
			entry, err := ignoring(entry, d, e.Field)
			if err != nil {
				return application, err
			}
			ignored = append(ignored, entry)
		}
	}
	return spec.ApplicationSpec{SyncPolicy: spec.SyncPolicy{SyncOptions: options}, IgnoreDifferences: ignored}, nil
}

var (
	// freeKeys matches a path up to a map whose keys may hold dots.
	freeKeys   = regexp.MustCompile(`^(data|stringData|binaryData|.*?\.annotations|.*?\.labels)\.(.+)$`)
	pointerKey = strings.NewReplacer("~", "~0", "/", "~1")
	listItem   = regexp.MustCompile(`^(.*?)\[(\d+)\]\.?(.*)$`)
)

// ignoring adds a field, as a trace writes it, to the entry.
func ignoring(entry spec.IgnoredDifference, d chart.Document, field string) (spec.IgnoredDifference, error) {
	for _, value := range kube.SetValues(d.Content.Object, field) {
		if list, _ := value.([]any); len(list) > 0 && trace.RunsPods(d.Kind) {
			return entry, fmt.Errorf("it would keep every later change to %s from reaching the Pods", field)
		}
	}
	if listItem.MatchString(field) {
		entry.JQPathExpressions = append(slices.Clip(entry.JQPathExpressions), jqPath(d, "", field))
		return entry, nil
	}
	entry.JSONPointers = append(slices.Clip(entry.JSONPointers), pointer(field))
	// The API server writes stringData over data, so a value that is sent there must be left out too.
	if key, isData := strings.CutPrefix(field, "data."); isData && len(kube.SetValues(d.Content.Object, "stringData."+key)) > 0 {
		entry.JSONPointers = append(entry.JSONPointers, pointer("stringData."+key))
	}
	return entry, nil
}

func keysOf(path string) []string {
	if match := freeKeys.FindStringSubmatch(path); match != nil {
		return append(strings.Split(match[1], "."), match[2])
	}
	return strings.FieldsFunc(path, func(r rune) bool { return r == '.' })
}

func pointer(path string) (text string) {
	for _, key := range keysOf(path) {
		text += "/" + pointerKey.Replace(key)
	}
	return text
}

// jqPath is the expression for the path below above. It picks a list's item by its name, which outlasts its position.
func jqPath(d chart.Document, above, path string) (text string) {
	match := listItem.FindStringSubmatch(path)
	if match == nil {
		for _, key := range keysOf(path) {
			if !token.IsIdentifier(key) {
				key = strconv.Quote(key)
			}
			text += "." + key
		}
		return text
	}
	list, index, rest := match[1], match[2], match[3]
	item := fmt.Sprintf("%s%s[%s].", above, list, index)
	choice := "[" + index + "]"
	for _, name := range kube.SetValues(d.Content.Object, item+"name") {
		choice = fmt.Sprintf("[]? | select(.name == %q) | ", fmt.Sprint(name))
	}
	return strings.TrimSuffix(jqPath(d, above, list)+choice+jqPath(d, item, rest), " | ")
}
