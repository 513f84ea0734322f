package analyze

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// sharedProperties are those without which no element can be called visible.
var sharedProperties = []string{"display", "visibility", "opacity", "position", "overflow-x", "overflow-y"}

// overflow is what a box does, along one axis, with content that does not fit.
type overflow uint8

const (
	spills overflow = iota
	cuts
	scrolls
)

// style is one computed style, parsed once for the whole capture.
type style struct {
	position             string
	opacity              float64
	overflowX, overflowY overflow
	// invisible hides the box itself, erased its subtree too, and skipsContent only its subtree.
	invisible, erased, skipsContent bool
	indented, ignoresPointer        bool
	// holdsFixed makes the box the containing block of fixed descendants.
	holdsFixed bool

	text, background Colour
	textKnown        bool
	// unknownPaint is why the box's own paint is not one known colour, if it is not.
	unknownPaint string
	// stops are the colours of a background that is one opaque gradient over the whole box.
	stops []Colour
	// effect is why the box alters the colours of what it holds or covers, if it does.
	effect string
	border [4]float64
}

var boxless = &style{opacity: 1}

func (f *facts) style(n replay.Node) *style {
	id := int(n.StyleID())
	if id < 0 {
		return boxless
	}
	if id >= len(f.styles) {
		f.styles = append(f.styles, make([]*style, id+1-len(f.styles))...)
	}
	if f.styles[id] == nil {
		f.styles[id] = parseStyle(n.Style)
	}
	return f.styles[id]
}

func parseStyle(get func(string) string) *style {
	s := &style{
		position:       get("position"),
		opacity:        1,
		invisible:      get("visibility") != "visible",
		skipsContent:   get("content-visibility") == "hidden",
		indented:       css.Px(get("text-indent")) <= -999,
		ignoresPointer: get("pointer-events") == "none",
	}
	if value := get("opacity"); value != "" {
		s.opacity = css.Px(value)
	}
	contain := get("contain")
	containsPaint := strings.Contains(contain, "paint") || contain == "strict" || contain == "content"
	if display := get("display"); display != "inline" && display != "contents" && !strings.HasPrefix(display, "table-row") {
		s.overflowX, s.overflowY = parseOverflow(get("overflow-x"), containsPaint), parseOverflow(get("overflow-y"), containsPaint)
	}
	s.erased = s.opacity == 0 || clipsAll(get("clip-path")) || ((s.position == "absolute" || s.position == "fixed") && clipsAll(get("clip")))
	s.holdsFixed = containsPaint || strings.Contains(contain, "layout") || strings.Contains(get("will-change"), "transform") ||
		slices.ContainsFunc([]string{"transform", "translate", "scale", "rotate", "filter", "backdrop-filter"},
			func(property string) bool { return css.IsSet(get(property)) })
	s.parsePaint(get)
	return s
}

func (s *style) parsePaint(get func(string) string) {
	if s.text, s.textKnown = colour.Parse(get("-webkit-text-fill-color")); !s.textKnown {
		s.text, s.textKnown = colour.Parse(get("color"))
	}
	var known bool
	s.background, known = colour.Parse(get("background-color"))
	switch {
	case css.IsSet(get("background-image")), strings.Contains(get("content"), "url("), css.IsSet(get("border-image-source")):
		s.unknownPaint = "background-image"
	case !known:
		s.unknownPaint = "unparsed-colour"
	case s.background.A > 0 && strings.Contains(get("background-clip"), "text"):
		s.unknownPaint = "background-clip"
	case floodsInward(get("box-shadow")):
		s.unknownPaint = "inset-shadow"
	}
	if s.unknownPaint != "" && get("background-size") == "auto" && !strings.Contains(get("background-clip"), "text") && !floodsInward(get("box-shadow")) {
		s.stops = opaqueStops(get("background-image"))
	}
	switch blend := get("mix-blend-mode"); {
	case css.IsSet(get("filter")), css.IsSet(get("backdrop-filter")):
		s.effect = "filter"
	case blend != "" && blend != "normal":
		s.effect = "blend-mode"
	}
	for i, side := range []string{"top", "right", "bottom", "left"} {
		s.border[i] = css.Px(get("border-" + side + "-width"))
	}
}

var colourFunction = regexp.MustCompile(`\b(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\([^()]*\)`)

func opaqueStops(image string) (stops []Colour) {
	if name, _, _ := strings.Cut(image, "("); !strings.HasSuffix(name, "-gradient") || len(css.Split(image, ",")) != 1 {
		return nil
	}
	for _, text := range colourFunction.FindAllString(image, -1) {
		stop, known := colour.Parse(text)
		if !known || !stop.Opaque() {
			return nil
		}
		stops = append(stops, stop)
	}
	return stops
}

func (s *style) paints() bool { return s.background.A > 0 || s.unknownPaint != "" }

func parseOverflow(value string, containsPaint bool) overflow {
	switch {
	case value == "auto" || value == "scroll":
		return scrolls
	case value == "hidden" || value == "clip" || containsPaint:
		return cuts
	}
	return spills
}

// clipsAll recognises the clip and clip-path values that leave nothing to see.
func clipsAll(value string) bool {
	shape, _, _ := strings.Cut(value, "(")
	if shape == value {
		return false
	}
	n := css.Numbers(value)
	switch shape {
	case "rect":
		return len(n) == 4 && (n[1]-n[3] <= 1 || n[2]-n[0] <= 1)
	case "inset":
		return (strings.Contains(value, "100%") && !strings.Contains(value, "calc")) || (len(n) == 1 && n[0] >= 50 && strings.Contains(value, "%"))
	case "circle":
		return len(n) > 0 && n[0] == 0
	case "polygon":
		return !slices.ContainsFunc(n, func(x float64) bool { return x != 0 })
	}
	return false
}

// floodsInward reports whether an inset shadow is deep enough to lie under text,
// which is how some frameworks colour table cells and buttons.
func floodsInward(shadows string) bool {
	const deepPx = 8
	if !strings.Contains(shadows, "inset") {
		return false
	}
	return slices.ContainsFunc(css.Split(shadows, ","), func(shadow string) bool {
		end := strings.LastIndexByte(shadow, ')') + 1
		tint, known := colour.Parse(shadow[:end])
		return strings.HasSuffix(shadow, "inset") && (!known || tint.A > 0) &&
			slices.ContainsFunc(css.Numbers(shadow[end:]), func(px float64) bool { return math.Abs(px) >= deepPx })
	})
}
