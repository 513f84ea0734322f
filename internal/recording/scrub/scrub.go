// Package scrub replaces secrets with placeholders. It knows a secret by having
// been taught it, by the name that it stands under, or by its shape.
package scrub

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Scrubber learns secrets while a page is recorded and removes them from any text.
// It is safe for concurrent use.
type Scrubber struct {
	mu sync.Mutex
	// params are the user's own names of secret parameters, in lower case.
	params []string
	// typed holds what a person chose or typed, and tokens what a program issued.
	typed, tokens dictionary
	// short holds the typed secrets that may also be a word or a number of the page's own.
	short []string
	// grouped matches typed secrets however their characters are spaced.
	grouped []*regexp.Regexp
	// entered holds every typed value, and boxes the latest run of single characters.
	entered map[string]bool
	boxes   string
	// protected lists the texts that stay whole.
	protected []string
	// ordinals numbers the values that share a placeholder.
	ordinals map[string]map[string]int
}

// New returns a scrubber that also treats the named query parameters as secret.
func New(extraParams ...string) *Scrubber {
	s := &Scrubber{entered: map[string]bool{}, ordinals: map[string]map[string]int{}}
	for _, name := range extraParams {
		s.params = append(s.params, strings.ToLower(name))
	}
	return s
}

// Text returns text without its secrets.
func (s *Scrubber) Text(text string) string { return s.scrub(text, true) }

// Syntax is Text for CSS and attributes, where "400" is a weight or a width and not a card's code.
func (s *Scrubber) Syntax(text string) string { return s.scrub(text, false) }

func (s *Scrubber) scrub(text string, prose bool) string {
	if len(text) < minShort {
		return text
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	// What was typed goes first, so that no later rule puts a hash of it in its place.
	text = s.withoutTyped(text, prose)
	return s.withoutTokens(s.scrubAddresses(text, 0), prose)
}

func (s *Scrubber) withoutTyped(text string, prose bool) string {
	return around(s.protected, text, func(text string) string {
		text = s.typed.replace(text)
		for _, span := range slices.Backward(s.groupedIn(text)) {
			text = text[:span[0]] + Password + text[span[1]:]
		}
		for _, secret := range s.short {
			text = replaceWord(text, secret, prose)
		}
		return text
	})
}

func (s *Scrubber) withoutTokens(text string, prose bool) string {
	return around(s.protected, scrubShapes(text, prose), s.tokens.replace)
}

// around applies replace to what lies between the protected parts of text.
func around(protected []string, text string, replace func(string) string) string {
	i := slices.IndexFunc(protected, func(part string) bool { return strings.Contains(text, part) })
	if i < 0 {
		return replace(text)
	}
	parts := strings.Split(text, protected[i])
	for j := range parts {
		parts[j] = around(protected[i+1:], parts[j], replace)
	}
	return strings.Join(parts, protected[i])
}

// Shows reports whether a picture of text would give away a secret.
func (s *Scrubber) Shows(text string) bool {
	// Another scrubber reads the addresses, so that asking does not number their placeholders.
	addresses := Scrubber{params: s.params, ordinals: map[string]map[string]int{}}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.withoutTokens(addresses.scrubAddresses(s.withoutTyped(text, true), 0), true) != text
}

// WithoutTyped removes only what was typed from text.
func (s *Scrubber) WithoutTyped(text string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.withoutTyped(text, true)
}

// WasTyped reports whether a value is a typed secret, even one too short or too common to look for in text.
func (s *Scrubber) WasTyped(value string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.entered[value]
}

// Grouped returns the start and end of each typed code or number in text, however it is spaced.
func (s *Scrubber) Grouped(text string) [][]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.groupedIn(text)
}
