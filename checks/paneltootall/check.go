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
			if lost := firstLost(p, n); lost.Exists() {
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

func firstLost(p *analyze.Pass, panel replay.Node) replay.Node {
	excuses := func(n replay.Node) bool {
		_, clips := p.Clips(n)
		return (clips && (n != panel || n.Style("overflow-y") != "hidden")) || analyze.IsDialog(n) || css.IsSet(n.Style("transform")) || css.IsSet(n.Style("translate")) ||
			n.Attr("aria-hidden") == "true" || n.HasAttr("inert") || (n.Tag() == "details" && !n.HasAttr("open"))
	}
	for n := range panel.Descendants() {
		if analyze.Focusable(n) && !n.Rect().Empty() && n.ViewportRect().Y >= float64(n.Snapshot().InnerHeight) &&
			n.Style("visibility") == "visible" && p.Opacity(n) > 0 && !panel.Contains(n.Parent().Closest(excuses)) {
			return n
		}
	}
	return replay.Node{}
}
