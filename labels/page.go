package labels

import (
	"net"
	"net/url"
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/internal/web/address"
)

// PageKey names a page in a way that survives a changed port or scheme. It is
// the corpus source's name and the path, as in "shop/cart.html". With no source
// it is the host and path, or for a loopback address the path alone. The query
// and a hash route (#/cart) are kept; an anchor and a final index.html are not.
// A checkpoint or a story has a key of its own, as in "story:button--primary".
func PageKey(source, pageURL string) string {
	if key := address.KeyOf(pageURL); key != "" {
		return key
	}
	u, err := url.Parse(pageURL)
	if err != nil {
		return source + pageURL
	}
	host := strings.ToLower(u.Hostname())
	if source == "" && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		source = host
	}
	key := source + "/" + strings.TrimPrefix(u.Path, "/")
	if strings.HasSuffix(key, "/index.html") {
		key = strings.TrimSuffix(key, "index.html")
	}
	if u.RawQuery != "" {
		key += "?" + u.RawQuery
	}
	if strings.HasPrefix(u.Fragment, "/") || strings.HasPrefix(u.Fragment, "!") {
		key += "#" + u.Fragment
	}
	return key
}

var (
	withScheme  = regexp.MustCompile(`(?i)^https?://`)
	hostAndPort = regexp.MustCompile(`^[^/]+:\d+(/|$)`)
)

// ParsePage turns the page of a label file, which may be a pasted URL, into its key.
func ParsePage(page string) string {
	switch {
	case address.IsKey(page):
		return page
	case withScheme.MatchString(page):
		return PageKey("", page)
	case hostAndPort.MatchString(page):
		return PageKey("", "http://"+page)
	}
	source, rest, _ := strings.Cut(page, "/")
	if _, err := url.Parse("http://localhost/" + rest); err != nil {
		return page
	}
	return PageKey(source, "http://localhost/"+rest)
}
