package scrub

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/safety"
)

// An address may carry another, encoded, this many levels deep.
const maxNesting = 3

var (
	credentials = regexp.MustCompile(`(?i)\b([a-z][a-z0-9+.-]*://)[^\s/?#"'<>]+@`)
	parameter   = regexp.MustCompile(`[?&#;]([\w.%\[\]-]+)=([^\s&#"'<>)?]+)`)
	pathShape   = regexp.MustCompile(`(;base64,[\w+/=]*|/[\w.~%=:@+/-]*)`)
	// The segments that follow one of these words carry a token.
	tokenPath = regexp.MustCompile(`(^| )(reset|password|recover|recovery|tokens?|invites?|invitations?|verify|verification|confirm|confirmation|` +
		`activate|activation|magic|otp|unlock|unsubscribe|shared?|secrets?|(web)?hooks?|auth|login|signin|sessions?)( |$)`)
	codePath      = regexp.MustCompile(`(^| )(otp|verify|verification|2fa|mfa|pin|reset)( |$)`)
	fileExtension = regexp.MustCompile(`\.[a-z][a-z0-9]{1,4}$`)
)

// AddURL learns the credentials, secret parameters and path tokens of an address.
func (s *Scrubber) AddURL(address string) { s.addURL(address, 0) }

func (s *Scrubber) addURL(address string, depth int) {
	if strings.HasPrefix(address, "data:") || depth > maxNesting {
		return
	}
	if u, err := url.Parse(address); err == nil && u.User != nil {
		password, given := u.User.Password()
		if s.AddPassword(password); !given || password == "" {
			s.AddSecret(u.User.Username())
		}
	}
	replacePathTokens(address, func(token string) string {
		s.learnToken(token, true)
		return token
	})
	for _, match := range parameter.FindAllStringSubmatch(address, -1) {
		value := unescaped(match[2])
		if secrecy := s.secrecyOfParam(match[1]); secrecy != public {
			s.addUnder(secrecy, value)
		} else if value != match[2] {
			s.addURL(value, depth+1)
		}
	}
}

func (s *Scrubber) secrecyOfParam(name string) secrecy {
	if name = unescaped(name); slices.Contains(s.params, strings.ToLower(name)) {
		return issued
	}
	return secrecyOf(name)
}

func (s *Scrubber) scrubAddresses(text string, depth int) string {
	if strings.Contains(text, "://") && strings.Contains(text, "@") {
		text = credentials.ReplaceAllString(text, "$1")
	}
	text = replacePathTokens(text, func(token string) string { return s.numbered(Placeholder(token), token) })
	if !strings.Contains(text, "=") || !strings.ContainsAny(text, "?&#;") {
		return text
	}
	return replaceLastGroup(parameter, text, func(groups []string) string { return s.scrubParam(groups[1], groups[2], depth) })
}

func (s *Scrubber) scrubParam(name, written string, depth int) string {
	const longestLabel = 3
	value, secrecy := unescaped(written), s.secrecyOfParam(name)
	switch {
	case strings.HasPrefix(value, prefix) || telltale.MatchString(value):
		return written
	case secrecy == public:
		return s.scrubNested(written, value, depth)
	case secrecy == chosen:
		return s.numbered(Password, value)
	case secrecy == doubtful && len(value) <= longestLabel:
		return written
	case secrecy == doubtful && !onlyDigits(value) && Placeholder(value) == Hidden:
		// One byte tells the pages of ?code=SKU-12 and ?code=SKU-13 apart, and confirms no guess.
		return s.numbered(hashOf(value, 1), value)
	}
	return s.numbered(Placeholder(value), value)
}

// scrubNested looks into a value that is itself encoded, such as the address to return to.
func (s *Scrubber) scrubNested(written, value string, depth int) string {
	if value == written || depth == maxNesting {
		return written
	}
	if clean := s.withoutTokens(s.scrubAddresses(s.withoutTyped(value, false), depth+1), false); clean != value {
		return url.QueryEscape(clean)
	}
	return written
}

func replacePathTokens(text string, replace func(token string) string) string {
	if !strings.Contains(text, "/") {
		return text
	}
	return replaceLastGroup(pathShape, text, func(groups []string) string {
		segments, first := strings.Split(groups[1], "/"), 1
		switch {
		case strings.HasPrefix(groups[1], ";base64,"):
			return groups[1]
		case strings.HasPrefix(groups[1], "//"):
			first = 3 // after the host
		}
		for i := len(segments) - 1; i >= first; i-- {
			if token := strings.TrimRight(segments[i], ".:"); isPathToken(token, segments[max(first, i-3):i]) {
				segments[i] = replace(token) + segments[i][len(token):]
			}
		}
		return strings.Join(segments, "/")
	})
}

func isPathToken(segment string, before []string) bool {
	const shortestCode, shortestToken = 6, 10
	if len(segment) < shortestCode || strings.Contains(segment, prefix) || fileExtension.MatchString(segment) {
		return false
	}
	if isCode(segment) {
		return len(before) > 0 && codePath.MatchString(safety.PlainWords(before[len(before)-1]))
	}
	if isDense(segment) && !strings.Contains(segment, "%") {
		return true
	}
	return len(segment) >= shortestToken && hasDigit(segment) && looksIssued(unescaped(segment)) && tokenPath.MatchString(safety.PlainWords(strings.Join(before, " ")))
}

func unescaped(value string) string {
	if plain, err := url.QueryUnescape(value); err == nil {
		return plain
	}
	return value
}
