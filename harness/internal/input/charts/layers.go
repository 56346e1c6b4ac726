package charts

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"helm.sh/helm/v3/pkg/getter"

	"github.com/hookdiff/hookdiff/harness/internal/base/textfile"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
)

// Layers is values that have been read already, for Helm's code to merge as it does those of a command line.
type Layers struct {
	// Flags takes the --set flags. Its files are the names that Add returns.
	Flags ValueFlags
	files []chart.File
	// others read what the flags name, besides the layers.
	others getter.Providers
}

const layerScheme = "layer"

// Add keeps a file, and returns what to call it in Flags.
func (l *Layers) Add(name string, data []byte) string {
	l.files = append(l.files, chart.File{Name: name, Data: data})
	return fmt.Sprintf("%s://%d/", layerScheme, len(l.files)-1)
}

// AddValues adds a values file, which wins over those before it.
func (l *Layers) AddValues(name string, data []byte) {
	l.Flags.ValueFiles = append(l.Flags.ValueFiles, l.Add(name, data))
}

// Get implements getter.Getter.
func (l *Layers) Get(url string, _ ...getter.Option) (*bytes.Buffer, error) {
	file, err := l.file(url)
	return bytes.NewBuffer(file.Data), err
}

func (l *Layers) file(url string) (chart.File, error) {
	var index int
	if _, err := fmt.Sscanf(url, layerScheme+"://%d/", &index); err != nil || index < 0 || index >= len(l.files) {
		return chart.File{}, fmt.Errorf("there is no file %s", url)
	}
	return l.files[index], nil
}

// Merge also keeps the texts that a later layer replaces, since an engine that is given the layers may print them.
func (l *Layers) Merge() (chart.Values, error) {
	first, err := l.merge(l.Flags)
	if err != nil {
		return chart.Values{}, err
	}
	all := first
	if flags, isSplit := l.withEachDocument(); isSplit {
		if all, err = l.merge(flags); err != nil {
			return chart.Values{}, err
		}
	}
	values, err := chart.NewValues(first, all)
	for _, file := range l.files {
		if own, err := chart.ParseValues(file.Data, nil); err == nil {
			values.Texts = append(values.Texts, own.Texts...)
		}
	}
	return values, err
}

// withEachDocument returns flags that name each document of a values file as a file of its own.
func (l *Layers) withEachDocument() (flags ValueFlags, isSplit bool) {
	flags = l.Flags
	flags.ValueFiles = nil
	for _, name := range l.Flags.ValueFiles {
		file, _ := l.file(name)
		documents, err := chart.SplitDocuments(file.Data)
		if err != nil || len(documents) < 2 {
			flags.ValueFiles = append(flags.ValueFiles, name)
			continue
		}
		for i, document := range documents {
			flags.ValueFiles = append(flags.ValueFiles, l.Add(fmt.Sprintf("document %d of %s", i+1, file.Name), document))
		}
		isSplit = true
	}
	return flags, isSplit
}

func (l *Layers) merge(flags ValueFlags) (map[string]any, error) {
	self := getter.Provider{Schemes: []string{layerScheme}, New: func(...getter.Option) (getter.Getter, error) { return l, nil }}
	merged, err := flags.MergeValues(append(getter.Providers{self}, l.others...))
	if err == nil {
		return merged, nil
	}
	message := withoutValues(err.Error(), flags)
	for i, file := range l.files {
		if name := fmt.Sprintf("%s://%d/", layerScheme, i); strings.Contains(message, name) {
			message = strings.ReplaceAll(message, name, file.Name) + textfile.Hint(file.Data)
		}
	}
	return nil, errors.New(message)
}
