// Package scrub replaces secrets with placeholders. A secret always gets the
// same placeholder, so joins on URLs still work.
package scrub

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Password stands for every password. A hash of one could be guessed from.
const Password = "redacted-password"

const (
	prefix = "redacted-"
	// A shorter value would match ordinary words and numbers all over a page.
	minSecretLength = 6
	maxSecrets      = 10_000
)

// Scrubber learns secrets while a page is recorded and removes them from any text.
// It is safe for concurrent use.
type Scrubber struct {
	mu       sync.Mutex
	secrets  map[string]string
	replacer *strings.Replacer
	params   *regexp.Regexp
}

// New returns a scrubber that also treats the named query parameters as secret.
func New(extraParams ...string) *Scrubber {
	return &Scrubber{secrets: map[string]string{}, params: paramPattern(extraParams)}
}

// Placeholder returns what stands for a value.
func Placeholder(value string) string {
	if value == "" || strings.HasPrefix(value, prefix) {
		return value
	}
	sum := sha256.Sum256([]byte(value))
	return prefix + hex.EncodeToString(sum[:4])
}

// AddPassword learns a password.
func (s *Scrubber) AddPassword(value string) {
	// That one word is also the name of the field's type.
	if !strings.EqualFold(value, "password") {
		s.add(value, Password)
	}
}

// AddSecret learns a value that is known to be secret, such as a header's.
func (s *Scrubber) AddSecret(value string) {
	s.add(value, Placeholder(value))
	if scheme, credentials, found := strings.Cut(value, " "); found && !strings.Contains(scheme, "=") {
		s.AddStored(credentials)
	}
}

var (
	tokenShape = regexp.MustCompile(`^[^\s/#()][^\s()]{7,}$`)
	plainWords = regexp.MustCompile(`^(?:[A-Za-z_-]{1,15}|https?:.*)$`)
)

// AddStored learns a cookie, a stored value or a hidden field. Those are never
// recorded as such; this is for their echoes in text and URLs. Only what looks
// like a token is learned, since replacing "dark" everywhere would ruin a capture.
func (s *Scrubber) AddStored(value string) {
	var parsed any
	if strings.ContainsAny(value, `{["`) && json.Unmarshal([]byte(value), &parsed) == nil {
		s.addLeaves(parsed)
	} else if tokenShape.MatchString(value) && !plainWords.MatchString(value) {
		s.add(value, Placeholder(value))
	}
}

func (s *Scrubber) addLeaves(value any) {
	switch v := value.(type) {
	case string:
		s.AddStored(v)
	case []any:
		for _, item := range v {
			s.addLeaves(item)
		}
	case map[string]any:
		for _, item := range v {
			s.addLeaves(item)
		}
	}
}

func (s *Scrubber) add(value, placeholder string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(value) < minSecretLength || s.secrets[value] != "" || (len(s.secrets) > maxSecrets && placeholder != Password) {
		return
	}
	escaped := url.QueryEscape(value)
	for _, form := range []string{value, escaped, strings.ReplaceAll(escaped, "+", "%20"), url.PathEscape(value)} {
		s.secrets[form] = placeholder
	}
	s.replacer = nil
}

// Text returns text without any learned secret, URL credentials or secret query parameter.
func (s *Scrubber) Text(text string) string {
	if len(text) < minSecretLength {
		return text
	}
	return s.scrubURLs(s.currentReplacer().Replace(text))
}

func (s *Scrubber) currentReplacer() *strings.Replacer {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.replacer == nil {
		longestFirst := slices.SortedFunc(maps.Keys(s.secrets), func(a, b string) int {
			return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b))
		})
		var pairs []string
		for _, secret := range longestFirst {
			pairs = append(pairs, secret, s.secrets[secret])
		}
		s.replacer = strings.NewReplacer(pairs...)
	}
	return s.replacer
}
