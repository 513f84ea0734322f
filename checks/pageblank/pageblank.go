// Package pageblank finds pages whose main region shows nothing.
package pageblank

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

var (
	mediaSize = analyze.Setting{Name: "media-size", Default: 16, Unit: "px", Doc: "The least width and height at which a picture, drawing or field counts as content."}
	hold      = analyze.Hold(2000)
)

// Check reports a main region with no text and no media.
var Check = &analyze.Check{
	Name:    "page-blank",
	Summary: "The main region shows no text and no media.",
	Doc: `Looks in ` + "`main`" + `, or else in the body, for any text, image, drawing, video, frame or field that a visitor could see, through shadow
trees. The page is watched for five seconds of real time, and must still be blank after it was scrolled.

Not reported: a page with a dialog open over it. Undecided: a request is still in flight, or the recorder blocked a script or request
that might have filled the page. Also undecided, unless a script failed or threw: the region shows only a shape, such as a spinner or
a bar, as the story of one component does.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Assets, replay.Resources, replay.Events},
	AbstainsWhen: analyze.Component,
	Settings:     []analyze.Setting{mediaSize, hold},
	Run:          run,
}

func run(p *analyze.Pass) {
	last := p.Snapshots[len(p.Snapshots)-1]
	switch {
	case !blankRegion(p, last).Exists():
		p.Judged(replay.Node{})
	case len(p.Pending(last)) > 0:
		p.Abstain(replay.Node{}, "network-busy")
	case recorderMayBeCause(p):
		p.Abstain(replay.Node{}, "blocked-by-recorder")
	case !failedScript(p) && exceptions(p) == 0 && showsShape(p, blankRegion(p, last)):
		p.Abstain(replay.Node{}, "only-shapes")
	default:
		p.Watch(p.Value(hold), func(s *replay.Snapshot) []analyze.Fault {
			if region := blankRegion(p, s); region.Exists() {
				return []analyze.Fault{describe(p, region)}
			}
			return nil
		})
	}
}

func isMain(n replay.Node) bool { return n.Tag() == "main" || n.Attr("role") == "main" }

// blankRegion returns the page's main region if it shows nothing.
func blankRegion(p *analyze.Pass, s *replay.Snapshot) replay.Node {
	var main replay.Node
	for n := range s.Elements() {
		if !isMain(n) || n.Closest(replay.Node.IsDocument) != s.Document() {
			continue
		}
		if hasContent(p, n, nil) {
			return replay.Node{}
		}
		if !main.Exists() || (main.Rect().Empty() && !n.Rect().Empty()) {
			main = n
		}
	}
	switch {
	case !main.Rect().Empty() && !p.OpenLayer(s).Exists() && !p.Ignored(main) && !replacedByOthers(p, main):
		return main
	case main.Exists() && main.Rect().Empty() && !hasContent(p, s.HTML(), isFurniture):
		// A main that takes no room is blank only if nothing but the header and footer stands in its place.
		return main
	case hasContent(p, s.HTML(), nil):
		return replay.Node{}
	case s.Body().Exists():
		return s.Body()
	}
	return s.HTML()
}

// replacedByOthers reports whether a fixed screen with content of its own, such as a splash or a sign-in, fills the view.
func replacedByOthers(p *analyze.Pass, main replay.Node) bool {
	s := main.Snapshot()
	for n := range s.Elements() {
		if n.Style("position") == "fixed" && !n.Contains(main) && p.Shown(n).Area() >= s.Viewport().Area()/2 && hasContent(p, n, nil) {
			return true
		}
	}
	return false
}

func isFurniture(n replay.Node) bool {
	return slices.Contains([]string{"header", "footer", "nav", "aside"}, n.Tag()) ||
		slices.Contains([]string{"banner", "contentinfo", "navigation"}, n.Attr("role"))
}

func hasContent(p *analyze.Pass, region replay.Node, skip func(replay.Node) bool) bool {
	s := region.Snapshot()
	for i := region.Index(); i < region.End(); i++ {
		n := s.At(i)
		if skip != nil && skip(n) {
			i = n.End() - 1
		} else if n.Box() != nil && isContent(p, n) && p.Seen(n) {
			return true
		}
	}
	return false
}

func isContent(p *analyze.Pass, n replay.Node) bool {
	if (n.IsText() || n.IsPseudo()) && strings.TrimSpace(n.Text()) != "" {
		return true
	}
	if box := n.Rect(); n.IsText() || min(box.Width, box.Height) < p.Value(mediaSize) {
		return false
	}
	switch n.Tag() {
	case "svg", "canvas", "video", "audio", "iframe", "frame", "object", "embed", "input", "textarea", "select", "button", "progress", "meter":
		return true
	case "img":
		return slices.ContainsFunc(n.Snapshot().Images(), func(image replay.Image) bool { return image.Node == n.ID() && image.State != "empty" })
	}
	for _, address := range css.URLs(n.Style("background-image")) {
		if r := p.Response(address); r == nil || r.Status < 400 {
			return true
		}
	}
	return n.HasAttr("contenteditable")
}

// recorderMayBeCause is true when isolation kept out code or data, and none of the page's own scripts is missing.
func recorderMayBeCause(p *analyze.Pass) bool {
	return !failedScript(p) && slices.ContainsFunc(p.Requests(), func(r replay.Resource) bool {
		return fetched.KeptOut(r) && (r.Type == "script" || r.Type == "fetch" || r.Type == "xhr" || r.Type == "websocket")
	})
}

func failedScript(p *analyze.Pass) bool {
	return slices.ContainsFunc(p.Requests(), func(r replay.Resource) bool { return r.Type == "script" && r.Tool == "" && r.Status >= 400 })
}

func exceptions(p *analyze.Pass) (count int) {
	for _, e := range p.Visit.Events() {
		if e.Type == "exception" {
			count++
		}
	}
	return count
}

func describe(p *analyze.Pass, region replay.Node) analyze.Fault {
	elements := 0
	var hider replay.Node
	var property string
	for n := range region.Descendants() {
		if n.IsElement() {
			elements++
		} else if n.IsText() && !hider.Exists() && strings.TrimSpace(n.Text()) != "" && n.Parent().Tag() != "noscript" {
			hider, property = hiddenBy(n)
		}
	}
	fault := analyze.Fault{
		Node: region, PerPage: true, Severity: analyze.High, Threshold: p.Threshold(hold),
		Message:    fmt.Sprintf("The page is blank: %s shows no text and no media.", p.Selector(region)),
		Measured:   map[string]any{"region": region.Tag(), "elements": elements, "exceptions": exceptions(p), "scriptFailed": failedScript(p)},
		Suggestion: analyze.Suggestion{Note: "Fix the script that failed to load or threw, and render a fallback from an error boundary."},
	}
	if hider.Exists() {
		shown := map[string]string{"opacity": "1", "visibility": "visible", "display": "block"}[property]
		fault.Message = fmt.Sprintf("The page is blank: the text of %s is hidden by %s on %s.", p.Selector(region), property, p.Selector(hider))
		fault.Measured["hiddenBy"], fault.Measured["hiddenOn"] = property, p.Selector(hider)
		fault.Rule = p.LikelyRule(hider, "", property)
		fault.Suggestion = analyze.Suggestion{Selector: p.Selector(hider), CSS: property + ": " + shown + ";", Note: "Make shown the default state, and animate from hidden."}
	}
	return fault
}

// hiddenBy returns the outermost element that hides a text, and the property that does it.
func hiddenBy(text replay.Node) (hider replay.Node, property string) {
	for n := range text.Parent().Lineage() {
		switch {
		case !n.IsElement():
		case n.Style("opacity") == "0":
			hider, property = n, "opacity"
		case n.Style("visibility") == "hidden":
			hider, property = n, "visibility"
		case n.Box() == nil && text.Box() == nil:
			hider, property = n, "display"
		}
	}
	return hider, property
}
