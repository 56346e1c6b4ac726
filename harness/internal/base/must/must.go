// Package must ends a test whose own set-up fails.
package must

import (
	"os"
	"testing"
)

// Do panics on an error.
func Do(err error) {
	if err != nil {
		panic(err)
	}
}

// Get returns the value, or panics on an error.
func Get[T any](value T, err error) T {
	Do(err)
	return value
}

// Lack skips a test that needs what the machine does not have. Where CI is set it fails, since nobody reads a skip there.
func Lack(t testing.TB, reason ...any) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(reason...)
	}
	t.Skip(reason...)
}
