package safety

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Pattern names requests by their methods and their address.
type Pattern struct {
	methods []string
	glob    string
	whole   *regexp.Regexp
}

var patternSyntax = regexp.MustCompile(`^(?:([A-Za-z]+(?:\s*,\s*[A-Za-z]+)*)\s+)?(\S+)$`)

// ParsePattern reads "[METHOD,… ]ADDRESS", in which * is any text.
func ParsePattern(text string) (pattern Pattern, ok bool) {
	parts := patternSyntax.FindStringSubmatch(strings.TrimSpace(strings.ToValidUTF8(text, "")))
	if parts == nil {
		return Pattern{}, false
	}
	anchored := parts[2]
	if !strings.Contains(anchored, "://") && !strings.ContainsAny(anchored[:1], "/*") {
		anchored = "/" + anchored
	}
	return Pattern{
		methods: strings.Fields(strings.ToUpper(strings.ReplaceAll(parts[1], ",", " "))), glob: parts[2],
		whole: regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(anchored), `\*`, ".*") + "/?$"),
	}, true
}

// ParseSafeRequests reads the values of --safe-requests.
func ParseSafeRequests(texts []string) ([]Pattern, error) {
	patterns := make([]Pattern, len(texts))
	for i, text := range texts {
		var ok bool
		if patterns[i], ok = ParsePattern(text); !ok || !strings.ContainsAny(text, "/*") {
			return nil, fmt.Errorf(`--safe-requests %q: write a rule such as "POST /api/search", "POST /rpc/list*" or "WS /socket"`, text)
		}
	}
	return patterns, nil
}

// Matches reports whether the pattern fits a request's whole path or address, with or without its query.
func (p Pattern) Matches(method, address string) bool {
	u, err := url.Parse(address)
	if err != nil || !p.hasMethod(method) {
		return false
	}
	return slices.ContainsFunc([]string{u.Path, u.RequestURI(), u.Scheme + "://" + u.Host + u.Path, address}, p.whole.MatchString)
}

// MatchesPart is Matches, except that a pattern with no * may stand anywhere in the address.
func (p Pattern) MatchesPart(method, address string) bool {
	return p.Matches(method, address) || (p.hasMethod(method) && strings.Contains(address, p.glob))
}

func (p Pattern) hasMethod(method string) bool {
	return len(p.methods) == 0 || slices.Contains(p.methods, method)
}
