// Package adheavy finds pages that are mostly advertising.
package adheavy

import (
	"fmt"
	"math"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/sift"
	"github.com/pagereel/pagereel/replay"
)

const betterAds = "Better Ads Standards"

var (
	interstitial = analyze.Setting{Name: "interstitial", Default: 0.5, Unit: "of the screen", Source: betterAds, Doc: "One fixed ad, on top, of at least this size is reported."}
	sticky       = analyze.Setting{Name: "sticky", Default: 0.3, Unit: "of the screen", Source: betterAds, Doc: "One fixed ad of at least this size is reported."}
	density      = analyze.Setting{Name: "density", Default: 0.3, Unit: "of the page", Source: betterAds, Doc: "Ads that cover at least this much of the page are reported."}
	firstScreen  = analyze.Setting{Name: "first-screen", Default: 0.5, Unit: "of the screen", Doc: "Ads that cover at least this much of the first screen are reported."}
	hold         = analyze.Hold(2000)
)

// Check reports heavy advertising.
var Check = &analyze.Check{
	Name:    "ad-heavy",
	Summary: "Ads take over the page or the screen",
	Doc: `An ad is a visible box of at least 40 by 20 px whose id or class has a word such as "ad" or "sponsored", or that has an ad
network's attribute, or another site's frame in a standard ad size. The first of these reasons that holds is reported:
` + "`interstitial`, `sticky`, `density`, `first-screen`" + `. Severity is high for an interstitial, and otherwise medium.

Left alone: names that only contain the letters, such as "header" or "badge", wrappers larger than half the page, collapsed
slots, and the site's own frames.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits},
	AbstainsWhen: analyze.Zoomed | analyze.StylesBlocked | analyze.Component,
	Settings:     []analyze.Setting{interstitial, sticky, density, firstScreen, hold},
	Run:          run,
}

func run(p *analyze.Pass) {
	ads := sift.Elements(isAd)
	p.Judged(replay.Node{})
	p.Watch(p.Value(hold), func(s *replay.Snapshot) []analyze.Fault {
		if regions := regionsOf(p, s, ads(s)); len(regions) > 0 {
			return judge(p, s, regions)
		}
		return nil
	})
}

func judge(p *analyze.Pass, s *replay.Snapshot, regions []region) []analyze.Fault {
	screen, page := screenOf(s), pageOf(s)
	var first, flowing, pinned []replay.Rect
	var largest, largestFixed region
	for _, r := range regions {
		first = append(first, r.atTop.Intersect(screen))
		if r.fixed {
			pinned = append(pinned, r.atTop.Intersect(screen))
			if r.area(screen) > largestFixed.area(screen) {
				largestFixed = r
			}
		} else {
			flowing = append(flowing, r.onPage.Intersect(page))
		}
		if r.atTop.Area() > largest.atTop.Area() {
			largest = r
		}
	}
	fixedShare, firstShare := largestFixed.area(screen)/screen.Area(), unionArea(first)/screen.Area()
	pageShare := 1 - float64((1-unionArea(flowing)/page.Area())*(1-unionArea(pinned)/screen.Area()))

	fault := analyze.Fault{Node: largest.node, PerPage: true, Severity: analyze.Medium}
	var reason analyze.Setting
	switch {
	case largestFixed.fixed && fixedShare >= p.Value(interstitial) && onTop(largestFixed.node):
		reason, fault.Node, fault.Severity = interstitial, largestFixed.node, analyze.High
		fault.Message = fmt.Sprintf("An ad lies over the page and covers %.0f%% of the screen", 100*fixedShare)
	case largestFixed.fixed && fixedShare >= p.Value(sticky):
		reason, fault.Node = sticky, largestFixed.node
		fault.Message = fmt.Sprintf("A fixed ad covers %.0f%% of the screen", 100*fixedShare)
	case pageShare >= p.Value(density):
		reason, fault.Message = density, fmt.Sprintf("Ads cover %.0f%% of the page", 100*pageShare)
	case firstShare >= p.Value(firstScreen):
		reason, fault.Message = firstScreen, fmt.Sprintf("Ads cover %.0f%% of the first screen", 100*firstShare)
	default:
		return nil
	}
	for _, r := range regions {
		fault.Others = append(fault.Others, r.node)
	}
	share := func(x float64) float64 { return math.Round(100*x) / 100 }
	fault.Key, fault.Threshold = reason.Name, p.Threshold(reason)
	fault.Measured = map[string]any{"reason": reason.Name, "count": len(regions), "firstShare": share(firstShare), "pageShare": share(pageShare), "fixedShare": share(fixedShare)}
	fault.Suggestion.Note = "Show fewer or smaller ads: under 30% of the page, no fixed one over 30% of the screen, and none in front of the content."
	return []analyze.Fault{fault}
}

// onTop reads the sampled point nearest to n's centre.
func onTop(n replay.Node) bool {
	s, box := n.Snapshot(), n.ViewportRect().Intersect(screenOf(n.Snapshot()))
	inside := slices.DeleteFunc(slices.Clone(s.Hits()), func(hit replay.Hit) bool {
		return len(hit.Stack) == 0 || !box.Contains(float64(hit.X), float64(hit.Y))
	})
	if len(inside) == 0 {
		// Nothing was sampled anew, so the last answer stands.
		before := s.Previous()
		return before != nil && before.Node(n.ID()).Exists() && onTop(before.Node(n.ID()))
	}
	distance := func(hit replay.Hit) float64 {
		return math.Abs(float64(hit.X)-box.X-box.Width/2) + math.Abs(float64(hit.Y)-box.Y-box.Height/2)
	}
	nearest := slices.MinFunc(inside, func(a, b replay.Hit) int { return int(distance(a) - distance(b)) })
	return n.Contains(s.Node(nearest.Stack[0]))
}
