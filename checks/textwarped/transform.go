package textwarped

import (
	"fmt"
	"math"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// transform is the flat part of a CSS transform: the x axis goes to (a, b), and the y axis to (c, d).
type transform struct {
	a, b, c, d float64
	hidesBack  bool
}

var identity = transform{a: 1, d: 1}

// then returns the transform of an element with its own transform inner inside m.
func (m transform) then(inner transform) transform {
	sum := func(p, q, r, s float64) float64 { return float64(p*q) + float64(r*s) }
	return transform{
		sum(m.a, inner.a, m.c, inner.b), sum(m.b, inner.a, m.d, inner.b),
		sum(m.a, inner.c, m.c, inner.d), sum(m.b, inner.c, m.d, inner.d),
		m.hidesBack || inner.hidesBack,
	}
}

func (m transform) determinant() float64 { return float64(m.a*m.d) - float64(m.b*m.c) }
func (m transform) facesAway() bool      { return m.hidesBack && m.determinant() < 0 }

func (m transform) upright() bool {
	const slack = 1e-3
	return math.Abs(m.b) < slack && math.Abs(m.c) < slack && m.a > 0 && m.d > 0
}

// distortion returns how far the axes are from a right angle, and how much longer one is than the other.
func (m transform) distortion() (degrees, ratio float64) {
	x, y := math.Sqrt(float64(m.a*m.a)+float64(m.b*m.b)), math.Sqrt(float64(m.c*m.c)+float64(m.d*m.d))
	if x == 0 || y == 0 {
		return 0, 1
	}
	sine := min(1, math.Abs(float64(m.a*m.c)+float64(m.b*m.d))/(x*y))
	return hundredths(math.Asin(sine) * 180 / math.Pi), hundredths(max(x, y) / min(x, y))
}

func hundredths(x float64) float64 { return math.Round(x*100) / 100 }

// transforms caches each style's own transform.
type transforms struct{ byStyle []*transform }

func (ts *transforms) of(n replay.Node) transform {
	product := identity
	for above := range n.Lineage() {
		if own := ts.own(above); own != &identity {
			product = own.then(product)
		}
	}
	return product
}

func (ts *transforms) own(n replay.Node) *transform {
	id := int(n.StyleID())
	if id < 0 || !n.IsElement() {
		return &identity
	}
	if id >= len(ts.byStyle) {
		ts.byStyle = append(ts.byStyle, make([]*transform, id+1-len(ts.byStyle))...)
	}
	if ts.byStyle[id] == nil {
		ts.byStyle[id] = &identity
		if own := parseTransform(n.Style); own != identity {
			ts.byStyle[id] = &own
		}
	}
	return ts.byStyle[id]
}

func parseTransform(style func(string) string) transform {
	m := identity
	if zoom := css.Px(style("zoom")); zoom > 0 {
		m.a, m.d = zoom, zoom
	}
	if style("display") == "inline" {
		return m
	}
	m.hidesBack = style("backface-visibility") == "hidden"
	if value := style("rotate"); css.IsSet(value) {
		m = m.then(rotation(value))
	}
	if value := style("scale"); css.IsSet(value) {
		if n := css.Numbers(value); len(n) > 0 {
			m = m.then(transform{a: n[0], d: n[min(1, len(n)-1)]})
		}
	}
	if value := style("transform"); css.IsSet(value) {
		switch n := css.Numbers(value); len(n) {
		case 6:
			m = m.then(transform{a: n[0], b: n[1], c: n[2], d: n[3]})
		case 16:
			m = m.then(transform{a: n[0], b: n[1], c: n[4], d: n[5]})
		}
	}
	return m
}

// rotation projects a computed rotate value: an angle, after an optional axis.
func rotation(value string) transform {
	n := css.Numbers(value)
	x, y, z := 0.0, 0.0, 1.0
	switch {
	case len(n) == 0:
		return identity
	case strings.HasPrefix(value, "x"):
		x, z = 1, 0
	case strings.HasPrefix(value, "y"):
		y, z = 1, 0
	case len(n) == 4:
		length := math.Sqrt(float64(n[0]*n[0]) + float64(n[1]*n[1]) + float64(n[2]*n[2]))
		x, y, z = n[0]/length, n[1]/length, n[2]/length
	}
	sin, cos := math.Sincos(n[len(n)-1] * math.Pi / 180)
	term := func(p, q, plus float64) float64 { return math.Round((float64(p*q*(1-cos))+plus)*1e6) / 1e6 }
	return transform{a: term(x, x, cos), b: term(x, y, float64(z*sin)), c: term(x, y, float64(-z*sin)), d: term(y, y, cos)}
}

func (j *judge) mirrored(t *text) *analyze.Fault {
	if t.transform.determinant() >= 0 || !t.hasWords() {
		return nil
	}
	fault := &analyze.Fault{Key: "mirrored", Message: "The text is mirrored", Measured: map[string]any{"determinant": t.transform.determinant()}}
	j.blameTransform(fault, t, func(m transform) bool { return m.determinant() < 0 })
	return fault
}

func (j *judge) skewed(t *text) *analyze.Fault {
	if t.transform == identity {
		return nil
	}
	degrees, ratio := t.transform.distortion()
	fault := &analyze.Fault{Key: "skewed", Measured: map[string]any{"skew": degrees, "stretch": ratio}}
	switch {
	case !t.hasWords():
		return nil
	case degrees > j.limit(skew):
		fault.Message, fault.Threshold = fmt.Sprintf("The text is skewed by %.0f°", degrees), j.Threshold(skew)
		fault.Harm = degrees
	case ratio >= j.limit(stretch):
		fault.Message, fault.Threshold = fmt.Sprintf("The text is stretched %.1f times along one axis", ratio), j.Threshold(stretch)
		fault.Harm = ratio
	default:
		return nil
	}
	j.blameTransform(fault, t, func(m transform) bool {
		degrees, ratio := m.distortion()
		return degrees > 0 || ratio > 1
	})
	return fault
}

// blameTransform points a fault at the nearest element whose own transform is guilty.
func (j *judge) blameTransform(fault *analyze.Fault, t *text, guilty func(transform) bool) {
	source := t.element.Closest(func(above replay.Node) bool { return guilty(*j.transforms.own(above)) })
	if !source.Exists() {
		return
	}
	fault.Measured["transformedBy"] = analyze.Label(source)
	fault.Suggestion = analyze.Suggestion{Selector: j.Selector(source), CSS: "transform: none;", Note: "Transform only the icon or shape that needs it."}
	for _, property := range []string{"scale", "rotate"} {
		if css.IsSet(source.Style(property)) {
			fault.Suggestion.CSS += " " + property + ": none;"
		}
	}
	fault.Properties, fault.Rule = nil, j.LikelyRule(source, "", "transform", "scale", "rotate", "zoom")
}
