package targets

import (
	"context"
	"io"
	"net/http"
	"net/url"

	"github.com/temoto/robotstxt"
)

const (
	robotName = "pagereel"
	// The limits of RFC 9309.
	maxRobotsBytes     = 500 << 10
	maxRobotsRedirects = 5
)

// Robots returns a function that says whether a host's robots.txt lets a crawl
// request an address. It asks each origin once, and is for one goroutine.
func Robots(ctx context.Context, headers map[string]string) func(*url.URL) bool {
	known := map[string]*robotstxt.RobotsData{}
	return func(u *url.URL) bool {
		file := url.URL{Scheme: u.Scheme, User: u.User, Host: u.Host, Path: "/robots.txt"}
		rules, asked := known[file.String()]
		if !asked {
			rules = readRobots(ctx, &file, headers)
			known[file.String()] = rules
		}
		return rules != nil && rules.TestAgent(u.RequestURI(), robotName)
	}
}

// readRobots returns nil when the rules cannot be had, which forbids everything. A missing file forbids nothing.
func readRobots(ctx context.Context, file *url.URL, headers map[string]string) *robotstxt.RobotsData {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, file.String(), nil)
	if err != nil {
		return nil
	}
	request.Header.Set("User-Agent", robotName)
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	client := http.Client{Timeout: sitemapTimeout, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if next.URL.Host != file.Host || len(via) > maxRobotsRedirects {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	response, err := client.Do(request)
	if err != nil {
		return nil
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxRobotsBytes))
	if err != nil || response.StatusCode >= http.StatusInternalServerError {
		return nil
	}
	if response.StatusCode != http.StatusOK {
		text = nil
	}
	rules, err := robotstxt.FromBytes(text)
	if err != nil {
		// The parser refuses rules that stand before any group, which are to be ignored.
		rules, _ = robotstxt.FromString("User-agent: nobody\n" + string(text))
	}
	return rules
}
