package analyze

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/pagereel/pagereel/replay"
)

type ignoreList struct {
	selectors cascadia.SelectorGroup
	hosts     []string
	// prefixes are of a path, or of a whole URL.
	prefixes []string
}

var (
	hostEntry = regexp.MustCompile(`^(?:\*\.)?(?:localhost|[\pL\d-]+(?:\.[\pL\d-]+)+)(?::\d+)?$`)
	quoted    = regexp.MustCompile(`"[^"]*"|'[^']*'|\\.`)
	// liveState matches the pseudo-classes that cascadia accepts but cannot decide from markup.
	liveState = regexp.MustCompile(`(?i):(?:hover|focus|active|visited|target|checked)\b`)
)

func parseIgnore(entries []string) (*ignoreList, error) {
	list := &ignoreList{}
	for _, entry := range entries {
		entry = strings.TrimSpace(entry)
		if strings.HasPrefix(entry, "/") || strings.HasPrefix(entry, "http://") || strings.HasPrefix(entry, "https://") {
			list.prefixes = append(list.prefixes, entry)
			continue
		}
		// "div.promo" and "ads.example" look alike, so such an entry is taken both ways.
		isHost := hostEntry.MatchString(entry)
		if isHost {
			list.hosts = append(list.hosts, strings.ToLower(strings.TrimPrefix(entry, "*.")))
		}
		group, err := parseSelectors(entry)
		if err != nil && !isHost {
			return nil, fmt.Errorf("cannot ignore %q: it is not a host, a path that starts with /, or a selector that replay can match (%w)", entry, err)
		}
		list.selectors = append(list.selectors, group...)
	}
	return list, nil
}

func parseSelectors(text string) (cascadia.SelectorGroup, error) {
	group, err := cascadia.ParseGroup(strings.NewReplacer(">>> :host >", ">", ">>>", " ").Replace(text))
	if state := liveState.FindString(quoted.ReplaceAllString(text, "")); state != "" {
		err = fmt.Errorf("%s depends on the moment", state)
	}
	return group, err
}

// Select returns the elements of s that match a selector, as the ignore list matches them, in document order.
func Select(s *replay.Snapshot, selector string) (nodes []replay.Node, err error) {
	group, err := parseSelectors(selector)
	if err != nil {
		return nil, fmt.Errorf("%q is not a selector that replay can match (%w)", selector, err)
	}
	matched := (&ignoreList{selectors: group}).matches(s)
	for n := range s.Elements() {
		if matched[n.ID()] {
			nodes = append(nodes, n)
		}
	}
	return nodes, nil
}

// IgnoredURL reports whether the ignore list names an address's host, a domain
// above it, or a prefix of its path.
func (p *Pass) IgnoredURL(address string) bool {
	if address == "" || len(p.ignore.hosts)+len(p.ignore.prefixes) == 0 {
		return false
	}
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(p.ignore.hosts, func(host string) bool {
		return u.Host == host || strings.HasSuffix("."+u.Hostname(), "."+host)
	}) || slices.ContainsFunc(p.ignore.prefixes, func(prefix string) bool {
		return strings.HasPrefix(u.Path, prefix) || strings.HasPrefix(u.RequestURI(), prefix) || strings.HasPrefix(address, prefix)
	})
}

// matches returns the ids of the elements that the selectors match. Shadow trees
// and frames count as children of their element, so one selector reaches into all.
func (l *ignoreList) matches(s *replay.Snapshot) map[int32]bool {
	if len(l.selectors) == 0 {
		return nil
	}
	mirror := make([]html.Node, s.Len())
	for n := range s.Document().Descendants() {
		m := &mirror[n.Index()]
		switch {
		case n.IsElement():
			m.Type, m.Data, m.DataAtom = html.ElementNode, n.Tag(), atom.Lookup([]byte(n.Tag()))
			for name, value := range n.Attrs() {
				m.Attr = append(m.Attr, html.Attribute{Key: name, Val: value})
			}
		case n.IsText():
			m.Type, m.Data = html.TextNode, n.Text()
		default:
			m.Type = html.CommentNode
		}
		parent := domParent(n)
		if !parent.Exists() {
			parent = n.Parent()
		}
		mirror[parent.Index()].Type = max(mirror[parent.Index()].Type, html.DocumentNode)
		mirror[parent.Index()].AppendChild(m)
	}
	matched := map[int32]bool{}
	for n := range s.Elements() {
		if l.selectors.Match(&mirror[n.Index()]) {
			matched[n.ID()] = true
		}
	}
	return matched
}
