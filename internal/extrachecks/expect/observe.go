package expect

import (
	"cmp"
	"errors"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/web/address"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// The properties that are learned. A finding names only the first that an element breaks.
const (
	visible   = "visible"
	clickable = "clickable"
	loaded    = "loaded"
	readable  = "readable"
)

var properties = []string{visible, clickable, loaded, readable}

const (
	minImagePx = 48
	// Text counts as readable from 3:1, the least that WCAG asks of any text.
	readableRatio = 3
)

var needs = []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits, replay.Assets, replay.Resources}

// Observation is one property of one element in one page view.
type Observation struct {
	Capture  string `json:"capture_id"`
	Route    string `json:"route"`
	Element  string `json:"element"`
	Property string `json:"property"`
	Held     bool   `json:"held"`
}

// Observe returns what a capture shows of its elements before any input. What cannot be decided is left out.
func Observe(capture *replay.Capture) (observations []Observation, err error) {
	probe := &analyze.Check{Name: "observe", Needs: needs, AbstainsWhen: misleading, Run: func(p *analyze.Pass) {
		snapshots := atRest(p)
		if len(snapshots) == 0 {
			return
		}
		s := snapshots[len(snapshots)-1]
		for _, e := range keyed(s) {
			for _, property := range properties {
				if broken, decided := read(p, e.Node, property); decided {
					observations = append(observations, Observation{capture.Manifest.ID, routeOf(s), e.key, property, broken == ""})
				}
			}
		}
	}}
	analyzer, err := analyze.New([]*analyze.Check{probe}, analyze.Config{})
	if err != nil {
		return nil, err
	}
	result, err := analyzer.Run(capture)
	if err == nil && result.Statuses[0].Outcome == analyze.Failed {
		err = errors.New(result.Statuses[0].Error)
	}
	return observations, err
}

const misleading = analyze.Recoloured | analyze.Translated | analyze.Zoomed | analyze.StylesBlocked

func routeOf(s *replay.Snapshot) string {
	return cmp.Or(address.KeyOf(s.PageView().Capture().Manifest.URL), walk.Page(walk.Route(s.URL)))
}

// atRest returns the snapshots of a page as it loaded, before any input could hide things on purpose.
func atRest(p *analyze.Pass) []*replay.Snapshot {
	if p.Visit != p.Capture.Visits()[0] {
		return nil
	}
	end := slices.IndexFunc(p.Snapshots, func(s *replay.Snapshot) bool {
		return s.Reason != replay.ReasonSettled && s.Reason != replay.ReasonReread
	})
	if end < 0 {
		return p.Snapshots
	}
	return p.Snapshots[:end]
}

type element struct {
	replay.Node
	key string
}

// keyed returns the controls, headings, images and main region that have a key of their own.
func keyed(s *replay.Snapshot) (elements []element) {
	holders := map[string]int{}
	for n := range s.Elements() {
		if key := keyOf(n); key != "" {
			holders[key]++
			elements = append(elements, element{n, key})
		}
	}
	return slices.DeleteFunc(elements, func(e element) bool { return holders[e.key] > 1 })
}

// keyOf names an element by its id, its test id, or its tag and name. The name
// is read from the markup, so that an element keeps its key when it is not drawn.
func keyOf(n replay.Node) string {
	const maxNameRunes = 60
	if !analyze.Interactive(n) && !slices.Contains([]string{"h1", "h2", "h3", "h4", "h5", "h6", "img", "main"}, n.Tag()) {
		return ""
	}
	if label := analyze.Label(n); label == "#"+css.Ident(n.Attr("id")) || n.Attr("data-testid") != "" {
		return label
	}
	if n.Tag() == "main" {
		return "main"
	}
	name := []rune(words.Collapse(cmp.Or(n.Attr("aria-label"), n.Attr("alt"), n.Attr("name"), n.TextContent())))
	if len(name) == 0 {
		return ""
	}
	return n.Tag() + " " + css.Quote(string(name[:min(len(name), maxNameRunes)]))
}

// read says how n lacks a property; "" when it has it.
func read(p *analyze.Pass, n replay.Node, property string) (broken string, decided bool) {
	if p.Animating(n) {
		return "", false
	}
	if property == visible {
		if !p.Seen(n) {
			return "it cannot be seen", true
		}
		return "", n.Tag() != "img" || min(n.Rect().Width, n.Rect().Height) >= minImagePx
	}
	// An open dialog covers and dims the page on purpose.
	if layer := p.OpenLayer(n.Snapshot()); !p.Seen(n) || analyze.IsDialog(layer) && !layer.Contains(n) {
		return "", false
	}
	switch property {
	case clickable:
		return readClickable(p, n)
	case loaded:
		return readLoaded(p, n)
	}
	if !analyze.OwnText(n).Exists() || p.TextHits(n) == nil || analyze.Disabled(n) {
		return "", false
	}
	c, reason := p.Contrast(n, readableRatio)
	if reason == "" && c.Ratio < readableRatio {
		broken = "its text is " + c.Text.Hex() + " on " + c.Background.Hex()
	}
	return broken, reason == ""
}

func readClickable(p *analyze.Pass, n replay.Node) (broken string, decided bool) {
	if !analyze.Interactive(n) || analyze.Disabled(n) {
		return "", false
	}
	for _, hit := range n.Hits() {
		if hit.Purpose != replay.HitControl || len(hit.Stack) == 0 {
			continue
		}
		switch top := n.Snapshot().Node(hit.Stack[0]); {
		case !top.Exists():
			return "", false
		case n.Contains(top) || top.Closest(func(above replay.Node) bool { return above.Tag() == "label" }).Exists():
			return "", true
		case n.Style("pointer-events") == "none":
			return "it ignores the pointer", true
		default:
			// A link that wraps, or is clipped by its scroller, is not under its own centre.
			return "its centre is covered by " + p.Selector(top), !top.Contains(n) && slices.Contains(hit.Stack, n.ID())
		}
	}
	return "", false
}

func readLoaded(p *analyze.Pass, n replay.Node) (broken string, decided bool) {
	for _, image := range n.Snapshot().Images() {
		if image.Node != n.ID() || image.State != "loaded" && image.State != "broken" {
			continue
		}
		if image.State == "loaded" {
			return "", min(n.Rect().Width, n.Rect().Height) >= minImagePx
		}
		response := p.Response(image.URL)
		return "its image did not load", response != nil && response.Tool == ""
	}
	return "", false
}
