package targets

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/links"
	"github.com/pagereel/pagereel/internal/web/address"
)

// DefaultMaxPages bounds a crawl or a sitemap that is given no limit.
const DefaultMaxPages = 200

// Why a page that was found is left out.
const (
	NotAPage    = "not-a-page"
	OtherOrigin = "other-origin"
	// SecretLink is for a link that is known only from a capture, with its secret scrubbed.
	SecretLink = "secret-link"
	ActingLink = "acting-link"
	Forbidden  = "robots-txt"

	// The limits of a Scope.

	Filtered  = "pattern"
	RouteFull = "per-route"
	TooMany   = "max-pages"
	TooDeep   = "max-depth"
)

// Scope limits the pages that are found rather than named.
type Scope struct {
	// Crawl follows same-origin links.
	Crawl bool
	// MaxPages bounds all pages together. MaxDepth bounds the links from a
	// named page, and PerRoute the pages of one route; zero is no bound.
	MaxPages, MaxDepth, PerRoute int
	// Include and Exclude are patterns of the path and query, in which * is any text.
	Include, Exclude []string
	// IgnoreRobots follows the links that robots.txt forbids.
	IgnoreRobots bool `json:",omitempty"`
}

// Frontier hands out pages in waves: the named and listed ones, then those one link further.
type Frontier struct {
	// Allowed, when set, is asked about each link to another machine than the user's own.
	Allowed func(*url.URL) bool

	scope            Scope
	shard            Shard
	include, exclude []*regexp.Regexp
	seen             map[string]bool
	named, withdrawn map[Target]bool
	perRoute         map[string]int
	waiting          []Target
	admitted, depth  int
	leftOut          map[string]int
}

// NewFrontier starts from the named pages, which no limit applies to.
func NewFrontier(scope Scope, shard Shard, named []Target) (*Frontier, error) {
	if scope.Crawl && shard.Of > 1 {
		return nil, errors.New("--shard cannot split a crawl, whose pages are not known beforehand; use --sitemap or --urls")
	}
	f := &Frontier{
		scope: scope, shard: shard, include: patterns(scope.Include), exclude: patterns(scope.Exclude),
		seen: map[string]bool{}, perRoute: map[string]int{}, leftOut: map[string]int{},
		named: map[Target]bool{}, withdrawn: map[Target]bool{},
	}
	for _, target := range named {
		u, err := url.Parse(target.URL)
		if err != nil {
			return nil, err
		}
		f.named[target] = true
		f.admit(target, u)
	}
	return f, nil
}

// Empty reports whether no page was admitted, in any shard.
func (f *Frontier) Empty() bool { return f.admitted == 0 }

// Next returns the next wave; none when the frontier is exhausted.
func (f *Frontier) Next() []Target {
	wave := f.waiting
	f.waiting = nil
	f.depth++
	return wave
}

// LeftOut counts the pages that were found and not admitted, by the limit that kept them out.
func (f *Frontier) LeftOut() map[string]int { return f.leftOut }

// Named reports whether the user asked for the page itself.
func (f *Frontier) Named(page Target) bool { return f.named[page] }

// Withdraw counts a page that was handed out as left out after all.
func (f *Frontier) Withdraw(page Target, why string) {
	if !f.withdrawn[page] {
		f.withdrawn[page] = true
		f.leftOut[why]++
	}
}

// Skip keeps an address from being followed.
func (f *Frontier) Skip(u *url.URL, why string) {
	if key := pageKey(u); !f.seen[key] {
		f.leaveOut(key, why)
	}
}

// AddListed offers the pages of a sitemap.
func (f *Frontier) AddListed(addresses []*url.URL) {
	for _, u := range addresses {
		f.offer(Target{Name: u.String(), URL: u.String()}, u)
	}
}

var (
	pageExtensions = []string{"", ".html", ".htm", ".xhtml", ".php", ".asp", ".aspx", ".jsp", ".cfm", ".shtml"}
	// A version or a date in the last segment is no file extension.
	notExtension = regexp.MustCompile(`^\.\d|.{7}`)
)

