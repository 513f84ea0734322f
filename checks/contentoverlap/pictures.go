package contentoverlap

import (
	"fmt"
	"math"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/checks/textinvisible"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/replay"
)

// onPicture reports a line that runs from the plain page onto a picture, where it is hard to read.
func (j *judge) onPicture(at spot) {
	const leastEm, readable, lost = 2, 3, 0.7
	text, picture := at.text, at.other
	if picture.Tag != "img" || !text.IsText() || text.Patterned || text.Fixed != picture.Fixed || text.Sticky != picture.Sticky || !text.Over(picture) || text.Node.Style("text-shadow") != "none" ||
		at.shared.Width < leastEm*text.Size() || at.shared.Height < 0.9*at.letters.Height || at.letters.Width-at.shared.Width < leastEm*text.Size() {
		return
	}
	ink := j.OwnInks(text)[0].Seen()
	if colour.Contrast(ink, text.Backdrop) < readable || !j.collide(at) {
		return
	}
	// Letters fill less than half of their line, so the rest of what is like them is the picture.
	colours := j.Colours(text, at.shared)
	if shareOf(colours, func(c analyze.Colour) bool { return colour.Contrast(c, ink) < readable }) >= lost {
		j.report(at, "picture", analyze.Medium, fmt.Sprintf("%s runs onto %s, where it is hard to read", analyze.Describe(text.Node), describe(picture)))
	}
}

// onBox reports letters that have run onto a neighbour of their own colour.
func (j *judge) onBox(at spot) {
	const leastEm, gone, readable = 2, 1.5, 3
	text, box := at.text, at.other
	if box.Fill.A < opaque || !text.IsText() || at.shared.Width < leastEm*text.Size() || at.shared.Height < 0.6*at.letters.Height || text.Fixed != box.Fixed || text.Sticky != box.Sticky {
		return
	}
	ink := j.OwnInks(text)[0].Seen()
	if colour.Contrast(ink, box.Inside()) >= gone || colour.Contrast(ink, text.Backdrop) < readable || text.Patterned || text.Shaped || box.Shaped || box.Block() != box || !text.Over(box) || text.Padded() {
		return
	}
	if j.collide(at) && isBlank(j.Colours(text, at.shared), gone) && !j.FindsAt(textinvisible.Check, text.Node) {
		j.report(at, "picture", analyze.Medium, fmt.Sprintf("%s runs onto %s, where it cannot be read", analyze.Describe(text.Node), describe(box)))
	}
}

// logo reports a text or a button in the same place as a logo.
func (j *judge) logo(logo *scene.Item) {
	const leastPx, besidePx, topPx, inked = 10, 6, 100, 0.08
	// Elsewhere a brand's picture may be a tile with a caption.
	isBar := func(it *scene.Item) bool { return it.Tag == "header" || it.Tag == "nav" || it.Tag == "footer" }
	if logo.Patterned || j.Opacity(logo.Node) < 1 || (logo.At.Y > topPx && logo.Closest(nil, isBar) == nil) {
		return
	}
	home := intent.Control(logo)
	for other := range j.Touching(logo.At) {
		shared := other.At.Intersect(logo.At).Intersect(other.Window()).Intersect(logo.Window())
		if min(shared.Width, shared.Height) < leastPx || logo.Contains(other) || other.Contains(logo) || (home != nil && home.Contains(other)) || other.Fixed != logo.Fixed || other.Sticky != logo.Sticky {
			continue
		}
		at := spot{text: other, other: logo, shared: shared}
		if !j.isNavigation(other, logo) || !j.collide(at) {
			continue
		}
		// The file may have a blank margin, so some of the logo's own colours must show there, or right beside a button.
		own := j.coloursOf(other)
		area := replay.Rect{X: shared.X - besidePx, Y: shared.Y, Width: shared.Width + 2*besidePx, Height: shared.Height}.Intersect(logo.At)
		if shareOf(j.Colours(logo, area), func(c analyze.Colour) bool { return !isBlend(c, own) }) >= inked*min(1, 4*besidePx/area.Width) {
			j.report(at, "logo", analyze.Medium, fmt.Sprintf("%s and the logo lie on each other", describe(other.Element())))
		}
	}
}

// isNavigation reports whether an item is a button, or the label or icon of a control, that is no badge of the logo.
func (j *judge) isNavigation(it, logo *scene.Item) bool {
	control := intent.Control(it)
	if control == nil || control.Contains(logo) || (control.At.Area() < logo.At.Area()/4 && control.Parent == logo.Parent && logo.At.Width < 2*logo.At.Height) {
		return false
	}
	if it.IsText() {
		return len(it.Lines) == 1 && intent.MeantToBeRead(j.Scene, it)
	}
	return j.isButton(it) || (it.Tag == "svg" && it.Drawn() && it.Motion == 0)
}

// coloursOf lists the colours that a control draws, and the one behind it.
func (j *judge) coloursOf(it *scene.Item) []analyze.Colour {
	control := intent.Control(it)
	colours := []analyze.Colour{control.Backdrop}
	add := func(c analyze.Colour) {
		if !slices.Contains(colours, c) {
			colours = append(colours, c)
		}
	}
	for _, ink := range j.Inks[control.FirstInk:control.EndInk] {
		add(ink.Seen())
		for _, property := range []string{"fill", "stroke"} {
			if paint, known := colour.Parse(ink.Item.Node.Style(property)); known && ink.Part == scene.Shape {
				add(paint)
			}
		}
	}
	return colours
}

// isBlend reports whether a pixel could come from the edge between two of some colours.
func isBlend(pixel analyze.Colour, colours []analyze.Colour) bool {
	const tolerance, steps = 36, 8
	for i, a := range colours {
		for _, b := range colours[i:] {
			for step := range steps + 1 {
				if b.A = float64(step) / steps; pixel.Near(b.Over(a), tolerance) {
					return true
				}
			}
		}
	}
	return false
}

// shareOf is the part of some pixels that fit; 0 of none.
func shareOf(colours []analyze.Colour, fits func(analyze.Colour) bool) float64 {
	count := 0
	for _, c := range colours {
		if fits(c) {
			count++
		}
	}
	return float64(count) / math.Max(1, float64(len(colours)))
}
