package redact

import (
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

func TestNoFormOfAnAddressKeepsItsCredentials(t *testing.T) {
	for address, want := range map[string]string{
		"https://bot:hunter2@example.com/a.git":     "https://example.com/a.git",
		"https://bot:hun/ter2@example.com/a.git":    "https://example.com/a.git",
		"https://bot:hun@ter2@example.com/a.git":    "https://example.com/a.git",
		"bot:hunter2@example.com/a.git":             "example.com/a.git",
		"https://example.com/charts?token=hunter2":  "https://example.com/charts",
		"https://example.com/charts#hunter2":        "https://example.com/charts",
		"https://bot:hun?ter2@example.com/a":        "https://" + mask,
		"https://example.com/a?token=hun@ter2":      "https://" + mask,
		"oci://bot:hunter2@example.com/a@sha256:0a": "oci://example.com/a@sha256:0a",
		"charts/shop": "charts/shop",
	} {
		if got := URL(address); got != want {
			t.Errorf("%s gives %s, not %s", address, got, want)
		}
	}
}

func TestAMessageQuotesNoPartOfTheCredentials(t *testing.T) {
	const message = `invalid port ":hunter" after host; Get "https://example.com/index.yaml?token=swordfish": refused`
	want := `invalid port ":[redacted]" after host; Get "https://example.com/index.yaml": refused`
	if got := Credentials(message, "https://bot:hunter/2@example.com"); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAParsersErrorQuotesNoInput(t *testing.T) {
	for _, text := range []string{"a: *hunter2", "a: &hunter2 [*hunter2]", "{hunter2: b}: c", "a: !!int hunter2", "a: {{hunter2}}"} {
		var content any
		err := yaml.Unmarshal([]byte(text), &content)
		if err == nil || strings.Contains(ParserError(err.Error()), "hunter") {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestATemplatesErrorShowsNoShortValueAndNoPartOfALongOne(t *testing.T) {
	var secrets Set
	secrets.Learn(func() Words { return Words{Values: []string{"4711", "correcthorse"}} })
	if got := secrets.Text("execution error at line 3: bad 4711 or correcth"); got != "execution error at line 3: bad [redacted] or [redacted]" {
		t.Errorf("got %s", got)
	}
}
