// Package thememismatch finds text that has kept the colour of the other theme.
package thememismatch

import (
	"fmt"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/cssvarundefined"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/checks/textinvisible"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/replay"
)

var (
	ratio = analyze.Setting{Name: "ratio", Default: 2, Unit: ":1", Doc: "Text of the other theme is reported below this contrast."}
	hold  = analyze.Hold(1000)
)

// Check reports colours of the other theme.
var Check = &analyze.Check{
	Name:    "theme-mismatch",
	Summary: "Text for a light page lies on a dark one, or a field's text is in the colour of the field",
	Doc: `Covers what ` + "`text-invisible`" + ` leaves out: text on a dark background whose colour would be well readable on white, as a default blue link or a
dark grey is, a dark page's text on a box that has stayed white, the text in a field or in a chart, a black drawing on a dark background, and a logo in the colour of what lies behind it. The screenshot must agree. In a dark profile,
a panel that is white where its like are dark is reported too. Severity is high, and medium for a drawing, a logo or a panel.

Left alone: disabled, translucent and outlined text, and text on pictures. Abstains where no screenshot shows the text.`,
	Needs:        []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes},
	AbstainsWhen: analyze.Recoloured | analyze.StylesBlocked,
	Settings:     []analyze.Setting{ratio, hold},
	YieldsTo:     []*analyze.Check{textinvisible.Check, cssvarundefined.Check},
	Run:          run,
}

const (
	// A background is dark up to this luminance, and text is for a light page from this contrast on white.
	darkLuminance, onWhite = 0.05, 8.5
	// Below this contrast the text of a field is gone in any theme.
	goneRatio = 1.5
)

func run(p *analyze.Pass) {
	scene.Watch(p, p.Value(hold), func(s *scene.Scene) (faults []analyze.Fault) {
		limit, isDarkPage := p.Value(ratio), s.Items[0].Inside().Luminance() <= darkLuminance
		for _, it := range s.Items {
			if it.Tag == "svg" && it.Backdrop.Luminance() <= darkLuminance && isBlackMark(s, it) {
				faults = append(faults, markFault(s, it))
			} else if it.IsPicture() && intent.IsLogo(it) && isLostLogo(s, it) {
				faults = append(faults, logoFault(it))
			} else if isDarkPage && p.Capture.Manifest.Profile.Dark && staysWhite(s, it) {
				faults = append(faults, panelFault(it))
			}
			if it.Text == "" || !it.Inked() || it.Patterned || (!it.IsField() && !it.InDrawing && it.Backdrop.G > 96 && !isDarkPage) {
				continue
			}
			text, contrast, suspect := measure(s, it, limit)
			// Pixels are dear, so none are decoded for what text-invisible speaks of.
			if !suspect || p.FindsAt(textinvisible.Check, it.Element().Node) {
				continue
			}
			area := it.Inner(true)
			if it.IsText() {
				area = it.Letters(it.Lines[0])
			} else {
				area.Width = min(area.Width/2, 3*it.FontSize)
			}
			if colours := s.Colours(it, area); len(colours) == 0 {
				p.Abstain(it.Element().Node, "not-pictured")
			} else if drawnContrast(colours) < 1.2*limit && colour.Contrast(colours[len(colours)/2], it.Inside()) < goneRatio {
				faults = append(faults, faultOf(s, it, text, contrast))
			}
		}
		return faults
	})
}

// drawnContrast leaves out a hundredth of the pixels at each end, where a JPEG's ringing overshoots the edges of letters.
func drawnContrast(colours []analyze.Colour) float64 {
	ringing := len(colours) / 100
	return colour.Contrast(colours[len(colours)-1-ringing], colours[ringing])
}

// isBlackMark reports whether a drawing is all in colours for a light page, and leaves no trace in the screenshot.
func isBlackMark(s *scene.Scene, it *scene.Item) bool {
	const leastPx, mostPx, lost = 14, 200, 1.45
	if !it.Drawn() || it.Patterned || it.Inked() || it.Motion != 0 || min(it.At.Width, it.At.Height) < leastPx || it.At.Height > mostPx || s.Opacity(it.Node) < 1 || analyze.Disabled(it.Node) {
		return false
	}
	for _, ink := range s.Inks[it.FirstInk:it.EndInk] {
		for _, property := range []string{"fill", "stroke"} {
			value := ink.Item.Node.Style(property)
			if paint, known := colour.Parse(value); value != "none" && (!known || ink.Item.Tag == "use" || !paint.Opaque() || !paint.Near(colour.Black, 40)) {
				return false
			}
		}
	}
	colours := s.Colours(it, it.At)
	return len(colours) > 0 && colour.Contrast(colours[len(colours)-1], colours[0]) < lost && colours[len(colours)-1].Luminance() <= darkLuminance
}

func markFault(s *scene.Scene, it *scene.Item) analyze.Fault {
	return analyze.Fault{
		Node: it.Node, Key: "drawing", PerPage: true, Severity: analyze.Medium, Basis: "pixels", Message: "The drawing is black on " + it.Backdrop.Hex(),
		Rule:     s.LikelyRule(s.Inks[it.FirstInk].Item.Node, "", "fill", "stroke"),
		Measured: map[string]any{"background": it.Backdrop.Hex()}, Suggestion: analyze.Suggestion{Note: "Fill it with currentColor, so that it follows the theme."},
	}
}

func measure(s *scene.Scene, it *scene.Item, limit float64) (text analyze.Colour, contrast float64, suspect bool) {
	if text, _ = s.TextColour(it.Node); it.IsText() {
		text = s.OwnInks(it)[0].Colour
	}
	if contrast = colour.Contrast(text, it.Inside()); contrast >= limit || !text.Opaque() || s.Opacity(it.Node) < 1 || analyze.Disabled(it.Node) {
		return text, contrast, false
	}
	forLight := it.Inside().Luminance() <= darkLuminance && colour.Contrast(text, colour.White) >= onWhite
	if it.IsField() {
		isTyped := it.Tag == "select" || ((it.Tag == "input" || it.Tag == "textarea") && it.Node.Value() != "" && it.Node.Style("cursor") == "text")
		return text, contrast, isTyped && !it.Unexposed && (forLight || contrast < goneRatio)
	}
	// A dark page's own text colour, on a box that has stayed white.
	pageText, _ := s.TextColour(s.Snapshot.Body())
	forDark := text == pageText && colour.Contrast(it.Inside(), colour.White) < goneRatio && s.Items[0].Inside().Luminance() <= darkLuminance
	return text, contrast, (forLight || forDark) && it.Node.Style("text-shadow") == "none" && intent.MeantToBeRead(s, it)
}

func faultOf(s *scene.Scene, it *scene.Item, text analyze.Colour, contrast float64) analyze.Fault {
	property := map[bool]string{true: "fill", false: "color"}[it.InDrawing]
	return analyze.Fault{
		Node: it.Element().Node, Key: text.Hex(), PerPage: true, Severity: analyze.High, Basis: "pixels", Threshold: s.Threshold(ratio), Properties: []string{property},
		Message:    fmt.Sprintf("Text is %s on %s, a contrast of %.2f:1", text.Hex(), it.Inside().Hex(), contrast),
		Measured:   map[string]any{"ratio": contrast, "foreground": text.Hex(), "background": it.Inside().Hex()},
		Suggestion: analyze.Suggestion{CSS: property + ": " + colour.Readable(text, it.Inside(), 4.5).Hex() + ";", Note: "Take the colour from the theme, and do not fix it."},
	}
}
