package template

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/template/parse"
)

// Annotate sets one of the object's own annotations, or removes it if the value is empty.
func (d *Document) Annotate(key, value string) error {
	metadata, err := d.openMetadata()
	if err != nil {
		return err
	}
	for _, at := range d.keyLines("annotations", metadata, d.blockEnd(metadata)) {
		d.openBraces(at)
	}
	written := d.keyLines(key, metadata, d.blockEnd(metadata))
	if err := d.overwrite(written, value); err != nil {
		return err
	}
	if len(written) == 0 && value != "" {
		d.addAnnotation(metadata, key+": "+scalar(value))
	}
	for _, at := range d.keyLines("annotations", metadata, d.blockEnd(metadata)) {
		if _, rest := split(d.line(at)); rest == "" && d.blockEnd(at) == at+1 {
			d.replace(at, at+1)
		}
	}
	return nil
}

// Writes reports whether one of the lines starts with the key.
func (d *Document) Writes(key string) bool { return len(d.keyLines(key, d.start, d.end)) > 0 }

// Overwrite is Annotate for a helper that writes the annotation.
func (d *Document) Overwrite(key, value string) error {
	return d.overwrite(d.keyLines(key, d.start, d.end), value)
}

func (d *Document) overwrite(lines []int, value string) error {
	for _, at := range lines {
		key, _ := split(d.line(at))
		switch {
		case d.shapes[at].HasAction:
			return decidedElsewhere(key)
		case value == "":
			d.replace(at, at+1)
		default:
			d.replace(at, at+1, key+" "+scalar(value))
		}
	}
	return nil
}

// decidedElsewhere is the error for a line that an edit must leave alone, since a user's value would no longer count.
func decidedElsewhere(key string) error {
	return fmt.Errorf("a value or an action decides its %s", strings.Trim(key, ` :"'`))
}

var plainText = regexp.MustCompile(`^[A-Za-z][\w,=-]*$`)

// scalar quotes what YAML would not read as text.
func scalar(value string) string {
	if plainText.MatchString(value) && value != "true" && value != "false" {
		return value
	}
	return strconv.Quote(value)
}

func (d *Document) addAnnotation(metadata int, entry string) {
	end := d.blockEnd(metadata)
	found := d.keyLines("annotations", metadata, end)
	if len(found) == 0 {
		indent := strings.Repeat(" ", d.childIndent(metadata))
		d.replace(end, end, indent+"annotations:", indent+indent+entry)
		return
	}
	first := found[len(found)-1]
	heading := strings.Repeat(" ", indentOf(d.lines[first])) + "annotations:"
	indent := strings.Repeat(" ", d.childIndent(first))
	// The key may be there only under a condition, so it moves up to before the outermost one.
	place := d.unconditional(metadata, first)
	for _, at := range found {
		if _, rest := split(d.line(at)); rest != "" {
			d.replace(at, at+1, indent+rest)
		} else {
			d.replace(at, at+1)
		}
	}
	d.replace(place, place, heading, indent+entry)
}

// unconditional is the last line after one index, and up to another, that is inside no control structure that opens between them.
func (d *Document) unconditional(after, upTo int) int {
	place, depth := upTo, 0
	for i := after + 1; i <= upTo; i++ {
		if depth == 0 {
			place = i
		}
		depth += d.nesting(i)
	}
	return place
}

// childIndent is that of the entries below a key, whether they are written out or an action prints them.
func (d *Document) childIndent(key int) int {
	own := indentOf(d.lines[key])
	for i := key; i < d.blockEnd(key); i++ {
		if i > key && d.isContent(i) {
			return indentOf(d.lines[i])
		}
		for _, call := range d.callsOf(i, i+1, "indent", "nindent") {
			if number, ok := call.Args[min(1, len(call.Args)-1)].(*parse.NumberNode); ok && int(number.Int64) > own {
				return int(number.Int64)
			}
		}
	}
	return own + 2
}