// AddLinks offers the same-origin links of a page, which was at recordedAt when
// it was recorded: a folder is served on another port when a run is resumed.
func (f *Frontier) AddLinks(page Target, recordedAt string, found []links.Link) {
	now, errNow := url.Parse(page.URL)
	then, errThen := url.Parse(recordedAt)
	if errNow != nil || errThen != nil {
		return
	}
	var pages []*url.URL
	for _, link := range found {
		u := *link.URL
		if u.Scheme != then.Scheme || u.Host != then.Host || !mayBePage(u.Path) {
			continue
		}
		u.Host, u.User = now.Host, now.User
		if !isHashRoute(&u) {
			u.Fragment, u.RawFragment = "", ""
		}
		// One link that acts speaks for all that lead to its address, so those are set aside first.
		if !f.seen[pageKey(&u)] && link.Acts() {
			f.Skip(&u, ActingLink)
		}
		pages = append(pages, &u)
	}
	for _, u := range pages {
		switch {
		case f.seen[pageKey(u)]:
		case f.scope.MaxDepth > 0 && f.depth > f.scope.MaxDepth:
			f.Skip(u, TooDeep)
		case f.robotsForbid(u):
			f.Skip(u, Forbidden)
		default:
			f.offer(Target{Name: linkedName(page, now, u), URL: u.String()}, u)
		}
	}
}

func mayBePage(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return slices.Contains(pageExtensions, extension) || notExtension.MatchString(extension)
}

func (f *Frontier) robotsForbid(u *url.URL) bool {
	return f.Allowed != nil && !f.scope.IgnoreRobots && !address.IsLoopback(u.Hostname()) && !f.Allowed(u)
}

// linkedName is a file's path when the linking page is one, since the port that served it will be gone.
func linkedName(page Target, from, to *url.URL) string {
	file := to.Path
	if strings.HasSuffix(file, "/") {
		file += "index.html"
	}
	relative, err := filepath.Rel(filepath.FromSlash(path.Dir(from.Path)), filepath.FromSlash(file))
	if page.Name == page.URL || err != nil || !isHTML(file) || to.RawQuery != "" || to.Fragment != "" {
		return to.String()
	}
	return filepath.Join(filepath.Dir(page.Name), relative)
}

func (f *Frontier) offer(target Target, u *url.URL) {
	matches := func(pattern *regexp.Regexp) bool {
		return pattern.MatchString(u.RequestURI()) || pattern.MatchString(u.Path)
	}
	switch key := pageKey(u); {
	case f.seen[key]:
	case slices.ContainsFunc(f.exclude, matches), len(f.include) > 0 && !slices.ContainsFunc(f.include, matches):
		f.leaveOut(key, Filtered)
	case f.scope.PerRoute > 0 && f.perRoute[routeOf(u)] >= f.scope.PerRoute:
		f.leaveOut(key, RouteFull)
	case f.admitted >= cmp.Or(f.scope.MaxPages, DefaultMaxPages):
		f.leaveOut(key, TooMany)
	default:
		f.admit(target, u)
	}
}

func (f *Frontier) leaveOut(key, limit string) {
	f.seen[key] = true
	f.leftOut[limit]++
}

func (f *Frontier) admit(target Target, u *url.URL) {
	f.seen[pageKey(u)] = true
	f.perRoute[routeOf(u)]++
	f.admitted++
	if f.shard.Has(u.RequestURI() + u.Fragment) {
		f.waiting = append(f.waiting, target)
	}
}

func isHashRoute(u *url.URL) bool {
	return strings.HasPrefix(u.Fragment, "/") || strings.HasPrefix(u.Fragment, "!/")
}

// pageKey is equal for the spellings of one page.
func pageKey(u *url.URL) string {
	key := u.Host + strings.TrimSuffix(strings.TrimSuffix(u.Path, "/index.html"), "/") + "?" + u.Query().Encode()
	if isHashRoute(u) {
		key += "#" + strings.TrimLeft(u.Fragment, "!/")
	}
	return strings.TrimSuffix(key, "#")
}

var identifier = regexp.MustCompile(`(?i)[0-9a-f]{8}(-?[0-9a-f]{4,12})*|\d+`)

// routeOf is the path without its query and with its numbers and ids blanked.
func routeOf(u *url.URL) string {
	route := u.Path
	if isHashRoute(u) {
		route += "#" + u.Fragment
	}
	return u.Host + identifier.ReplaceAllString(route, ":id")
}

func patterns(globs []string) []*regexp.Regexp {
	compiled := make([]*regexp.Regexp, len(globs))
	for i, glob := range globs {
		compiled[i] = regexp.MustCompile("^/?" + strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(glob, "")), `\*`, ".*") + "$")
	}
	return compiled
}
