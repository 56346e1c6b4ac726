// Package textfile reads hookdiff's own YAML files strictly, and points at a line when one is wrong.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
)

// MaxBytes limits a file that a person writes.
const MaxBytes = 1 << 20

// WithoutBOM drops the byte order mark that some editors put first.
func WithoutBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\xef\xbb\xbf")) }

// File is a file that has been read, for errors that are found later.
type File struct {
	Name string
	root yaml.Node
}

// Read decodes fsys's file into target, which must have room for every key. name is the file as the user knows it.
// The file's formatVersion must be 1, or up to the newest of a target that is Versioned.
func Read(fsys fs.FS, file, name string, limit int64, target any) (*File, error) {
	info, err := fs.Stat(fsys, file)
	if err == nil && info.Size() > limit {
		return nil, fault.Inputf("%s: the file is over the limit of %d MiB", name, limit>>20)
	}
	data, err := fs.ReadFile(fsys, file)
	if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
		return nil, fault.Inputf("%s: %w", name, pathErr.Err)
	} else if err != nil {
		return nil, fault.Inputf("%s: %w", name, err)
	}
	return Decode(data, name, target)
}

// Versioned is a target that has more formats than one.
type Versioned interface{ NewestFormat() int }

func formatsOf(target any) []string {
	formats := []string{"1"}
	if versioned, ok := target.(Versioned); ok {
		for format := 2; format <= versioned.NewestFormat(); format++ {
			formats = append(formats, strconv.Itoa(format))
		}
	}
	return formats
}

// Decode is Read for bytes.
func Decode(data []byte, name string, target any) (*File, error) {
	f := &File{Name: name}
	if err := yaml.Unmarshal(data, &f.root); err != nil {
		return nil, fmt.Errorf("%w%s", f.explain(err), Hint(data))
	}
	// The version is checked first, since a later format has keys that we would call mistakes.
	switch version := f.find("formatVersion"); {
	case len(f.root.Content) == 0:
		return nil, f.Errorf(nil, "the file is empty")
	case version == nil:
		return nil, f.Errorf(nil, "formatVersion is missing: start the file with `formatVersion: 1`")
	case !slices.Contains(formatsOf(target), version.Value):
		return nil, f.Errorf(At("formatVersion"), "this hookdiff reads formatVersion %s, not %q; a later release may", strings.Join(formatsOf(target), " or "), version.Value)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(quotedVersion.ReplaceAll(data, []byte("${1}${2}"))))
	decoder.KnownFields(true)
	if err := decoder.Decode(target); err != nil {
		return nil, f.explain(err)
	}
	for {
		var extra yaml.Node
		if err := decoder.Decode(&extra); errors.Is(err, io.EOF) {
			return f, nil
		} else if err != nil {
			return nil, f.explain(err)
		}
		if len(extra.Content) > 0 && extra.Content[0].Tag != "!!null" {
			return nil, fault.Inputf("%s:%d: a second YAML document would be ignored", name, extra.Content[0].Line)
		}
	}
}

var (
	// Some editors quote every scalar.
	quotedVersion = regexp.MustCompile(`(formatVersion["']?\s*:\s*)["'](\d)["']`)
	yamlLine      = regexp.MustCompile(`line (\d+): (.*)`)
	unknownField  = regexp.MustCompile(`field (.*) not found in type \S+`)
	wrongType     = regexp.MustCompile("cannot unmarshal !!(\\w+)( `.*`)? into (\\S+)")
)

func (f *File) explain(err error) error {
	match := yamlLine.FindStringSubmatch(err.Error())
	if match == nil {
		return fault.Inputf("%s:1: %s", f.Name, strings.TrimPrefix(err.Error(), "yaml: "))
	}
	cause := unknownField.ReplaceAllString(match[2], `unknown key "$1"`)
	if types := wrongType.FindStringSubmatch(cause); types != nil {
		found := map[string]string{"map": "a mapping", "seq": "a list"}[types[1]]
		if found == "" {
			found = strings.TrimSpace(types[2])
		}
		cause = fmt.Sprintf("expected %s, found %s", describeType(types[3]), found)
	}
	return fault.Inputf("%s:%s: %s", f.Name, match[1], cause)
}

func describeType(goType string) string {
	switch {
	case strings.HasPrefix(goType, "[]"):
		return "a list"
	case goType == "string" || goType == "trace.Op" || goType == "trace.ID":
		return `text (quote it if it contains ": ")`
	case goType == "bool":
		return "true or false"
	case goType == "int":
		return "a whole number"
	default:
		return "a mapping"
	}
}

// Path leads to a place in a file, by keys and list positions.
type Path []string

// At makes a Path of strings and ints.
func At(parts ...any) Path {
	path := make(Path, len(parts))
	for i, part := range parts {
		path[i] = fmt.Sprint(part)
	}
	return path
}

// Errorf reports a mistake at the path, or at as much of it as exists.
func (f *File) Errorf(at Path, format string, args ...any) error {
	line := 1
	for n := len(at); n > 0; n-- {
		if key, _ := f.walk(at[:n]); key != nil {
			line = key.Line
			break
		}
	}
	return fault.Inputf("%s:%d: %s", f.Name, line, fmt.Sprintf(format, args...))
}

func (f *File) find(path ...string) *yaml.Node {
	_, value := f.walk(path)
	return value
}

func (f *File) walk(path Path) (key, value *yaml.Node) {
	if len(f.root.Content) == 0 {
		return nil, nil
	}
	value = f.root.Content[0]
	for _, part := range path {
		parent := value
		key, value = nil, nil
		if i, err := strconv.Atoi(part); parent.Kind == yaml.SequenceNode && err == nil && i < len(parent.Content) {
			key, value = parent.Content[i], parent.Content[i]
		}
		for i := 0; parent.Kind == yaml.MappingNode && i+1 < len(parent.Content); i += 2 {
			if parent.Content[i].Value == part {
				key, value = parent.Content[i], parent.Content[i+1]
			}
		}
		if value == nil {
			return nil, nil
		}
	}
	return key, value
}

// Encode writes YAML with two spaces of indentation.
func Encode(header string, value any) ([]byte, error) {
	text := bytes.NewBufferString(header)
	encoder := yaml.NewEncoder(text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(value), encoder.Close())
	return text.Bytes(), err
}
