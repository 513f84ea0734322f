package textencoding

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// mojibake returns the byte range of the first run that is UTF-8 read as Windows-1252; end is 0 when there is none.
func mojibake(text string) (start, end int) {
	// Every lead byte of UTF-8 reads as a letter that is itself encoded from 0xC3.
	if strings.IndexByte(text, 0xc3) < 0 {
		return 0, 0
	}
	for start := range text {
		rest := text[start:]
		size, count := 0, 0
		for next := sequence(rest); next > 0; next = sequence(rest[size:]) {
			size, count = size+next, count+1
		}
		switch {
		case count > 1, count == 1 && telltale(rest) && !endsCapitalWord(text[:start], rest[:size], rest[size:]):
			return start, start + size
		case strings.HasPrefix(rest, "â€"):
			// A closing quote's last byte has no character, and is often lost.
			return start, start + len("â€")
		}
	}
	return 0, 0
}

func telltale(text string) bool {
	return strings.HasPrefix(text, "Ã") || strings.HasPrefix(text, "Â") || strings.HasPrefix(text, "â€") || strings.HasPrefix(text, "ðŸ")
}

// sequence returns the length of the characters at the start of text whose
// Windows-1252 bytes are one multi-byte character of UTF-8, or 0.
func sequence(text string) int {
	encoded := make([]byte, 0, utf8.UTFMax)
	for at, r := range text {
		b, known := charmap.Windows1252.EncodeRune(r)
		if r <= 0xff {
			b, known = byte(r), true
		}
		if !known || b < utf8.RuneSelf {
			return 0
		}
		if encoded = append(encoded, b); utf8.FullRune(encoded) {
			if !utf8.Valid(encoded) {
				return 0
			}
			return at + utf8.RuneLen(r)
		}
	}
	return 0
}

// endsCapitalWord recognises a word in capitals that ends in Ã before punctuation, as Portuguese “MAÇÃ” does.
func endsCapitalWord(before, found, after string) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	mark, _ := utf8.DecodeLastRuneInString(found)
	next, _ := utf8.DecodeRuneInString(after)
	return strings.HasPrefix(found, "Ã") && unicode.IsUpper(previous) && strings.ContainsRune("”’»›…–—®™\u00a0", mark) && (mark == '\u00a0' || !unicode.IsLetter(next))
}
