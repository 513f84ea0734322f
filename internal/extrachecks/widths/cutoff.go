package widths

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

const (
	// cutPx is about one letter.
	cutPx = 8
	// Lettering of this size bleeds off the edge by design.
	displayPx = 72
	holdMS    = 1000
)

// CutOff reports text that lies past the edge of a page which cannot be
// scrolled sideways. It runs on the captures of a search, and on no others.
var CutOff = &analyze.Check{
	Name:         "content-cut-off",
	Summary:      "Text lies past the edge of a page that hides its overflow",
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes},
	Styles:       []string{"direction", "transform", "translate", "font-size"},
	AbstainsWhen: analyze.Translated | analyze.Zoomed | analyze.StylesBlocked,
	Run: func(p *analyze.Pass) {
		p.Judged(replay.Node{})
		p.Watch(holdMS, func(s *replay.Snapshot) []analyze.Fault { return cutOff(p, s) })
	},
}

func cutOff(p *analyze.Pass, s *replay.Snapshot) (faults []analyze.Fault) {
	if s.ScrollX != 0 || !slices.ContainsFunc([]replay.Node{s.HTML(), s.Body()}, func(root replay.Node) bool {
		return root.Style("overflow-x") == "hidden" || root.Style("overflow-x") == "clip"
	}) {
		return nil
	}
	beyond := func(n replay.Node) float64 {
		if s.Body().Style("direction") == "rtl" {
			return -n.ViewportRect().X
		}
		return n.ViewportRect().Right() - float64(s.ClientWidth)
	}
	for text := range s.Body().Descendants() {
		if !text.IsText() || text.Rect().Empty() || beyond(text) < cutPx || !meantToBeRead(p, text) {
			continue
		}
		outermost := text
		for above := range text.Lineage() {
			if above != s.Body() && above != s.HTML() && above.IsElement() && above.Box() != nil && beyond(above) > 1 {
				outermost = above
			}
		}
		box := outermost.Rect()
		if parked := beyond(outermost) >= box.Width-1 && box.Height > height/2; parked {
			continue
		}
		// Which item of a row is cut depends on the width, so the row is named.
		if outermost.IsText() || box.Width <= outermost.Parent().Rect().Width {
			outermost = outermost.Parent()
		}
		if !slices.ContainsFunc(faults, func(f analyze.Fault) bool { return f.Node == outermost }) {
			faults = append(faults, analyze.Fault{
				Node: outermost, Severity: analyze.Medium, Harm: beyond(text), Properties: []string{"width", "min-width", "white-space", "flex-wrap"},
				Message:    fmt.Sprintf("%s runs %.0f px past the edge of a page that cannot be scrolled sideways", analyze.Describe(text), beyond(text)),
				Measured:   map[string]any{"beyond": math.Round(beyond(text))},
				Suggestion: analyze.Suggestion{Note: "Let it wrap or shrink, or scroll by itself with overflow-x: auto."},
			})
		}
	}
	return faults
}

// meantToBeRead leaves out what a design moves off the page or clips itself, such as a drawer, a carousel or a ticker.
func meantToBeRead(p *analyze.Pass, text replay.Node) bool {
	s := text.Snapshot()
	if strings.TrimSpace(text.Text()) == "" || text.Style("visibility") != "visible" || css.Px(text.Style("font-size")) >= displayPx ||
		p.Opacity(text.Parent()) == 0 || p.Animating(text.Parent()) || p.Ignored(text.Parent()) {
		return false
	}
	return !text.Parent().Closest(func(above replay.Node) bool {
		if above == s.Body() || above == s.HTML() || !above.IsElement() {
			return false
		}
		clips, _ := p.Clips(above)
		position := above.Style("position")
		return clips || position == "absolute" || position == "fixed" || css.IsSet(above.Style("transform")) || css.IsSet(above.Style("translate")) ||
			above.Attr("aria-hidden") == "true" || above.HasAttr("inert") || above.Tag() == "iframe"
	}).Exists()
}
