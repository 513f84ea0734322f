// Package cspblocked finds what a Content Security Policy kept from being shown.
package cspblocked

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

// Check reports enforced violations that change how the page looks.
var Check = &analyze.Check{
	Name:    "csp-blocked",
	Summary: "The Content Security Policy blocked a style, font, image or media file",
	Doc: `Reports enforced violations of the style, font, image and media directives. There is one finding for each directive and
blocked host. Severity is high for one of the site's own stylesheets, and otherwise medium.

Left alone: report-only policies, other directives, and whatever a browser extension or the recorder added.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Events},
	AbstainsWhen: analyze.Borrowed,
	Run:          run,
}

var advice = map[string]string{
	"style-src":      "Add the origin to style-src, or give an inline style a nonce or hash.",
	"style-src-elem": "Add the origin to style-src, or give an inline style a nonce or hash.",
	"style-src-attr": "Move the style attributes into a stylesheet.",
	"font-src":       "Add the origin or scheme to font-src.",
	"img-src":        "Add the origin or scheme to img-src.",
	"media-src":      "Add the origin or scheme to media-src.",
}

func run(p *analyze.Pass) {
	p.Judged(replay.Node{})
	var violations []replay.Event
	counts := map[string]int{}
	for _, e := range p.Visit.Events() {
		if e.Type == "csp-violation" && advice[e.Name] != "" && slices.Contains(e.Flags, "enforce") && !slices.Contains(e.Flags, "tool") &&
			!fromExtension(e.URL) && !fromExtension(e.Source) {
			violations = append(violations, e)
			counts[keyOf(e, p.Snapshots[0])]++
		}
	}
	for _, e := range violations {
		s := p.Snapshots[max(0, slices.IndexFunc(p.Snapshots, func(s *replay.Snapshot) bool { return s.PageMS >= e.PageMS }))]
		severity := analyze.Medium
		if strings.HasPrefix(e.Name, "style-src") && strings.Contains(e.URL, "://") && analyze.SameSite(e.URL, s.URL) {
			severity = analyze.High
		}
		key := keyOf(e, p.Snapshots[0])
		p.Report(analyze.Fault{
			Node: requester(s, e), Snapshot: s, URL: e.URL, Key: key, PerPage: true, Severity: severity,
			Message:    fmt.Sprintf("The Content Security Policy's %s blocked %s", e.Name, describe(e.URL)),
			Measured:   map[string]any{"directive": e.Name, "blocked": e.URL, "violations": counts[key]},
			Suggestion: analyze.Suggestion{Note: advice[e.Name]},
		})
	}
}

func fromExtension(address string) bool {
	scheme, _, _ := strings.Cut(address, ":")
	return strings.HasSuffix(scheme, "-extension")
}

func keyOf(e replay.Event, s *replay.Snapshot) string {
	blocked, err := url.Parse(e.URL)
	switch {
	case err != nil || blocked.Host == "":
		return e.Name + " " + e.URL
	case analyze.SameSite(e.URL, s.URL):
		return e.Name + " self"
	}
	return e.Name + " " + blocked.Hostname()
}

func describe(blocked string) string {
	return cmp.Or(map[string]string{"inline": "an inline style", "data": "a data: URL", "blob": "a blob: URL"}[blocked], blocked)
}

// requester returns the element that the event names, or else one that asked for the blocked address.
func requester(s *replay.Snapshot, e replay.Event) replay.Node {
	if n := s.Node(e.Node); n.IsElement() && n.Tag() != "html" {
		return n
	}
	// For data: and blob: addresses the event holds only the scheme.
	is := func(address string) bool { return address == e.URL || strings.HasPrefix(address, e.URL+":") }
	for _, image := range s.Images() {
		if e.Name == "img-src" && image.State == "broken" && is(image.URL) {
			return s.Node(image.Node)
		}
	}
	for _, link := range s.Links() {
		if is(link.URL) {
			return s.Node(link.Node)
		}
	}
	for _, media := range s.MediaElements() {
		if e.Name == "media-src" && slices.ContainsFunc(media.SourceURLs, is) {
			return s.Node(media.Node)
		}
	}
	return replay.Node{}
}
