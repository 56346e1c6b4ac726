package results

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
)

// The files in testdata are what users have stored with the release after which their folder is named. They are never regenerated.
func TestStoredFilesOpenWhole(t *testing.T) {
	files := must.Get(filepath.Glob("testdata/*/*.json"))
	for _, file := range files {
		var before, after map[string]any
		must.Do(json.Unmarshal(must.Get(os.ReadFile(file)), &before))
		must.Do(json.Unmarshal(must.Get(json.Marshal(must.Get(Read(file)).File())), &after))
		// These are worked out afresh.
		delete(before, "matrix")
		delete(before, "findings")
		// A scenario of format 1 is migrated: its `all` is spelled out.
		text := strings.NewReplacer(`"all":`, `"helm or argocd":`).Replace(string(must.Get(json.Marshal(before))))
		if strings.Contains(file, "be369dd") {
			before = nil
			must.Do(json.Unmarshal([]byte(text), &before))
		}
		for _, lost := range missing(before, after, "") {
			if !strings.HasSuffix(lost, ".spec.formatVersion") {
				t.Errorf("%s: %s is not what was stored", file, lost)
			}
		}
	}
	if len(files) < 5 {
		t.Errorf("there are only %v", files)
	}
}

// missing lists the places of stored that read lacks. A migration may add to a map, and a list may come in another order.
func missing(stored, read any, at string) (places []string) {
	switch stored := stored.(type) {
	case map[string]any:
		fields, _ := read.(map[string]any)
		for key, value := range stored {
			places = append(places, missing(value, fields[key], at+"."+key)...)
		}
	case []any:
		items, _ := read.([]any)
		for _, value := range stored {
			fewest := []string{at}
			for i, item := range items {
				if lost := missing(value, item, at); i == 0 || len(lost) < len(fewest) {
					fewest = lost
				}
			}
			places = append(places, fewest...)
		}
	default:
		if stored != read {
			return []string{at}
		}
	}
	return places
}

func TestAFileIsReadAsWhatItHolds(t *testing.T) {
	for name, want := range map[string]Result{
		"be369dd/run": &ScenarioRun{}, "be369dd/check": &Repository{}, "322ab78/repository": &Repository{}, "322ab78/explored": &Exploration{},
	} {
		if got := must.Get(Read("testdata/" + name + ".json")); reflect.TypeOf(got) != reflect.TypeOf(want) {
			t.Errorf("%s is a %T", name, got)
		}
	}
}
