// Package redact keeps Secret data, credentials and the user's values out of messages and logs.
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
	mu       sync.Mutex
	hidden   map[string]bool
	names    map[string]bool
	replacer *strings.Replacer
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

// Spare names an object or a kind. Reports must show those, so text that is part of one is no secret.
func (s *Set) Spare(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.names == nil {
		s.names = map[string]bool{}
	}
	if !s.names[name] {
		s.names[name], s.replacer = true, nil
	}
}

// Text returns text with every hidden value masked.
func (s *Set) Text(text string) string {
	if text == "" {
		return ""
	}
	s.mu.Lock()
	if s.replacer == nil {
		names := strings.Join(slices.Collect(maps.Keys(s.names)), "\x00")
		// The longest goes first, so that no value is cut short by another inside it.
		values := slices.SortedFunc(maps.Keys(s.hidden), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
		var pairs []string
		for _, value := range values {
			if !strings.Contains(names, value) {
				pairs = append(pairs, value, mask)
			}
		}
		s.replacer = strings.NewReplacer(pairs...)
	}
	replacer := s.replacer
	s.mu.Unlock()
	return replacer.Replace(text)
}
