package scrub

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// encodeURIComponent leaves these as they are, and Go does not.
var asInJavaScript = strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*")

// escapedForms are the ways in which an address may carry a value.
func escapedForms(value string) []string {
	escaped := url.QueryEscape(value)
	return []string{value, escaped, strings.ReplaceAll(escaped, "+", "%20"), asInJavaScript.Replace(escaped), url.PathEscape(value)}
}

// writtenForms adds the ways in which markup, JSON and a change of case may.
func writtenForms(value string) []string {
	quoted, _ := json.Marshal(value)
	plainlyQuoted := strconv.Quote(value)
	return append(escapedForms(value), string(quoted[1:len(quoted)-1]), plainlyQuoted[1:len(plainlyQuoted)-1],
		html.EscapeString(value), strings.ToUpper(value), strings.ToLower(value), strings.TrimSpace(value))
}

// encodedForms are a value in hex and in base64, alone and inside a longer text.
func encodedForms(value string) []string {
	inHex := hex.EncodeToString([]byte(value))
	forms := []string{inHex, strings.ToUpper(inHex)}
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		forms = append(forms, encoding.EncodeToString([]byte(value)))
		for lead := range 3 {
			// The characters at both ends also depend on the neighbours.
			encoded := encoding.EncodeToString(append(make([]byte, lead), value...))
			forms = append(forms, encoded[(lead*8+5)/6:(lead+len(value))*8/6])
		}
	}
	return slices.DeleteFunc(forms, func(form string) bool { return len(form) < minLong || onlyDigits(form) && len(form) < 2*minLong })
}

func groupedPattern(compact string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + strings.Join(strings.Split(compact, ""), `(?:[\s\pZ\p{Pd}\p{Cf}_+·•]|%20){0,3}`))
}

// groupedIn returns matches in order, none of which overlap.
func (s *Scrubber) groupedIn(text string) (spans [][]int) {
	if len(s.grouped) == 0 || !hasDigit(text) {
		return nil
	}
	var all [][]int
	for _, pattern := range s.grouped {
		all = append(all, pattern.FindAllStringIndex(text, -1)...)
	}
	slices.SortFunc(all, func(a, b []int) int { return a[0] - b[0] })
	for _, span := range all {
		switch last := len(spans) - 1; {
		case isPartOfNumber(text, span[0], span[1]):
		case last >= 0 && span[0] < spans[last][1]:
			spans[last][1] = max(spans[last][1], span[1])
		default:
			spans = append(spans, span)
		}
	}
	return spans
}

var numberStart = regexp.MustCompile(`\d\.?$`)

// isPartOfNumber reports whether the digits of a short code only happen to lie within a longer number.
func isPartOfNumber(text string, start, end int) bool {
	if !isCode(alphanumerics(text[start:end])) {
		return false
	}
	before := text[max(0, start-3):start]
	isEscape := len(before) == 3 && before[0] == '%'
	return !isEscape && numberStart.MatchString(before) || end < len(text) && isDigit(text[end])
}

// replaceWord replaces a short secret where it stands alone: as a parameter's value, or in prose as a word.
func replaceWord(text, secret string, prose bool) string {
	var out strings.Builder
	done := 0
	for from := 0; ; {
		i := strings.Index(text[from:], secret)
		if i < 0 {
			break
		}
		start := from + i
		from = start + len(secret)
		if standsAlone(text[:start], text[from:], prose) {
			out.WriteString(text[done:start] + Password)
			done = from
		}
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

func standsAlone(before, after string, prose bool) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, size := utf8.DecodeRuneInString(after)
	opens := before == "" || unicode.IsSpace(previous) || strings.ContainsRune(`"'“‘«(>:,|`, previous)
	if previous != '=' && (!prose || !opens) {
		return false
	}
	if next == '.' || next == ',' {
		return len(after) == size || !isDigit(after[size]) && (next == ',' || !unicode.IsLetter(rune(after[size])))
	}
	return after == "" || unicode.IsSpace(next) || strings.ContainsRune(`"'”’»)<}:;!?&#|`, next)
}
