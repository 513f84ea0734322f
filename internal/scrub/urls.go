package scrub

import (
	"net/url"
	"regexp"
	"strings"
)

// A query parameter is secret when its name is one of exactParams or ends in
// one of paramEndings, in any letter case.
var (
	exactParams  = []string{"key", "auth", "authorization", "jwt", "sid", "sig", "session", "pass", "pwd", "otp", "code", "code_verifier"}
	paramEndings = []string{"token", "secret", "password", "passwd", "signature", "credential", "credentials", "api[_-]?key", "access[_-]?key", "session[_-]?id", "sessid"}

	credentials = regexp.MustCompile(`(?i)\b((?:https?|wss?|ftp)://)[^\s/?#"'<>]+@`)
)

func paramPattern(extra []string) *regexp.Regexp {
	names := strings.Join(exactParams, "|") + `|[\w.-]*(?:` + strings.Join(paramEndings, "|") + ")"
	for _, name := range extra {
		names += "|" + regexp.QuoteMeta(name)
	}
	return regexp.MustCompile(`(?i)([?&#;](?:` + names + `)=)([^\s&#"'<>)]+)`)
}

// AddURL learns the credentials and secret parameters of an address.
func (s *Scrubber) AddURL(address string) {
	if strings.HasPrefix(address, "data:") {
		return
	}
	if u, err := url.Parse(address); err == nil {
		password, _ := u.User.Password()
		s.AddPassword(password)
	}
	for _, match := range s.params.FindAllStringSubmatch(address, -1) {
		s.AddStored(unescaped(match[2]))
	}
}

func (s *Scrubber) scrubURLs(text string) string {
	if strings.Contains(text, "://") && strings.Contains(text, "@") {
		text = credentials.ReplaceAllString(text, "$1")
	}
	if !strings.Contains(text, "=") || !strings.ContainsAny(text, "?&#") {
		return text
	}
	return s.params.ReplaceAllStringFunc(text, func(match string) string {
		name, value, _ := strings.Cut(match, "=")
		if strings.Contains(strings.ToLower(name), "pass") || strings.EqualFold(name[1:], "pwd") {
			return name + "=" + Password
		}
		return name + "=" + Placeholder(unescaped(value))
	})
}

func unescaped(value string) string {
	if plain, err := url.QueryUnescape(value); err == nil {
		return plain
	}
	return value
}
