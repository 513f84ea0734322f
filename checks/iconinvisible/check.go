// Package iconinvisible finds controls whose only label is an icon that cannot be seen.
package iconinvisible

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/aim"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

var (
	ratio = analyze.Setting{Name: "ratio", Default: 1.2, Unit: ":1", Doc: "An icon whose strongest colour is below this contrast is reported. An unfilled star is often near 1.3."}
	hold  = analyze.Hold(1000)
)

// Check reports invisible icon-only controls.
var Check = &analyze.Check{
	Name:    "icon-invisible",
	Summary: "A control shows only an icon, in nearly the colour of its background",
	Doc: `Measures the fills and strokes of inline SVG, icon font glyphs, and the bars of a menu icon, in each control that came into view and has no visible text.
Severity is high.

Left alone: disabled controls, and controls that hold an image or a painted shape.

Abstains on sprites, gradients and filters, and where the background is not one known colour.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits},
	Styles:       []string{"fill", "stroke", "color", "background-color"},
	AbstainsWhen: analyze.Recoloured | analyze.StylesBlocked,
	Settings:     []analyze.Setting{ratio, hold},
	Run:          run,
}

func run(p *analyze.Pass) {
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		for _, control := range aim.Controls(p, s) {
			paints := iconPaints(p, control)
			if len(paints) == 0 || !aim.Reachable(control) {
				continue
			}
			background, reason := p.Background(control)
			strongest := 1.0
			for _, paint := range paints {
				c, known := colour.Parse(paint)
				if !known {
					reason = "unknown-icon-colour"
				}
				strongest = max(strongest, colour.Contrast(c, background))
			}
			if reason != "" {
				p.Abstain(control, reason)
				continue
			}
			if p.Judged(control); strongest < p.Value(ratio) {
				faults = append(faults, analyze.Fault{
					Node: control, Severity: analyze.High, Harm: -strongest, Threshold: p.Threshold(ratio), Properties: []string{"color", "fill"},
					Message:    fmt.Sprintf("The control's only icon has a contrast of %.2f:1 on %s", strongest, background.Hex()),
					Measured:   map[string]any{"ratio": strongest, "background": background.Hex()},
					Suggestion: analyze.Suggestion{Note: "Draw the icon in currentcolor, and give the control a colour of 3:1 or more against its background."},
				})
			}
		}
		return faults
	})
}

// isStroke recognises one bar of a menu icon that is built of boxes.
func isStroke(n replay.Node) bool {
	const mostPx, leastPx = 4, 12
	fill, _ := colour.Parse(n.Style("background-color"))
	r := n.Rect()
	return !n.IsText() && r.Height >= 1 && r.Height <= mostPx && r.Width >= leastPx && fill.Opaque() && !css.IsSet(n.Style("background-image")) && !css.IsSet(n.Style("box-shadow")) &&
		css.Px(n.Style("border-top-width"))+css.Px(n.Style("border-bottom-width")) == 0
}

// iconPaints returns the computed paints of a control's icons; none when it shows anything else.
func iconPaints(p *analyze.Pass, control replay.Node) (paints []string) {
	for n := range control.Descendants() {
		if n.Box() == nil || n.Style("visibility") != "visible" || p.Opacity(n) == 0 {
			continue
		}
		switch text := strings.TrimSpace(n.Text()); {
		case text != "" && p.Seen(n):
			if strings.ContainsFunc(text, func(r rune) bool { return !prose.IsIcon(r) }) {
				return nil
			}
			paints = append(paints, n.Style("color"))
		case n.Tag() == "use" || css.IsSet(n.Style("filter")):
			paints = append(paints, "unknown")
		case slices.Contains([]string{"path", "rect", "circle", "ellipse", "polygon", "polyline", "line"}, n.Tag()):
			paints = append(paints, slices.DeleteFunc([]string{n.Style("fill"), n.Style("stroke")}, func(paint string) bool { return !css.IsSet(paint) })...)
		// A clear bar that is pinned passes over every colour of the page.
		case isStroke(n) && (n.Snapshot().ScrollY == 0 || !p.Pinned(n).Exists()):
			paints = append(paints, n.Style("background-color"))
		case n.Tag() != "svg" && !n.IsText() && p.Paints(n):
			return nil
		}
	}
	return paints
}
