// Package redact keeps Secret data, credentials and the user's values out of messages and logs.
//
// Masking the known values is not enough, since a template can encode one in any way. So it also drops whatever value
// a server's message quotes, and shows of a template's own error only the words that cannot be a value.
package redact

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
)

// mask stands where text was removed.
const mask = "[redacted]"

// minLength spares words such as "true" and "admin", whose removal would garble every message and hide nothing.
const minLength = 6

// Set is the text to hide. The zero value is empty and ready.
type Set struct {
	mu      sync.Mutex
	hidden  map[string]bool
	names   map[string]bool
	lessons []func() Words
	// replacer and vocabulary are made from the rest when they are needed.
	replacer   *strings.Replacer
	vocabulary *vocabulary
}

// Hide adds a value in the forms in which programs print it: whole, by line, quoted and in base64.
func (s *Set) Hide(value string) {
	if len(strings.TrimSpace(value)) < minLength {
		return
	}
	forms := []string{value, base64.StdEncoding.EncodeToString([]byte(value))}
	if quoted, err := json.Marshal(value); err == nil {
		forms = append(forms, string(quoted[1:len(quoted)-1]))
	}
	for line := range strings.Lines(value) {
		forms = append(forms, strings.TrimSpace(line))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hidden == nil {
		s.hidden = map[string]bool{}
	}
	for _, form := range forms {
		if len(form) >= minLength && !s.hidden[form] {
			s.hidden[form], s.replacer = true, nil
		}
	}
}

// Show names an object or a kind. Reports must show those, so text that is part of one is no secret.
func (s *Set) Show(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.names == nil {
		s.names = map[string]bool{}
	}
	if !s.names[name] {
		s.names[name] = true
		s.replacer, s.vocabulary = nil, nil
	}
}

// Learn adds a chart's words. They take time to collect and are seldom needed, so collect is called only then.
func (s *Set) Learn(collect func() Words) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lessons = append(s.lessons, sync.OnceValue(collect))
	s.vocabulary = nil
}

// Text returns a message or a log's entry without what may be a value.
func (s *Set) Text(text string) string {
	text, quoted := dropQuoted(URLs(text))
	if len(quoted) > 0 {
		// A reason may give the value once more.
		text = newMasker(quoted, s.publicNames()).Replace(text)
	}
	text = s.Known(text)
	if start := beforeFreeText.FindStringIndex(text); start != nil {
		text = text[:start[1]] + s.words().filter(text[start[1]:])
	}
	return text
}

// Known masks only the values that were given to Hide.
func (s *Set) Known(text string) string {
	if text == "" {
		return ""
	}
	s.mu.Lock()
	if s.replacer == nil {
		s.replacer = newMasker(slices.Collect(maps.Keys(s.hidden)), s.joinedNames())
	}
	replacer := s.replacer
	s.mu.Unlock()
	return replacer.Replace(text)
}

func (s *Set) joinedNames() string { return strings.Join(slices.Collect(maps.Keys(s.names)), "\x00") }

func (s *Set) publicNames() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.joinedNames()
}

func (s *Set) words() *vocabulary {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.vocabulary == nil {
		all := Words{Public: []string{s.joinedNames()}}
		for _, collect := range s.lessons {
			words := collect()
			all.Public = append(all.Public, words.Public...)
			all.Values = append(all.Values, words.Values...)
		}
		s.vocabulary = newVocabulary(all)
	}
	return s.vocabulary
}

// newMasker masks the values, but for those that are short or a part of the public text.
func newMasker(values []string, public string) *strings.Replacer {
	// The longest goes first, so that no value is cut short by another inside it.
	values = slices.SortedFunc(slices.Values(values), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, value := range values {
		if len(value) >= minLength && !strings.Contains(mask, value) && !strings.Contains(public, value) {
			pairs = append(pairs, value, mask)
		}
	}
	return strings.NewReplacer(pairs...)
}
