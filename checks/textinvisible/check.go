// Package textinvisible finds text in nearly the colour of what lies behind it.
package textinvisible

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

var (
	ratio = analyze.Setting{Name: "ratio", Default: 1.5, Unit: ":1", Source: "WCAG 2.2 contrast ratio; below 1.5 text is gone, not merely faint",
		Doc: "Text below this contrast is reported."}
	displayRatio = analyze.Setting{Name: "display-ratio", Default: 1.15, Unit: ":1", Source: "WCAG 2.2 contrast ratio; pale display lettering is a common design",
		Doc: "The limit for lettering of `display-size` or more. It moves in proportion when `ratio` is changed."}
	displaySize = analyze.Setting{Name: "display-size", Default: 72, Unit: "px", Doc: "The font size from which `display-ratio` applies."}
	minSize     = analyze.Setting{Name: "min-size", Default: 6, Unit: "px", Doc: "Smaller text is not judged."}
	usePixels   = analyze.Setting{Name: "pixels", Default: 1, Doc: "0 leaves screenshots undecoded, which is faster and abstains more."}
	hold        = analyze.Hold(1000)
	stateHold   = analyze.Setting{Name: "state-hold", Default: 250, Unit: "ms", Doc: "How long the fault must last under hover or focus."}
)

// Check reports text that cannot be seen.
var Check = &analyze.Check{
	Name:    "text-invisible",
	Summary: "Text in nearly the colour of its background, at rest, on hover or on focus",
	Doc: `Measures each text element that came into view against the layers that the browser found under it. A control that is
readable at rest is also measured hovered and focused. Severity is high. The suggested colour keeps the hue and reaches 4.5:1,
or 3:1 for large text.

Left alone: gradient text, text with an outline or a shadow that shows, a transparent copy under the same text, a label hidden behind a spinner,
text that appears on hover, faint separators and other symbols, disabled controls and their labels, what ignores the pointer
under a class that ends in "disabled", anything under ` + "`aria-busy`" + `,
form field values, SVG text, icon glyphs and emoji.

Where the background is not one known colour, as on a photo or gradient, the screenshot decides: text is readable when half of
its line stands out from its colour, and is reported, with the basis "pixels", when no more than 2% does. The screenshot also
clears hovered or focused text that it shows to be readable.

Abstains between those two, and where the text is covered, animating, part of a page that a backdrop dims, or was not read again when
a hover restyled what lies around it. Faint text is not reported under partial opacity, a filter
or a blend mode, over a video or canvas, or over an image that did not load.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Hits},
	Styles:       []string{"color", "background-color", "background-image", "font-size", "text-shadow"},
	AbstainsWhen: analyze.Recoloured | analyze.StylesBlocked,
	Settings:     []analyze.Setting{ratio, displayRatio, displaySize, minSize, usePixels, hold, stateHold},
	Run:          run,
}

type judge struct {
	*analyze.Pass
	limit   float64
	palette colour.Palette
	// cleared holds what pixels have shown to be readable, which spares decoding further screenshots for it.
	cleared map[look]bool
}

func run(p *analyze.Pass) {
	j := judge{p, p.Value(ratio), colour.Palette{}, map[look]bool{}}
	var faults []analyze.Fault
	p.Watch(p.Value(hold), func(s *replay.Snapshot) []analyze.Fault {
		texts := slices.Concat(prose.InView(p, s, faults), p.TextOffScreen(s))
		if prose.Probing(s) {
			texts = append(texts, slices.DeleteFunc(textsInState(p, s), func(n replay.Node) bool { return slices.Contains(texts, n) })...)
		}
		faults = nil
		for _, n := range texts {
			if fault, found := j.text(n); found {
				faults = append(faults, fault)
			}
		}
		return faults
	})
}

func (j judge) text(n replay.Node) (fault analyze.Fault, found bool) {
	c, reason := j.Contrast(n, j.limit)
	if reason == "" && c.Ratio >= j.limit {
		j.Judged(n)
		return fault, false
	}
	// The skip rules cost more than the measurement, so only doubtful text meets them.
	size := css.Px(analyze.OwnText(n).Style("font-size"))
	if size < j.Value(minSize) || drawnOtherwise(j.Pass, n, c, reason == "") || prose.Exempt(j.Pass, n) {
		return fault, false
	}
	if j.Animating(n) {
		reason = "animating"
	}
	if onAnothersScrim(j.Pass, n) {
		j.Abstain(n, "dimmed-page")
		return fault, false
	}
	if staleStyle(n, c.Layer) {
		j.Abstain(n, "stale-style")
		return fault, false
	}
	look := lookOf(n)
	if reason != "" && j.cleared[look] {
		return fault, false
	}
	basis := ""
	if reason != "" {
		basis = "pixels"
		c, reason = j.fromPixels(n, c, reason)
		j.cleared[look] = reason == "" && c.Ratio >= j.limit
	}
	if reason != "" {
		j.Abstain(n, reason)
		return fault, false
	}
	j.Judged(n)
	threshold := j.Threshold(ratio)
	if size >= j.Value(displaySize) {
		threshold = j.Threshold(displayRatio)
		threshold.Value = min(j.limit, threshold.Value*max(1, j.limit/ratio.Default))
	}
	if c.Ratio >= threshold.Value || hiddenOnPurpose(j.Pass, n, c) {
		return fault, false
	}
	fault = j.describe(n, c, size, threshold)
	if fault.State != "" && j.readableInPicture(n, c) {
		return fault, false
	}
	if basis != "" {
		fault.Basis, fault.Measured["backgroundFrom"] = basis, "screenshot"
	}
	return fault, true
}

// look is an element in one style, at one place in the document.
type look struct {
	node, style int32
	y           float64
}

func lookOf(n replay.Node) look { return look{n.ID(), n.StyleID(), n.Rect().Y} }

func (j judge) describe(n replay.Node, c analyze.Contrast, size float64, threshold *analyze.Threshold) analyze.Fault {
	text := analyze.OwnText(n)
	weight := css.Px(text.Style("font-weight"))
	target := max(4.5, j.limit)
	if prose.Large(text) {
		target = max(3, j.limit)
	}
	var points [][2]float32
	for _, hit := range j.TextHits(n) {
		points = append(points, [2]float32{hit.X, hit.Y})
	}
	fault := analyze.Fault{
		Node: n, State: j.state(n), Severity: analyze.High, Harm: -c.Ratio, Threshold: threshold,
		Message: fmt.Sprintf("Text is %s on %s, a contrast of %.2f:1", c.Text.Hex(), c.Background.Hex(), c.Ratio),
		Measured: map[string]any{
			"ratio": c.Ratio, "text": analyze.Name(text), "color": text.Style("color"), "foreground": c.Text.Hex(), "background": c.Background.Hex(),
			"backgroundFrom": cmp.Or(analyze.Label(c.Layer), "canvas"), "fontSize": size, "fontWeight": weight, "points": points,
		},
		Suggestion: analyze.Suggestion{CSS: "color: " + j.palette.Readable(c.Text, c.Background, target).Hex() + ";", Note: "Set the colour and the background together, in one rule."},
		Properties: []string{"color", "-webkit-text-fill-color"},
	}
	if fill := text.Style("-webkit-text-fill-color"); fill != "" && fill != text.Style("color") {
		fault.Suggestion.CSS += " -webkit-text-fill-color: currentcolor;"
	}
	if j.Capture.Manifest.Profile.Dark {
		fault.Suggestion.Note = "If this only happens in dark mode, give the background a dark variant too, or remove a prefers-color-scheme block that the site has no design for."
	}
	if fault.State != "" {
		fault.Message += " on " + fault.State
		fault.HoldMS = max(j.Value(stateHold), 1e-9)
		if control, _ := controlInState(n); control != n {
			fault.Suggestion.Selector = fmt.Sprintf("%s%s %s", j.Selector(control), pseudoClasses[fault.State], analyze.Label(n))
		}
		if rest := restingTwin(j.Pass, n); rest.Style("color") == n.Style("color") && c.Layer.Exists() {
			fault.Rule = j.LikelyRule(c.Layer, fault.State, "background-color", "background")
		}
	}
	return fault
}
