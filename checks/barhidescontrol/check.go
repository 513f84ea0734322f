// Package barhidescontrol finds the last controls of a page under a permanent bar that has links.
package barhidescontrol

import (
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/aim"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/replay"
)

var (
	maxHeight = analyze.Setting{Name: "max-height", Default: 0.4, Unit: "of the viewport", Doc: "A taller cover is not a bar."}
	hold      = analyze.Hold(1000)
)

// Check reports controls under a bar that cannot be dismissed.
var Check = &analyze.Check{
	Name:    "bar-hides-control",
	Summary: "A fixed bar with links of its own hides a control at the end of the page",
	Doc: "Covers what `control-unreachable` leaves out" + `: with the page scrolled to its end, a control in the lower half of the screen lies wholly
under a fixed bar that holds links. Severity is high.

Left alone: a bar that may be dismissed, because it has a button, a link that goes nowhere, or words of consent; and dialogs.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits},
	AbstainsWhen: analyze.Zoomed | analyze.StylesBlocked,
	Settings:     []analyze.Setting{maxHeight, hold},
	Run:          run,
}

func run(p *analyze.Pass) {
	p.Abstain(replay.Node{}, "end-not-reached")
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		if s.ScrollY+s.InnerHeight < s.ScrollHeight-2 {
			return nil
		}
		p.Judged(replay.Node{})
		for _, control := range aim.Controls(p, s) {
			bar, height := aim.Cover(control, p.Pinned), float64(s.InnerHeight)
			if !bar.Exists() || bar.Rect().Height > p.Value(maxHeight)*height || control.ViewportRect().Y < height/2 || canScrollOn(control) || !permanent(p, bar) {
				continue
			}
			faults = append(faults, analyze.Fault{
				Node: control, Severity: analyze.High, Message: fmt.Sprintf("The control stays under %s at the end of the page", analyze.Label(bar)),
				Measured: map[string]any{"bar": analyze.Label(bar), "height": bar.Rect().Height}, Rule: p.LikelyRule(bar, "", "position"),
				Suggestion: analyze.Suggestion{Selector: "body", CSS: fmt.Sprintf("padding-bottom: %.0fpx;", height-bar.ViewportRect().Y)},
			})
		}
		return faults
	})
}

func canScrollOn(control replay.Node) bool {
	return control.Closest(func(n replay.Node) bool {
		overflow := n.Style("overflow-y")
		return n.IsElement() && n.Tag() != "html" && (overflow == "auto" || overflow == "scroll") && n.Box().ScrollY+n.Box().ClientHeight < n.Box().ScrollHeight-2
	}).Exists()
}

// permanent reports whether a bar has links, and nothing that could send it away.
func permanent(p *analyze.Pass, bar replay.Node) bool {
	links := 0
	for n := range bar.Descendants() {
		if analyze.IsDialog(n) {
			return false
		}
		if !analyze.Interactive(n) || !p.Seen(n) {
			continue
		}
		if href := n.Attr("href"); n.Tag() != "a" || n.HasAttr("role") || href == "" || href == "#" || strings.HasPrefix(href, "javascript:") {
			return false
		}
		links++
	}
	return links > 0 && !analyze.IsDialog(bar) && !intent.Dismissible(bar)
}
