package analyze

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/replay"
)

// Colour is an sRGB colour with channels R, G and B, and an alpha A from 0 to 1.
type Colour = colour.RGBA

// Contrast is the text of one element measured against what lies behind it.
type Contrast struct {
	Text, Background Colour
	// Layer is the element that supplied the background; the zero Node for the canvas.
	Layer replay.Node
	// Ratio is the WCAG contrast ratio, cut to two decimals.
	Ratio float64
}

// covered is the reason for a point at which the text is hidden. The other points may still decide.
const covered = "covered"

// darkCanvases are the default dark page colours of Chrome, Safari and Firefox.
var darkCanvases = []Colour{{R: 0x12, G: 0x12, B: 0x12, A: 1}, {R: 0x1e, G: 0x1e, B: 0x1e, A: 1}, {R: 0x1c, G: 0x1c, B: 0x22, A: 1}}

// Contrast measures n's own text against its background, for comparison with
// the given ratio. When the background is not one known colour, or the side of
// the ratio is in doubt, it returns a reason to abstain with.
func (p *Pass) Contrast(n replay.Node, limit float64) (c Contrast, reason string) {
	text := OwnText(n)
	ink := p.style(text)
	if !ink.textKnown {
		return c, "unparsed-colour"
	}
	c.Text = ink.text
	hits := p.onText(p.TextHits(n), text)
	if len(hits) == 0 {
		hits = p.unsampledHits(n, text)
	}
	if len(hits) == 0 {
		return c, "not-sampled"
	}
	var first backdrop
	for _, hit := range hits {
		b := p.backdropAt(n, hit)
		switch {
		case b.reason == covered:
		case b.reason != "":
			if worst, clear := b.clearOfGradient(c.Text, limit); clear && p.Opacity(n) == 1 {
				return worst, ""
			}
			return c, b.reason
		case first.Pass == nil:
			first = b
		case !b.over(b.canvas()).Near(first.over(first.canvas()), 1):
			return c, "mixed-background"
		}
	}
	if first.Pass == nil {
		return c, covered
	}
	c.Background, c.Layer = first.over(first.canvas()), first.layer
	drawn := c.Text
	drawn.A *= p.Opacity(n)
	// Text that is faint by opacity is so on purpose, or for the moment.
	if c.Ratio = colour.Contrast(drawn, c.Background); p.Opacity(n) < 1 && c.Ratio < limit {
		return c, "opacity"
	}
	if first.darkCanvas && slices.ContainsFunc(darkCanvases, func(canvas Colour) bool {
		return colour.Contrast(drawn, first.over(canvas)) < limit != (c.Ratio < limit)
	}) {
		return c, "canvas-colour"
	}
	if c.Ratio < limit && p.unhitLayerNear(text, hits, first.layer) {
		return c, "unhit-layer"
	}
	return c, ""
}

// onText keeps the points on the part of the text that shows. The centre of its
// element may lie anywhere, and a line may be scrolled out of its container.
func (p *Pass) onText(hits []replay.Hit, text replay.Node) []replay.Hit {
	s, shown := text.Snapshot(), p.Shown(text)
	off := func(hit replay.Hit) bool { return !shown.Contains(float64(hit.X+s.ScrollX), float64(hit.Y+s.ScrollY)) }
	if !slices.ContainsFunc(hits, off) {
		return hits
	}
	return slices.DeleteFunc(slices.Clone(hits), off)
}

// backdrop gathers the layers under one point, from the top down.
type backdrop struct {
	*Pass
	x, y       float64
	paint      Colour
	layer      replay.Node
	gradient   replay.Node
	darkCanvas bool
	reason     string
}

func (b *backdrop) done() bool                { return b.reason != "" || b.paint.Opaque() || b.darkCanvas }
func (b *backdrop) over(canvas Colour) Colour { return b.paint.Over(canvas) }

