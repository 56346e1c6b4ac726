package trace

import "testing"

func TestAColumnIsReadAndWrittenWithoutLoss(t *testing.T) {
	for text, want := range map[string]Column{
		"helm@3.22.1":                        {"helm", "3.22.1", ""},
		"helm@3.22.1+wait+atomic":            {"helm", "3.22.1", "+wait+atomic"},
		"helm@3.22.1+local":                  {"helm", "3.22.1+local", ""},
		"helm@4.0.0-rc.1+local+wait":         {"helm", "4.0.0-rc.1+local", "+wait"},
		"helm@3.22.1+localised":              {"helm", "3.22.1", "+localised"},
		"helm+wait":                          {"helm", "", "+wait"},
		"something that is no column at all": {Tool: "something that is no column at all"},
	} {
		if got := ParseColumn(text); got != want || got.String() != text {
			t.Errorf("%s: got %#v", text, got)
		}
	}
}
