package scene

import (
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

// Part is what of an item an ink is.
type Part uint8

// The parts. The four borders are in the order of Sides.
const (
	Background Part = iota
	BorderTop
	BorderRight
	BorderBottom
	BorderLeft
	Outline
	BackgroundImage
	Shadow
	Glyphs
	Picture
	Field
	Shape
	Scrollbar
	// The rest act on what the subtree draws.
	Decoration
	Corners
	Effect
)

// Sides names the four sides of a box as CSS does.
var Sides = [4]string{"top", "right", "bottom", "left"}

var (
	radii          = []string{"border-top-left-radius", "border-top-right-radius", "border-bottom-right-radius", "border-bottom-left-radius"}
	textProperties = []string{"color", "-webkit-text-fill-color", "fill", "font-size", "font-weight", "font-style", "text-transform", "text-shadow", "-webkit-text-stroke-width"}
	effects        = []string{"transform", "rotate", "scale", "filter", "backdrop-filter", "mix-blend-mode", "clip-path", "mask-image"}
)

// Properties lists the computed properties that decide how a part looks, the weightiest first.
func (p Part) Properties() []string {
	switch p {
	case Background:
		return append([]string{"background-color", "color-scheme", "background-clip"}, radii...)
	case BorderTop, BorderRight, BorderBottom, BorderLeft:
		side := "border-" + Sides[p-BorderTop]
		return append([]string{side + "-style", side + "-width", side + "-color"}, radii...)
	case Outline:
		return []string{"outline-style", "outline-width", "outline-color", "outline-offset"}
	case BackgroundImage:
		return append([]string{"background-image", "background-size", "background-position", "background-repeat", "background-clip", "border-image-source", "content"}, radii...)
	case Shadow:
		return append([]string{"box-shadow"}, radii...)
	case Glyphs:
		return textProperties
	case Picture:
		return append([]string{"object-fit", "object-position"}, radii...)
	case Field:
		return []string{"appearance", "color", "accent-color", "font-size", "font-weight", "font-style", "font-family", "letter-spacing", "text-align", "text-transform", "padding-left", "color-scheme"}
	case Shape:
		return []string{"fill", "stroke", "stroke-width"}
	case Decoration:
		return []string{"text-decoration-line", "text-decoration-style", "text-decoration-color"}
	case Corners:
		return radii
	case Effect:
		return effects
	}
	return nil
}

// Ink is one thing that an item draws.
type Ink struct {
	Item *Item
	Part Part
	// Colour has the opacity of the item and its ancestors in it.
	Colour analyze.Colour
	// Detail is the rest of its look, and for glyphs Words is what they spell.
	Detail, Words string
	// At is the part that scrolling can bring into view, and Shown the part that its clipping ancestors leave with nothing scrolled.
	At, Shown replay.Rect

	shades []shade
}

// Look is equal for inks that may look alike: a solid border and a background are both a patch of colour.
type Look struct {
	part          Part
	detail, words string
}

// Look leaves out the colour, the place and the size.
func (ink *Ink) Look() Look {
	if ink.Part <= BorderLeft {
		return Look{Background, ink.Detail, ""}
	}
	return Look{ink.Part, ink.Detail, ink.Words}
}

// colourTolerance is the difference in a channel that rounding between colour spaces makes, and that nobody sees.
const colourTolerance = 2

// SameColour reports whether two inks have one colour, as written or over their backdrops.
func (ink *Ink) SameColour(other *Ink) bool {
	if closeColours(ink.Colour, other.Colour) {
		return true
	}
	flat := ink.Part <= BorderLeft || ink.Part == Glyphs
	return flat && !ink.Item.Patterned && !ink.Item.Fixed && ink.Seen().Near(other.Seen(), colourTolerance)
}

// Seen is the ink's colour over what lies behind it.
func (ink *Ink) Seen() analyze.Colour {
	if ink.Part == Background {
		return ink.Colour.Over(ink.Item.Backdrop)
	}
	return ink.Colour.Over(ink.Item.inside)
}

// LooksLike reports whether two inks differ at most in place and size.
func (ink *Ink) LooksLike(other *Ink) bool {
	return ink.sameLook(other) && ink.SameColour(other)
}

func (ink *Ink) sameLook(other *Ink) bool {
	a, b := ink.Look(), other.Look()
	return a.part == b.part && a.words == b.words && ink.SameDetail(other)
}

// Blank reports whether a background or a border has the colour behind it, and so shows only by covering something.
func (ink *Ink) Blank() bool {
	behind := ink.Item.inside
	if ink.Part == Background {
		behind = ink.Item.Backdrop
	}
	return ink.Part <= BorderLeft && ink.Seen().Near(behind, colourTolerance)
}

// Veiled reports whether a gradient with no clear part hides all of an item's background colour.
func (s *Scene) Veiled(it *Item) bool {
	image := inOneNotation(s.Style(it.Node, "background-image"))
	return strings.Contains(image, "-gradient(") && !strings.Contains(image, "rgba(") && !strings.Contains(s.Style(it.Node, "background-clip"), "text") &&
		(s.Style(it.Node, "background-repeat") == "repeat" || s.Style(it.Node, "background-size") == "auto")
}

// Covers reports whether the ink, moved so far, lies just where the other does.
func (ink *Ink) Covers(other *Ink, dx, dy float64) bool {
	if !SamePlace(ink.At.Moved(dx, dy), other.At) || !SameSize(ink.Shown, other.Shown) {
		return false
	}
	if ink.Part != Glyphs {
		return true
	}
	lines, others := ink.Item.Lines, other.Item.Lines
	if len(lines) != len(others) {
		return false
	}
	for i, line := range lines {
		if !SamePlace(line.Moved(dx, dy), others[i]) {
			return false
		}
	}
	return true
}

// Shows reports whether two inks differ in the way that a property could make them.
func (ink *Ink) Shows(other *Ink, property string) bool {
	isColour := strings.HasSuffix(property, "color") || property == "fill" || property == "color-scheme"
	if isColour && ink.Part != Field && ink.Part != Shape {
		return !ink.SameColour(other)
	}
	return !ink.sameLook(other)
}
