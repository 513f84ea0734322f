package scrub

import (
	"crypto/sha256"
	"encoding/hex"
	"math"
	"regexp"
	"strconv"
	"strings"
)

const (
	prefix = "redacted-"
	// Password stands for every password and for whatever else was typed in secret.
	Password = prefix + "password"
	// Hidden stands for any other value that could be guessed from its hash.
	Hidden = prefix + "value"
	// Fewer bits than this can be searched through.
	unguessableBits = 64
)

var (
	placeholders = regexp.MustCompile(prefix + `(?:password|value|[0-9a-f]{8}|[0-9a-f]{2})(?:~\d+)?`)
	hashed       = regexp.MustCompile(`^` + prefix + `[0-9a-f]{8}$`)
)

// Placeholder returns what stands for a value: a hash if nobody could try every such value, and else a constant.
func Placeholder(value string) string {
	switch {
	case value == "" || strings.HasPrefix(value, prefix):
		return value
	case bitsOf(value) < unguessableBits:
		return Hidden
	}
	return hashOf(value, 4)
}

// HasPlaceholder reports whether a secret was taken out of text.
func HasPlaceholder(text string) bool {
	return strings.Contains(text, prefix) && placeholders.MatchString(text)
}

func hashOf(value string, bytes int) string {
	sum := sha256.Sum256([]byte(value))
	return prefix + hex.EncodeToString(sum[:bytes])
}

// bitsOf estimates how hard a value is to guess. A run of letters counts as a word.
func bitsOf(value string) (bits float64) {
	const word = 14
	for _, piece := range pieces.FindAllString(value, -1) {
		if isDigit(piece[0]) {
			bits += float64(len(piece)) * math.Log2(10)
		} else {
			bits += min(word, float64(len(piece))*math.Log2(26))
		}
		bits++ // for the kind of the next piece
	}
	return bits
}

// numbered keeps apart the values that share a placeholder, so that two addresses never become one.
// The first, which is the page's own, gets no number.
func (s *Scrubber) numbered(placeholder, value string) string {
	known := s.ordinals[placeholder]
	if known == nil {
		known = map[string]int{}
		s.ordinals[placeholder] = known
	}
	if known[value] == 0 {
		known[value] = len(known) + 1
	}
	if known[value] == 1 {
		return placeholder
	}
	return placeholder + "~" + strconv.Itoa(known[value])
}

// SameAddress reports whether an address in a saved file, which may have been scrubbed
// by other rules, is the one that a capture now holds.
func SameAddress(saved, now string) bool {
	if saved == now || !HasPlaceholder(saved) && !HasPlaceholder(now) {
		return saved == now
	}
	saved = New().Text(saved)
	literals := placeholders.Split(saved, -1)
	for i := range literals {
		literals[i] = regexp.QuoteMeta(strings.ToValidUTF8(literals[i], ""))
	}
	pattern, err := regexp.Compile("^" + strings.Join(literals, "(.+?)") + "$")
	if err != nil {
		return false
	}
	values := pattern.FindStringSubmatch(now)
	if values == nil {
		return false
	}
	for i, was := range placeholders.FindAllString(saved, -1) {
		is := values[i+1]
		hashWasDropped := hashed.MatchString(was) && HasPlaceholder(is) && !hashed.MatchString(is)
		if was != is && !hashWasDropped && was != hashOf(unescaped(is), 4) {
			return false
		}
	}
	return true
}
