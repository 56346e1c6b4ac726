package redact

import (
	"encoding/json"
	"math/rand/v2"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

func TestAServersMessageKeepsItsFieldAndReason(t *testing.T) {
	for message, want := range map[string]string{
		`spec.template: Invalid value: {"env":[{"value":"a}\"b"}]}: field is immutable`:           `spec.template: Invalid value: [redacted]: field is immutable`,
		`spec.template: Invalid value: core.PodSpec{Env:[]core.EnvVar(nil), X:"}"}: is immutable`: `spec.template: Invalid value: [redacted]: is immutable`,
		`[a: Unsupported value: "x": supported values: "y", b: Duplicate value: 80]`:              `[a: Unsupported value: [redacted]: supported values: "y", b: Duplicate value: [redacted]]`,
		`msg="a: Invalid value: \"x\\\"y\": bad" app=shop`:                                        `msg="a: Invalid value: [redacted]: bad" app=shop`,
		`data[my key!]: Invalid value: "my key!": a key is made of letters`:                       `data[*]: Invalid value: [redacted]: a key is made of letters`,
		"[a[0].b: Required value, data[1\n]]: Too long]":                                          `[a[0].b: Required value, data[*]: Too long]`,
		`a: Invalid value: bare words: bad` + "\n":                                                "a: Invalid value: [redacted]\n",
		`a: Invalid value: 12ab: bad`:                                                             `a: Invalid value: [redacted]`,
		`a: Invalid value: {"cut":"sho`:                                                           `a: Invalid value: [redacted]`,
		"spec: Forbidden: pod updates may not change fields other than `x`\n- old\n+ new":         "spec: Forbidden: pod updates may not change fields other than `x` [redacted]",
		`.data.k: expected string, got &value.valueUnstructured{Value:7}`:                         `.data.k: expected string, got [redacted]`,
		`warning: cannot overwrite table with non table for db (map[password:x])`:                 `warning: cannot overwrite table with non table for db (map [redacted]`,
		`cannot unmarshal number 4711 into a map[string]string`:                                   `cannot unmarshal number [redacted] into a map[string]string`,
		`serviceaccount "sa" not found`:                                                           `serviceaccount "sa" not found`,
	} {
		var set Set
		if got := set.Text(message); got != want {
			t.Errorf("%s\n got %s\nwant %s", message, got, want)
		}
		if again := set.Text(want); again != want {
			t.Errorf("masked again, %s becomes %s", want, again)
		}
	}
}

func TestNoQuotedValueSurvivesAnyNumberOfLogs(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"Q", `"`, `\`, "{", "}", "[", "]", "(", ")", ": ", ", ", "\n", "&", "<", " ", "Invalid value: "}
	asJSON := func(text string) string {
		quoted, _ := json.Marshal(text)
		return string(quoted)
	}
	for range 3000 {
		secret := "Q"
		for range random.IntN(8) {
			secret += pieces[random.IntN(len(pieces))] + "Q"[:random.IntN(2)]
		}
		values := []any{secret, []string{secret, "Q"}, map[string]any{secret: []any{1, secret}}, struct{ A, B string }{secret, "Q"}}
		message := field.ErrorList{
			field.Invalid(field.NewPath("spec", "one"), values[random.IntN(len(values))], "field is immutable"),
			field.NotSupported(field.NewPath("spec", "two"), secret, []string{"a"}),
		}.ToAggregate().Error()
		for range random.IntN(4) {
			message = []func(string) string{strconv.Quote, asJSON}[random.IntN(2)](message)
		}
		got := new(Set).Text(message)
		if strings.Contains(got, "Q") || !strings.Contains(got, "spec.one: Invalid value: [redacted]: field is immutable, spec.two") {
			t.Fatalf("%s\nbecame\n%s", message, got)
		}
	}
}

func TestATemplatesErrorShowsOnlyWordsThatCannotBeAValue(t *testing.T) {
	var set Set
	set.Learn(func() Words {
		return Words{Public: []string{`{{ fail (print "set dbHost, not " .Values.p) }}`, "templates/db.yaml"}, Values: []string{"Tangerine", "a&b<c>d"}}
	})
	got := set.Text(`execution error at (c/templates/db.yaml:1:3): set dbHost, not tangerine or VGFuZ2VyaW5l or a%26b%3Cc%3Ed or a&b<c>d`)
	if want := `execution error at (c/templates/db.yaml:1:3): set dbHost, not [redacted] or [redacted] or [redacted] or [redacted]`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestAPasswordThatAPersonChoseIsNotShownInAnyForm(t *testing.T) {
	for _, password := range []string{"Admin@123", "blue-fish-tank!", "Blue Fish Tank", "my.dog.Rex", "swordfish"} {
		for _, form := range []string{url.QueryEscape(password), strings.ToLower(password), strings.ToUpper(password), strings.ReplaceAll(password, "-", "_")} {
			var set Set
			set.Learn(func() Words {
				return Words{Public: []string{"cannot reach postgres://app:%s@db"}, Values: []string{password}}
			})
			got := set.Text("execution error at (t.yaml:1:3): cannot reach postgres://app:" + form + "@db")
			if rest := strings.TrimPrefix(got, "execution error at (t.yaml:1:3): cannot reach "); !regexp.MustCompile(`^(postgres://(app:)?|\[redacted\]|@?db| )+$`).MatchString(rest) {
				t.Errorf("%s: got %s", form, got)
			}
		}
	}
}
