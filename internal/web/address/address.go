// Package address says what can be told of a URL without requesting it.
package address

import (
	"net"
	"net/url"
	"regexp"
	"strings"
)

// IsLoopback reports whether a host name can only mean the user's own machine.
func IsLoopback(host string) bool {
	host = strings.ToLower(host)
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || net.ParseIP(host).IsLoopback()
}

// OnThisMachine reports whether an address has such a host.
func OnThisMachine(address string) bool {
	u, err := url.Parse(address)
	return err == nil && IsLoopback(u.Hostname())
}

var bystander = regexp.MustCompile(`(?i)analytics|googletagmanager|doubleclick|posthog|sentry|segment\.|mixpanel|hotjar|plausible|matomo|` +
	`fontawesome|typekit|maps\.google|buttons\.github|platform\.twitter|connect\.facebook|/(collect|beacon|pixel|telemetry|track|tracker|gtag|gtm)(\.js|\?|$)`)

// IsBystander reports whether an address belongs to a service that a page's content
// and controls do not wait for: analytics, error reports, icon kits, maps and badges.
func IsBystander(address string) bool { return bystander.MatchString(address) }
