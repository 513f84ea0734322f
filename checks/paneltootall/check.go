// Package paneltootall finds fixed panels whose last controls lie below the screen.
package paneltootall

import (
	"fmt"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/sift"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

var hold = analyze.Hold(1000)

// Check reports fixed panels that cannot be scrolled to their end.
var Check = &analyze.Check{
	Name:    "panel-too-tall",
	Summary: "A fixed panel is taller than the screen and does not scroll",
	Doc: `Reports a fixed panel that starts in the upper half of the screen and has a control wholly below it, outside any scroller.
Severity is high.

Left alone: dialogs, which are ` + "`dialog-covered`" + `'s, and transformed panels, such as sheets that slide up or pages that a script scrolls.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes},
	AbstainsWhen: analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{hold},
	Run:          run,
}

func run(p *analyze.Pass) {
	panels := sift.Elements(func(n replay.Node) bool { return n.Style("position") == "fixed" && n.Tag() != "body" })
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		for _, n := range panels(s) {
			if p.ContainingBlock(n) != s.Document() || !p.Visible(n) ||
				n.ViewportRect().Y > float64(s.InnerHeight)/2 || p.Shown(n).Width < n.Rect().Width/2 || p.Animating(n) {
				continue
			}
			p.Judged(n)
			if lost := firstLost(p, n, n); lost.Exists() {
				faults = append(faults, analyze.Fault{
					Node: n, Severity: analyze.High, Harm: lost.ViewportRect().Y, Message: fmt.Sprintf("%s lies below the screen in a fixed panel that does not scroll", analyze.Describe(lost)),
					Measured:   map[string]any{"control": analyze.Label(lost), "top": lost.ViewportRect().Y, "screenHeight": s.InnerHeight},
					Suggestion: analyze.Suggestion{CSS: "max-height: 100dvh; overflow-y: auto;"}, Properties: []string{"position"},
				})
			}
		}
		return faults
	})
}

// firstLost returns the first control under n that lies below the screen, short of anything that excuses it.
func firstLost(p *analyze.Pass, panel, n replay.Node) replay.Node {
	_, clips := p.Clips(n)
	if (clips && (n != panel || n.Style("overflow-y") != "hidden")) || analyze.IsDialog(n) || css.IsSet(n.Style("transform")) || css.IsSet(n.Style("translate")) ||
		n.Attr("aria-hidden") == "true" || n.HasAttr("inert") || (n.Tag() == "details" && !n.HasAttr("open")) {
		return replay.Node{}
	}
	for child := range n.Children() {
		if child.IsText() {
			continue
		}
		below := !child.Rect().Empty() && child.ViewportRect().Y >= float64(n.Snapshot().InnerHeight)
		if below && analyze.Focusable(child) && child.Style("visibility") == "visible" && p.Opacity(child) > 0 {
			return child
		}
		if lost := firstLost(p, panel, child); lost.Exists() {
			return lost
		}
	}
	return replay.Node{}
}