func (b *backdrop) canvas() Colour {
	if b.darkCanvas {
		return darkCanvases[0]
	}
	return colour.White
}

func (p *Pass) backdropAt(n replay.Node, hit replay.Hit) backdrop {
	s := n.Snapshot()
	b := backdrop{Pass: p, x: float64(hit.X), y: float64(hit.Y)}
	below := b.passCovers(n, hit.Stack)
	// Hit tests leave out table rows, and ancestors that ignore the pointer, so
	// n's lineage is merged with the stack.
	next := n
	for _, id := range below {
		if b.done() {
			return b
		}
		layer := s.Node(id)
		if !layer.Exists() {
			b.reason = "page-changed"
			return b
		}
		for ; next.Exists() && !next.Contains(layer) && !b.done(); next = next.Parent() {
			if !slices.Contains(below, next.ID()) {
				b.add(next, n)
			}
		}
		if !b.done() {
			b.add(layer, n)
		}
	}
	for ; next.Exists() && !b.done(); next = next.Parent() {
		if !slices.Contains(below, next.ID()) {
			b.add(next, n)
		}
	}
	return b
}

// passCovers returns the stack from n down. What lies above n must paint nothing at the point.
func (b *backdrop) passCovers(n replay.Node, stack []int32) []int32 {
	s := n.Snapshot()
	at := slices.Index(stack, n.ID())
	if at < 0 {
		at = slices.IndexFunc(stack, func(id int32) bool { return s.Node(id).Contains(n) })
	}
	if at < 0 || (stack[at] != n.ID() && !b.style(n).ignoresPointer && !b.unhittable(n) && n.ViewportRect().Contains(b.x, b.y)) {
		b.reason = covered
		return nil
	}
	for _, id := range stack[:at] {
		switch cover := s.Node(id); {
		case !cover.Exists():
			b.reason = "page-changed"
		case n.Contains(cover) || b.Opacity(cover) == 0:
		case b.Paints(cover) || b.style(cover).effect != "" || b.pseudoPaints(cover):
			b.reason = covered
		}
	}
	return stack[at:]
}

// add puts one layer under those gathered so far.
func (b *backdrop) add(layer, text replay.Node) {
	if !layer.IsElement() {
		return
	}
	if layer.Parent().IsDocument() {
		b.addRoot(layer)
		return
	}
	s := b.style(layer)
	if s == boxless || s.invisible || b.Opacity(layer) == 0 {
		return
	}
	box := layer.ViewportRect()
	switch {
	case s.effect != "":
		b.reason = s.effect
	case b.pseudoPaints(layer):
		b.reason = "pseudo-element"
	case !box.Contains(b.x, b.y) || b.givesCanvas(layer):
	case isReplaced(layer) && !layer.Contains(text):
		b.reason = "media-layer"
	case b.x < box.X+s.border[3] || b.x > box.Right()-s.border[1] || b.y < box.Y+s.border[0] || b.y > box.Bottom()-s.border[2]:
		b.reason = "border"
	case s.paints() && b.Opacity(layer) < 1:
		b.reason = "opacity"
	default:
		b.addPaint(layer)
	}
}

func (b *backdrop) addPaint(layer replay.Node) {
	s := b.style(layer)
	switch b.reason = s.unknownPaint; {
	case s.stops != nil:
		b.gradient = layer
	case s.background.A > 0:
		b.paint, b.layer = b.paint.Over(s.background), layer
	}
}

// clearOfGradient measures text against the nearest stop of a gradient, if it is
// well clear of them all and on one side. That spares decoding a screenshot.
func (b *backdrop) clearOfGradient(text Colour, limit float64) (worst Contrast, clear bool) {
	// A blend of two colours can be somewhat darker than either.
	const margin = 1.2
	stops := b.style(b.gradient).stops
	lighter := func(stop Colour) bool { return b.over(stop).Luminance() > text.Luminance() }
	for i, stop := range stops {
		c := Contrast{text, b.over(stop), b.gradient, colour.Contrast(text, b.over(stop))}
		if c.Ratio < margin*limit || lighter(stop) != lighter(stops[0]) {
			return c, false
		}
		if i == 0 || c.Ratio < worst.Ratio {
			worst = c
		}
	}
	return worst, len(stops) > 0
}

