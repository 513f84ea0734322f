package scene

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// look is one computed style, parsed once.
type look struct {
	// ofText holds those of the Traits that the element's text has too.
	Traits
	ofText        Traits
	textTransform string
	dark, scrolls bool

	text, background, outline, decoration analyze.Colour
	borders                               [4]border
	// radii are in pixels, or when negative in percent.
	radii        [4]float64
	outlineReach float64
	shadowReach  float64
	shades       []shade

	// The details of each part; "" where it draws nothing.
	font, image, shadow, outlineDetail, decorationDetail, effect, clip string
	// get reads what only pictures, fields and shapes need.
	get styles
}

type border struct {
	width  float64
	colour analyze.Colour
	style  string
}

var noLook = &look{get: func(string) string { return "" }}

func (r *Reader) look(n replay.Node) *look {
	id := int(n.StyleID())
	if id < 0 {
		return noLook
	}
	if id >= len(r.looks) {
		r.looks = append(r.looks, make([]*look, id+1-len(r.looks))...)
	}
	if r.looks[id] == nil {
		r.looks[id] = parseLook(func(property string) string { return inOneNotation(r.Style(n, property)) })
	}
	return r.looks[id]
}

// styles gives the computed values of one style.
type styles func(property string) string

func (get styles) colour(property string) analyze.Colour {
	c, _ := colour.Parse(get(property))
	return c
}

func (get styles) join(properties ...string) string {
	values := make([]string, len(properties))
	for i, property := range properties {
		values[i] = get(property)
	}
	return strings.Join(values, "|")
}

func parseLook(get styles) *look {
	l := &look{
		Traits: traitsOf(get), textTransform: get("text-transform"), dark: get("color-scheme") == "dark",
		scrolls:    get("overflow-x") == "auto" || get("overflow-x") == "scroll" || get("overflow-y") == "auto" || get("overflow-y") == "scroll",
		text:       get.colour("-webkit-text-fill-color"),
		background: get.colour("background-color"),
		font:       fontOf(get), effect: effectOf(get), get: get,
	}
	if clip := get("background-clip"); clip == "content-box" || strings.Contains(clip, "text") {
		l.clip = clip
	}
	l.ofText = Traits{Position: "static", Display: "inline", FontSize: l.FontSize}
	l.parseEdges(get)
	if css.IsSet(get("background-image")) {
		l.image = WithoutAddresses(get.join("background-image", "background-size", "background-position", "background-repeat"))
	}
	if css.IsSet(get("border-image-source")) || strings.Contains(get("content"), "url(") {
		l.image += WithoutAddresses(get.join("border-image-source", "content"))
	}
	if css.IsSet(get("text-decoration-line")) {
		l.decorationDetail, l.decoration = get.join("text-decoration-line", "text-decoration-style"), get.colour("text-decoration-color")
	}
	return l
}

func (l *look) parseEdges(get styles) {
	for i, side := range Sides {
		side = "border-" + side
		if width := css.Px(get(side + "-width")); width > 0 {
			l.borders[i] = border{width, get.colour(side + "-color"), strings.TrimPrefix(get(side+"-style"), "solid")}
		}
		radius, _, _ := strings.Cut(get(radii[i]), " ")
		if percent, relative := strings.CutSuffix(radius, "%"); relative {
			radius = "-" + percent
		}
		l.radii[i] = css.Px(radius)
	}
	if width := css.Px(get("outline-width")); css.IsSet(get("outline-style")) && width > 0 {
		l.outlineDetail, l.outline = get.join("outline-style", "outline-width", "outline-offset"), get.colour("outline-color")
		l.outlineReach = max(0, width+css.Px(get("outline-offset"))) + 1
		// The browser's own ring is one look, although its offset follows the element's tag.
		if get("outline-style") == "auto" {
			l.outlineDetail, l.outlineReach = "auto", width+1
		}
	}
	if css.IsSet(get("box-shadow")) {
		l.parseShadows(get("box-shadow"))
	}
}

// fontOf leaves out the family, the spacing and the exact weight: where they matter, the text's width shows it.
func fontOf(get styles) string {
	const bold = 600
	return fmt.Sprintf("%.1fpx|%t|%s", css.Px(get("font-size")), css.Px(get("font-weight")) >= bold, get.join("font-style", "text-shadow", "-webkit-text-stroke-width"))
}

// effectOf leaves out translation, which boxes show.
func effectOf(get styles) (effect string) {
	for _, property := range effects {
		value := get(property)
		if !css.IsSet(value) || value == "normal" {
			continue
		}
		if m := css.Numbers(value); strings.HasPrefix(value, "matrix(") && len(m) == 6 {
			value = strings.ReplaceAll(fmt.Sprintf("%.2f %.2f %.2f %.2f", m[0], m[1], m[2], m[3]), "-0.00", "0.00")
		}
		if value != "1.00 0.00 0.00 1.00" {
			effect += property + ":" + WithoutAddresses(value) + ";"
		}
	}
	return effect
}

var otherNotation = regexp.MustCompile(`\b(?:(?:ok)?l(?:ab|ch)|color)\([^()]*\)`)

// inOneNotation writes the colours in a value as rgb() or rgba(), as the browser does only for the older notations.
func inOneNotation(value string) string {
	if !strings.Contains(value, "(") || !strings.Contains(value, "lab(") && !strings.Contains(value, "lch(") && !strings.Contains(value, "color(") {
		return value
	}
	return otherNotation.ReplaceAllStringFunc(value, func(text string) string {
		switch c, known := colour.Parse(text); {
		case !known:
			return text
		case c.Opaque():
			return fmt.Sprintf("rgb(%d, %d, %d)", c.R, c.G, c.B)
		default:
			return fmt.Sprintf("rgba(%d, %d, %d, %.3g)", c.R, c.G, c.B, c.A)
		}
	})
}

var address = regexp.MustCompile(`url\("(?:[^"\\]|\\.)*("\)|$)`)

// WithoutAddresses blanks the addresses in a value. They hold hosts and hashes, so only pixels can say whether two differ.
func WithoutAddresses(value string) string {
	if !strings.Contains(value, "url(") {
		return value
	}
	return address.ReplaceAllString(value, "url()")
}

// corners describes a box's rounding in the same way however it is written; "" for none.
func (l *look) corners(box replay.Rect) string {
	if l.radii == [4]float64{} {
		return ""
	}
	var text strings.Builder
	half := min(box.Width, box.Height) / 2
	for _, radius := range l.radii {
		switch {
		case radius >= half-0.5, radius <= -50 && Near(box.Width, box.Height):
			text.WriteString("round ")
		default:
			fmt.Fprintf(&text, "%.1f%s ", radius, cornerUnit)
		}
	}
	return text.String()
}
