package redact

import (
	"regexp"
	"strings"
)

// Words is text that is known to hold no secret, and text that may.
type Words struct {
	// Public is a chart's templates, and the names of its files and of its values.
	Public []string
	// Values are the strings among its values.
	Values []string
}

// beforeFreeText starts the part of a message that a template, a schema or an admission rule has filled with whatever it likes.
var beforeFreeText = regexp.MustCompile(strings.Join([]string{
	`execution error at`, `parse error`, `(?:^|[\s"])template: `, `executing \\*"`, `converting YAML to JSON`, `meet the specifications`,
	`failed exit status \d+`, `cannot be handled as a`, `denied (?:the )?request`,
}, "|"))

var (
	// A line break that a log has escaped parts two words, as a real one does.
	escapedSpace = regexp.MustCompile(`\\+[nrt]`)
	spaces       = regexp.MustCompile(`(?:\\+[nrt]|\s)+`)
	word         = regexp.MustCompile(`[\pL\pN]+`)
	// plainWord is what the messages of Helm and Go are made of: no encoding of a secret looks like this.
	plainWord = regexp.MustCompile(`^(?:[A-Z]?[a-z]{1,14}|\d{1,5})$`)
)

// otherMessageWords are the words of those messages that are not plain.
const otherMessageWords = `YAML JSON API UPGRADE INSTALLATION FAILED ComparisonError SimpleHead apiVersion kubeVersion v1 v2 v3 int32 int64 float64 base64 RFC3339
	minLength maxLength minItems maxItems anyOf oneOf allOf additionalProperties exclusiveMinimum exclusiveMaximum ObjectMeta PodSpec`

// vocabulary tells the words that may be shown from those that may be a value, or an encoding of one.
type vocabulary struct {
	public, fromValues map[string]bool
	values             *strings.Replacer
}

func newVocabulary(words Words) *vocabulary {
	return &vocabulary{
		public:     wordsOf(append(words.Public, otherMessageWords)),
		fromValues: wordsOf([]string{strings.ToLower(strings.Join(words.Values, " "))}),
		values:     newMasker(words.Values, strings.Join(words.Public, "\x00")),
	}
}

func wordsOf(texts []string) map[string]bool {
	words := map[string]bool{}
	for _, text := range texts {
		for _, found := range word.FindAllString(escapedSpace.ReplaceAllString(text, " "), -1) {
			words[found] = true
		}
	}
	return words
}

func (v *vocabulary) shows(found string) bool {
	isValue := len(found) >= minLength && v.fromValues[strings.ToLower(found)]
	return v.public[found] || (plainWord.MatchString(found) && !isValue)
}

// filter masks each run of text between spaces that holds a word which may not be shown.
func (v *vocabulary) filter(text string) string {
	text = v.values.Replace(text)
	var out strings.Builder
	at := 0
	for _, space := range append(spaces.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		run := text[at:space[0]]
		for _, found := range word.FindAllString(run, -1) {
			if !v.shows(found) {
				run = mask
				break
			}
		}
		out.WriteString(run + text[space[0]:space[1]])
		at = space[1]
	}
	return out.String()
}

// maxMessage is the most characters of an error that anyone reads.
const maxMessage = 2000

// Abridge cuts the middle out of a long message. An error in nested templates has its place at the start and its cause at the end.
func Abridge(message string) string {
	characters := []rune(message)
	if len(characters) <= maxMessage {
		return message
	}
	return string(characters[:maxMessage/2]) + " […] " + string(characters[len(characters)-maxMessage/2:])
}
