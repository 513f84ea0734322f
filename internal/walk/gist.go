package walk

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Gist reduces a heading or a name to the words that stay as time passes and
// counts change. The price: "Due today" and "Due last week" have one gist.
func Gist(text string) string {
	const limit = 80
	text = strings.ToLower(text)
	if !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		// A symbol is all that names it.
		return strings.TrimSpace(text)
	}
	runes := []rune(strings.Join(lastingWords(text), " "))
	return string(runes[:min(len(runes), limit)])
}

// A wordKind says what part a word can play in a time or a count.
type wordKind int

const (
	plainWord wordKind = 0
	// countWord is a number, with any short suffix.
	countWord wordKind = 1 << iota
	// momentWord is a time by itself, as "yesterday" and "10:42" are.
	momentWord
	// unitWord is a time along with any other word of these kinds: "3 May", "an hour".
	unitWord
	// linkWord belongs to a time that it stands beside.
	linkWord
)

var (
	token = regexp.MustCompile(`\p{Nd}+(?:[.,:/'’-]\p{Nd}+)*(?:[a-zäéèºª°]{1,3}\b|\+)?|[\pL\pM]+\+*`)
	// A clock, a date in digits, or a number with a unit of time, as in "5m".
	timeInDigits = regexp.MustCompile(`:|[./-].*[./-]|\d(s|m|h|d|w|y|mo|min|hrs?|yrs?|am|pm)$`)
	// These scripts put no spaces between words.
	unspacedTime = regexp.MustCompile(`[约約]?(\d+|数|几|幾)\s*(秒钟?|分[钟鐘]?|小[时時]|時間?|时|天|日|週間?|周|[个個かヶ]?月|年|초|분|시간?|일|주|개?월|년)[前后後]?|` +
		`刚刚|剛剛|[今昨前明]天|[上下]午|(星期|周|週)[一二三四五六日]|たった今|[今昨明]日|午[前後]|[月火水木金土日]曜日`)
)

// stepNumber matches a number that says where the user is, and counts nothing.
var stepNumber = regexp.MustCompile(`^(step|stage|phase|schritt|étape|paso|passo|etapa|fase|stap|шаг|этап|步骤|步驟|第|ステップ|단계) \d\d?(/\d+)?$`)

// Phrase is one word of a text, or a run of the words and numbers in which times and counts are written.
type Phrase struct {
	Words []string
	kinds wordKind
}

// IsTime reports whether the phrase tells a time, a date or a span.
func (p Phrase) IsTime() bool {
	return (p.kinds&momentWord != 0) || (p.kinds&unitWord != 0 && len(p.Words) > 1)
}

// IsRelative reports whether it tells a time by its distance from now, as "yesterday" and "3 days ago" do, and "30 days" and "12 today" do not.
func (p Phrase) IsRelative() bool {
	fromNow := func(word string) bool {
		return timeWords[word]&momentWord != 0 || slices.Contains([]string{"vor", "il", "hace", "há", "atrás", "fa", "назад", "전"}, word)
	}
	return slices.ContainsFunc(p.Words, fromNow) && (p.kinds&countWord == 0 || p.kinds&(unitWord|linkWord) != 0)
}

// Phrases takes a lower-case text apart.
func Phrases(text string) (phrases []Phrase) {
	previous := ""
	for _, word := range token.FindAllString(unspacedTime.ReplaceAllString(text, " now "), -1) {
		kind := kindOfWord(word)
		if kind == countWord && stepNumber.MatchString(previous+" "+word) {
			kind = plainWord
		}
		if last := len(phrases) - 1; kind != plainWord && last >= 0 && phrases[last].kinds != plainWord {
			phrases[last] = Phrase{append(phrases[last].Words, word), phrases[last].kinds | kind}
		} else {
			phrases = append(phrases, Phrase{[]string{word}, kind})
		}
		previous = word
	}
	return phrases
}

// lastingWords returns a lower-case text's words, less its times and numbers.
// What follows a count is stemmed, since the count decides its form.
func lastingWords(text string) (kept []string) {
	counted := false
	for _, phrase := range Phrases(text) {
		for _, word := range phrase.Words {
			switch {
			case phrase.IsTime():
			case phrase.kinds != plainWord && kindOfWord(word) == countWord:
				counted = true
			case counted:
				kept = append(kept, stem(word))
			default:
				kept = append(kept, word)
			}
		}
	}
	return kept
}

func kindOfWord(word string) wordKind {
	switch {
	case !strings.ContainsFunc(word, unicode.IsDigit):
		return timeWords[word]
	case timeInDigits.MatchString(word):
		return momentWord
	}
	return countWord
}

var irregular = map[string]string{"people": "person", "children": "child", "are": "is", "were": "was", "have": "has"}

// stem makes a word's singular and plural alike, in English and in most languages of Europe.
func stem(word string) string {
	const shortest = 3
	word = cmp.Or(irregular[word], word)
	cut := func(rest string) {
		if len([]rune(rest)) >= shortest {
			word = rest
		}
	}
	for before := ""; before != word; {
		before = word
		for _, ending := range []string{"s", "en", "a", "e", "i", "o", "y", "ов", "ев", "а", "е", "и", "й", "ы", "ь", "я"} {
			cut(strings.TrimSuffix(word, ending))
		}
	}
	return word
}

// NearlySame reports whether one gist is another with at most two words more, singular or plural.
func NearlySame(a, b string) bool {
	const most = 2
	short, long := strings.Fields(a), strings.Fields(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	if len(short) == 0 || len(long)-len(short) > most {
		return false
	}
	for _, word := range short {
		i := slices.IndexFunc(long, func(other string) bool { return stem(other) == stem(word) })
		if i < 0 {
			return false
		}
		long = long[i+1:]
	}
	return true
}
