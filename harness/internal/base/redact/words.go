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
	`failed exit status \d+`, `cannot be handled as a`, `denied (?:the )?request`, `while running post render`,
}, "|"))

var (
	// A line break that a log has escaped parts two words, as a real one does.
	escapedSpace   = regexp.MustCompile(`\\+[nrt]`)
	spaces         = regexp.MustCompile(`(?:\\+[nrt]|\s)+`)
	word           = regexp.MustCompile(`[\pL\pN]+`)
	percentEncoded = regexp.MustCompile(`%[0-9A-F]{2}`)
	// plainWord is what the messages of Helm and Go are made of: no encoding of a secret looks like this.
	plainWord = regexp.MustCompile(`^(?:[A-Z]?[a-z]{1,14}|\d{1,5})$`)
)

// otherMessageWords are the words of those messages that are not plain.
const otherMessageWords = `YAML JSON API UPGRADE INSTALLATION FAILED ComparisonError SimpleHead apiVersion kubeVersion v1 v2 v3 int32 int64 float64 base64 RFC3339
	minLength maxLength minItems maxItems anyOf oneOf allOf additionalProperties exclusiveMinimum exclusiveMaximum ObjectMeta PodSpec`

// vocabulary tells the words that may be shown from those that may be a value, or an encoding of one.
// Its sets hold words, and in lower case each pair of words that follow each other.
type vocabulary struct {
	public, fromValues map[string]bool
	values             *strings.Replacer
	// allValues is every value in lower case, each between two separators.
	allValues string
}

func newVocabulary(words Words) *vocabulary {
	lowered := make([]string, len(words.Values))
	for i, value := range words.Values {
		lowered[i] = strings.ToLower(value)
	}
	return &vocabulary{
		public:     wordsOf(append(words.Public, otherMessageWords)),
		fromValues: wordsOf(lowered),
		allValues:  "\x00" + strings.Join(lowered, "\x00") + "\x00",
		values:     newMasker(words.Values, strings.Join(words.Public, "\x00")),
	}
}

func pair(first, second string) string { return strings.ToLower(first + " " + second) }

func wordsOf(texts []string) map[string]bool {
	words := map[string]bool{}
	for _, text := range texts {
		before := ""
		for _, found := range word.FindAllString(escapedSpace.ReplaceAllString(text, " "), -1) {
			words[found] = true
			words[pair(before, found)] = true
			before = found
		}
	}
	return words
}

// shortestValue is the least length of a word that is masked for being a whole value. Shorter ones are line numbers and the like.
const shortestValue = 4

// shows also hides a part of a value, such as `trunc` leaves.
func (v *vocabulary) shows(found string) bool {
	if v.public[found] || !plainWord.MatchString(found) {
		return v.public[found]
	}
	lower := strings.ToLower(found)
	isWhole := len(found) >= shortestValue && strings.Contains(v.allValues, "\x00"+lower+"\x00")
	isPart := len(found) >= minLength && strings.Contains(v.allValues, lower)
	return !isWhole && !isPart
}

// showsPair catches a value that is made of plain words, whatever now stands between them.
func (v *vocabulary) showsPair(first, second string) bool {
	both := pair(first, second)
	return first == "" || len(both) < minLength || v.public[both] || !v.fromValues[both]
}

// filter masks each run of text between spaces that holds a word which may not be shown.
func (v *vocabulary) filter(text string) string {
	text = v.values.Replace(text)
	runs := spaces.Split(text, -1)
	before, runBefore := "", 0
	for i, run := range runs {
		if percentEncoded.MatchString(run) {
			runs[i] = mask
		}
		for _, found := range word.FindAllString(run, -1) {
			if !v.showsPair(before, found) {
				runs[runBefore], runs[i] = mask, mask
			} else if !v.shows(found) {
				runs[i] = mask
			}
			before, runBefore = found, i
		}
	}
	var out strings.Builder
	for i, space := range append(spaces.FindAllString(text, -1), "") {
		out.WriteString(runs[i] + space)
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