// givesCanvas reports whether n is a body whose background fills the canvas in place of its own box.
func (b *backdrop) givesCanvas(n replay.Node) bool {
	return n.Tag() == "body" && !b.style(n.Parent()).paints()
}

func (b *backdrop) addRoot(html replay.Node) {
	body := html.Child("body")
	switch {
	case b.style(html).effect != "":
		b.reason = b.style(html).effect
	case b.pseudoPaints(html) || b.pseudoPaints(body):
		b.reason = "pseudo-element"
	case b.givesCanvas(body):
		b.addPaint(body)
	default:
		b.addPaint(html)
	}
	if b.done() {
		return
	}
	// A frame is transparent unless its colour scheme differs from its element's.
	dark, frame := b.usesDarkScheme(html), html.Parent().Parent()
	if frame.Exists() && dark == b.usesDarkScheme(frame) {
		return
	}
	if b.darkCanvas = dark; !dark {
		b.paint = b.over(colour.White)
	}
}

func (b *backdrop) pseudoPaints(n replay.Node) bool {
	if n.End()-n.Index() < 2 {
		return false
	}
	// Pseudo-elements come first and last among the children, so a long list need not be read.
	s := n.Snapshot()
	for i := n.Index() + 1; i < n.End(); {
		child := s.At(i)
		if !child.IsPseudo() {
			break
		}
		if b.paintsHere(child) {
			return true
		}
		i = child.End()
	}
	last := s.At(n.End() - 1).Closest(func(d replay.Node) bool { return d.Parent() == n })
	return last.IsPseudo() && b.paintsHere(last)
}

func (b *backdrop) paintsHere(pseudo replay.Node) bool {
	s := b.style(pseudo)
	return (s.paints() || s.effect != "" || slices.Max(s.border[:]) > thinBorderPx) &&
		!s.invisible && s.opacity > 0 && pseudo.ViewportRect().Contains(b.x, b.y)
}

// thinBorderPx is the widest border that is an outline, and not a shape drawn with borders.
const thinBorderPx = 4

// usesDarkScheme resolves color-scheme, which a meta tag sets without changing the computed value.
func (p *Pass) usesDarkScheme(n replay.Node) bool {
	v := p.view(n.Snapshot())
	if dark, cached := v.schemes[n.ID()]; cached {
		return dark
	}
	list := n.Style("color-scheme")
	if list == "normal" || list == "" {
		list = meta(n.Closest(func(above replay.Node) bool { return above.Parent().IsDocument() }), "color-scheme").Attr("content")
	}
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(list, ",", " ")))
	prefersDark := p.Capture.Manifest.Profile.Dark || n.Snapshot().MatchesMedia("(prefers-color-scheme: dark)")
	if v.schemes == nil {
		v.schemes = map[int32]bool{}
	}
	v.schemes[n.ID()] = slices.Contains(words, "dark") && (prefersDark || !slices.Contains(words, "light"))
	return v.schemes[n.ID()]
}

// Background returns the colour behind what a control holds, at its centre, or a reason to abstain with.
func (p *Pass) Background(control replay.Node) (Colour, string) {
	hits := control.Hits()
	i := slices.IndexFunc(hits, func(hit replay.Hit) bool { return hit.Purpose == replay.HitControl })
	if i < 0 {
		return Colour{}, "not-sampled"
	}
	b := p.backdropAt(control, hits[i])
	if b.reason == "" && p.unhitLayerNear(control, hits[i:i+1], b.layer) {
		b.reason = "unhit-layer"
	}
	return b.over(b.canvas()), b.reason
}
