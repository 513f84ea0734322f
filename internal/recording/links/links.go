// Package links finds the links of a page for a crawl. A capture holds them
// scrubbed, so the recorder also hands them over as the page wrote them.
package links

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/safety"
)

// Link is where a link leads, and what it shows.
type Link struct {
	URL *url.URL
	// Names are its text, label and title, and those of its pictures.
	Names []string
	// Icon is the class names of a link that shows no word.
	Icon string
	// Sends is true when a script is meant to send it with another method than GET.
	Sends bool
}

// Acts reports whether merely following the link may change or destroy something.
func (l Link) Acts() bool { return l.Sends || safety.LinkActs(l.URL, l.Icon, l.Names...) }

// In returns the links among the nodes of one snapshot, whose parents come first.
func In(nodes []format.Node) []Link {
	type found struct {
		Link
		text, classes string
	}
	type place struct {
		// base is shared by the nodes of one document.
		base *url.URL
		link *found
	}
	var all []*found
	places := make(map[int32]place, len(nodes))
	for i := range nodes {
		node := &nodes[i]
		at := places[node.Parent]
		if node.Type == format.NodeDocument {
			at = place{base: resolve(at.base, node.Text)}
		}
		switch address := hrefOf(node, at.base); {
		case address == nil:
		case node.Tag == "base":
			*at.base = *address
		case !slices.Contains(node.AttrNames, "download"):
			method := attribute(node, "data-method") + attribute(node, "data-turbo-method")
			at.link = &found{Link: Link{URL: address, Sends: method != "" && !strings.EqualFold(method, "get")}}
			all = append(all, at.link)
		}
		places[node.ID] = at
		if link := at.link; link != nil && node.Type == format.NodeText {
			link.text += node.Text
		} else if link != nil {
			link.Names = append(link.Names, attribute(node, "aria-label"), attribute(node, "title"), attribute(node, "alt"))
			link.classes += " " + attribute(node, "class")
		}
	}
	links := make([]Link, len(all))
	for i, link := range all {
		if len(safety.Words(link.text)) == 0 {
			link.Icon = link.classes
		}
		link.Names = slices.DeleteFunc(append(link.Names, strings.TrimSpace(link.text)), func(name string) bool { return name == "" })
		links[i] = link.Link
	}
	return links
}

func hrefOf(node *format.Node, base *url.URL) *url.URL {
	if base == nil || node.Tag != "a" && node.Tag != "area" && node.Tag != "base" || !slices.Contains(node.AttrNames, "href") {
		return nil
	}
	return resolve(base, attribute(node, "href"))
}

func resolve(base *url.URL, reference string) *url.URL {
	if base == nil {
		base = &url.URL{}
	}
	address, _ := base.Parse(strings.TrimSpace(reference))
	return address
}

func attribute(node *format.Node, name string) string {
	if i := slices.Index(node.AttrNames, name); i >= 0 && i < len(node.AttrValues) {
		return node.AttrValues[i]
	}
	return ""
}

// Collector takes the links of each visit of one recording.
type Collector struct{ visits [][]Link }

// Set replaces the links of a visit.
func (c *Collector) Set(visit int32, links []Link) {
	for len(c.visits) <= int(visit) {
		c.visits = append(c.visits, nil)
	}
	c.visits[visit] = links
}

// Links returns the links, and false when no recorder on this machine has read the page.
func (c *Collector) Links() ([]Link, bool) { return slices.Concat(c.visits...), c.visits != nil }

type collectorKey struct{}

// Collect asks the recording that runs under the returned context for its links.
// A context carries the request, so that it is neither stored nor sent to a worker.
func Collect(ctx context.Context) (context.Context, *Collector) {
	collector := &Collector{}
	return context.WithValue(ctx, collectorKey{}, collector), collector
}

// CollectorOf returns the collector of Collect, or nil.
func CollectorOf(ctx context.Context) *Collector {
	collector, _ := ctx.Value(collectorKey{}).(*Collector)
	return collector
}
