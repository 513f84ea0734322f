package record

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	// MaxText is the most bytes kept of one text node, attribute or message.
	MaxText = 256 << 10
	// An inlined file says nothing past its start, and would outweigh the page.
	maxDataURL = 200
)

var dataURL = regexp.MustCompile(`data:[\w/+.;=-]*;base64,[A-Za-z0-9+/=]+`)

// shortenData cuts the payload of each base64 data: URL in s.
func shortenData(s string) string {
	if len(s) <= maxDataURL || !strings.Contains(s, ";base64,") {
		return s
	}
	return dataURL.ReplaceAllStringFunc(s, func(url string) string { return Cut(url, maxDataURL) })
}

// URL returns an address as it is stored: a data: URL is cut short.
func URL(address string) string {
	if strings.HasPrefix(address, "data:") {
		return Cut(address, maxDataURL)
	}
	return Cut(address, MaxText)
}

// Cut returns at most limit bytes of s, ending at a whole character.
func Cut(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	for limit > 0 && !utf8.RuneStart(s[limit]) {
		limit--
	}
	return s[:limit]
}

// wideString is a JSON string that remembers its lone surrogates, which
// ordinary decoding turns into U+FFFD without a trace.
type wideString struct {
	text       string
	surrogates []int32
}

var unicodeEscape = regexp.MustCompile(`\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.|\x{FFFD}`)

func (w *wideString) UnmarshalJSON(raw []byte) error {
	if len(raw) >= 2 && raw[0] == '"' && !strings.ContainsRune(string(raw), '\\') {
		w.text = string(raw[1 : len(raw)-1])
		return nil
	}
	if err := json.Unmarshal(raw, &w.text); err != nil || !strings.ContainsRune(w.text, utf8.RuneError) {
		return err
	}
	lone := false
	for _, escape := range unicodeEscape.FindAllString(string(raw), -1) {
		unit := int64(utf8.RuneError)
		if escape[0] == '\\' {
			unit, _ = strconv.ParseInt(escape[2:], 16, 32) // not a number for a pair or a short escape
		}
		if utf16.IsSurrogate(rune(unit)) || unit == utf8.RuneError {
			w.surrogates = append(w.surrogates, int32(unit))
			lone = lone || unit != utf8.RuneError
		}
	}
	if !lone {
		w.surrogates = nil
	}
	return nil
}
