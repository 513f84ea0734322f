package scrub

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// A secret shorter than minShort is masked only in its field, and one shorter than minLong only as a word.
	minShort = 3
	minLong  = 6
)

var (
	plainWord = regexp.MustCompile(`^[A-Za-z][a-z]{0,10}$`)
	// Hiding these all over a page would rename its controls, and so give them away.
	commonWords = strings.Fields("password admin administrator root user guest test demo")
	saysSecret  = regexp.MustCompile(`(?i)secret|token|session`)
)

// AddPassword learns a password, or anything else that was typed in secret.
func (s *Scrubber) AddPassword(value string) {
	if value == "" || HasPlaceholder(value) {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	// A one-time code is often typed into a box for each character.
	if utf8.RuneCountInString(value) == 1 {
		s.entered[value] = true
		s.boxes += value
		value = s.boxes
	} else if !s.entered[value] {
		s.boxes = ""
	}
	s.learnTyped(value)
}

func (s *Scrubber) learnTyped(value string) {
	if s.entered[value] {
		return
	}
	s.entered[value] = true
	if len(value) < minShort || slices.Contains(commonWords, strings.ToLower(value)) || telltale.MatchString(value) && plainWord.MatchString(value) {
		return
	}
	short := len(value) < minLong || plainWord.MatchString(value)
	if short {
		// The longest goes first, since another may be its start.
		s.short = slices.Insert(s.short, 0, value)
	} else if compact := alphanumerics(value); len(compact) >= minLong && hasDigit(compact) {
		s.grouped = append(s.grouped, groupedPattern(compact))
	}
	for _, form := range slices.Concat(writtenForms(value), encodedForms(value)) {
		foundAsWord := strings.EqualFold(form, value) && (short || onlyDigits(value))
		if len(form) >= minLong && !foundAsWord {
			s.typed.add(form, entry{placeholder: Password})
		}
	}
}

// AddHeader learns what is secret in a request header.
func (s *Scrubber) AddHeader(name, value string) {
	switch {
	case strings.EqualFold(name, "cookie"):
		for cookie := range strings.SplitSeq(value, ";") {
			_, content, _ := strings.Cut(cookie, "=")
			s.AddSecret(content)
		}
	case secrecyOf(name) != public && !strings.Contains(value, " ") && Placeholder(value) == Hidden:
		s.AddPassword(value)
	default:
		s.AddSecret(value)
	}
}

// AddSecret learns a value that is secret unless it is a mere word, such as a header's.
func (s *Scrubber) AddSecret(value string) {
	if scheme, rest, found := strings.Cut(value, " "); found && !strings.Contains(scheme, "=") {
		value = rest
		if password, found := basicPassword(rest); found {
			s.AddPassword(rest)
			s.AddPassword(password)
			return
		}
	}
	s.addUnder(issued, value)
}

func basicPassword(credentials string) (password string, found bool) {
	pair, err := base64.StdEncoding.DecodeString(credentials)
	_, password, found = strings.Cut(string(pair), ":")
	return password, found && err == nil && utf8.Valid(pair)
}

// AddNamed learns a cookie, a stored value or a hidden field, if its name or its looks
// say that it is a secret. Replacing "dark" or "blue-widget-2024" everywhere would ruin a capture.
func (s *Scrubber) AddNamed(name, value string) { s.addUnder(secrecyOf(name), value) }

// AddRedacted learns a text that the user asked to have masked, unless it is mere words.
func (s *Scrubber) AddRedacted(text string) { s.addUnder(issued, text) }

// AddAttribute learns the value of an attribute whose name says that it is a secret.
func (s *Scrubber) AddAttribute(name, value string) {
	if secrecy := secrecyOf(name); secrecy >= issued {
		s.addUnder(secrecy, value)
	}
}

func (s *Scrubber) addUnder(secrecy secrecy, value string) {
	var parsed any
	if plain, err := url.PathUnescape(value); err == nil && plain != value {
		s.addUnder(secrecy, plain)
	}
	switch {
	case strings.ContainsAny(value, `{["`) && json.Unmarshal([]byte(value), &parsed) == nil:
		s.addLeaves(secrecy, parsed)
	case secrecy == chosen && looksChosen(value), secrecy == issued && isCode(value) && len(value) >= minLong:
		s.mu.Lock()
		defer s.mu.Unlock()
		s.learnTyped(value)
	case !couldBeToken(value):
	case secrecy >= issued, secrecy == doubtful && looksIssued(value):
		s.learnToken(value, true)
	case looksIssued(value), hasDigit(value) && (secrecy == doubtful || saysSecret.MatchString(value)):
		s.learnToken(value, false)
	}
}

func (s *Scrubber) addLeaves(secrecy secrecy, value any) {
	switch v := value.(type) {
	case string:
		s.addUnder(secrecy, v)
	case []any:
		for _, item := range v {
			s.addLeaves(secrecy, item)
		}
	case map[string]any:
		for name, item := range v {
			s.addLeaves(secrecyOf(name), item)
		}
	}
}

func (s *Scrubber) learnToken(value string, sure bool) {
	const maxForms = 40_000
	s.mu.Lock()
	defer s.mu.Unlock()
	known, seen := s.tokens.entries[value]
	if onlyDigits(value) && len(value) <= 8 || seen && (known.guessed == "" || !sure) || !sure && len(s.tokens.entries) > maxForms {
		return
	}
	learned, forms := entry{placeholder: Placeholder(value)}, escapedForms(value)
	if sure {
		forms = append(forms, encodedForms(value)...)
	} else {
		learned.guessed = value
	}
	for _, form := range forms {
		s.tokens.add(form, learned)
	}
}

// Keep says that a text is no secret, whatever it looks like. A name that says otherwise still wins.
func (s *Scrubber) Keep(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tokens.keep(text)
}

// KeepPage leaves the host of a page's address whole, and its path free of guesses.
func (s *Scrubber) KeepPage(address string) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return
	}
	for part := range strings.FieldsFuncSeq(u.Host+u.Path+"/"+u.Fragment, func(r rune) bool { return r == '/' }) {
		s.Keep(part)
	}
	s.Keep(u.Hostname())
	s.Protect("//" + u.Host)
	if u.User != nil {
		s.Protect("@" + u.Host)
	}
}

// Protect leaves a text whole even where a secret is part of it.
func (s *Scrubber) Protect(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.protected, text) {
		s.protected = append(s.protected, text)
	}
}
