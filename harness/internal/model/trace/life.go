package trace

import (
	"slices"
	"strings"
)

// Life is what happened to one object in one step. It is written as "deleted, created, succeeded".
type Life []Action

// Looping is the whole Life of an object that an engine makes again and again, since how often is chance.
const Looping Action = "recreated in a loop"

// EndsDeleted reports whether the object is gone after it.
func (l Life) EndsDeleted() bool { return len(l) > 0 && l[len(l)-1] == Deleted }

// StartsDeleted reports whether an object that was there before is deleted.
func (l Life) StartsDeleted() bool { return len(l) > 0 && l[0] == Deleted }

// Equal compares two lives.
func (l Life) Equal(other Life) bool { return slices.Equal(l, other) }

func (l Life) String() string {
	if len(l) == 0 {
		return "untouched"
	}
	words := make([]string, len(l))
	for i, action := range l {
		words[i] = string(action)
	}
	return strings.Join(words, ", ")
}

// MarshalText implements encoding.TextMarshaler.
func (l Life) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (l *Life) UnmarshalText(text []byte) error {
	*l = nil
	for word := range strings.SplitSeq(string(text), ",") {
		*l = append(*l, Action(strings.TrimSpace(word)))
	}
	return nil
}
