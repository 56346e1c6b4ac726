package phrase

import "testing"

func TestInert(t *testing.T) {
	for text, want := range map[string]string{
		"::error::x":              `\u003a:error::x`,
		"a\n \u00a0\u2028::x::y":  "a\n \u00a0\u2028\\u003a:x::y",
		"\u200b:\u200b:error::x":  "\u200b\\u003a\u200b:error::x",
		"a ###[error]x ##vso[a]":  `a #\u0023#[error]x \u0023#vso[a]`,
		"see a::b, ## and [this]": "see a::b, ## and [this]",
	} {
		if got := Inert(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
