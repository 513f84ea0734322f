package layoutshift

import (
	"fmt"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

const (
	causeImage    = "unsized-image"
	causeInserted = "inserted-content"
	causeFont     = "font-swap"
	causeUnknown  = "unknown"
	causeRecorder = "recorder"

	// How long before a shift each cause can lie.
	arrivalMS = 500
	fontMS    = 100
	// Events reach the log by different roads, so their order is not exact.
	slackMS = 100
)

type cause struct {
	tag     string
	culprit replay.Node
}

func causeOf(p *analyze.Pass, shift replay.Event, moved replay.Node) cause {
	s := moved.Snapshot()
	before := func(ms, limit float64) bool { return ms <= shift.PageMS+slackMS && shift.PageMS-ms <= limit }
	above := func(n replay.Node) bool { return n.Box() != nil && n.Rect().Y <= moved.Rect().Y && n != moved }
	for _, image := range s.Images() {
		n, response := s.Node(image.Node), p.Response(image.URL)
		if response == nil || !above(n) || (!before(response.EndPageMS, arrivalMS) && !before(response.ResponsePageMS, arrivalMS)) {
			continue
		}
		if response.Tool == replay.ToolBlocked {
			return cause{causeRecorder, n}
		}
		if image.State == "loaded" && n.Style("aspect-ratio") == "auto" && !n.HasAttr("height") && n.Rect().Height >= 50 {
			return cause{causeImage, n}
		}
	}
	found := cause{tag: causeUnknown}
	for _, e := range p.Visit.Events() {
		if e.Type == "fonts-loaded" && before(e.PageMS, fontMS) && found.tag == causeUnknown {
			found.tag = causeFont
		}
		if e.Type != "mutation" || !before(e.PageMS, arrivalMS) {
			continue
		}
		for _, id := range e.Nodes {
			if n := s.Node(id); above(n) && !n.Contains(moved) && n.Style("position") != "fixed" && n.Rect().Height > found.culprit.Rect().Height {
				found = cause{causeInserted, n}
			}
		}
	}
	return found
}

// shared names the cause alike on every page that has it. An unknown one goes by the region that it moves.
func (c cause) shared(region replay.Node) string {
	switch {
	case c.tag == causeFont:
		return c.tag
	case c.culprit.Exists():
		return c.tag + " " + analyze.Label(c.culprit)
	}
	return c.tag + " " + analyze.Label(region)
}

func (c cause) words() string {
	switch c.tag {
	case causeImage:
		return " when an image with no reserved space loads"
	case causeInserted:
		return " when " + analyze.Describe(c.culprit) + " is inserted above it"
	case causeFont:
		return " when a web font replaces its fallback"
	}
	return ""
}

func (c cause) suggestion(p *analyze.Pass) analyze.Suggestion {
	box := c.culprit.Rect()
	switch c.tag {
	case causeImage:
		return analyze.Suggestion{
			Selector: p.Selector(c.culprit), CSS: fmt.Sprintf("aspect-ratio: %.0f / %.0f;", box.Width, box.Height),
			Note: "Or give the image width and height attributes.",
		}
	case causeInserted:
		if slot := c.culprit.Parent(); slot.Rect().Height < 2*box.Height {
			return analyze.Suggestion{Selector: p.Selector(slot), CSS: fmt.Sprintf("min-height: %.0fpx;", slot.Rect().Height), Note: "Reserve the space before the content arrives."}
		}
		return analyze.Suggestion{Note: fmt.Sprintf("Render a slot with min-height: %.0fpx for %s from the start, or lay it over the page.", box.Height, p.Selector(c.culprit))}
	case causeFont:
		return analyze.Suggestion{Note: "Preload the font, or match its metrics in the fallback with size-adjust."}
	}
	return analyze.Suggestion{Note: "Reserve the space of whatever appears or grows above it, and animate with transform."}
}
