package analyze

import (
	"math"

	"github.com/pagereel/pagereel/replay"
)

// minVisiblePx is the least width and height of a box that counts as seen.
const minVisiblePx = 2

// region is where content can appear, in document coordinates: reach with any
// scrolling, and shown as things stand.
type region struct{ reach, shown replay.Rect }

// context is what a node's ancestors do to it, and it to its descendants.
type context struct {
	own, inside region
	opacity     float64
	// erased holds for the node and its subtree, and hidesContent for the subtree alone.
	erased, hidesContent bool
	unexposed, ignored   bool
	animating            bool
}

// Seen reports whether a sighted visitor could see n, scrolling if need be. It
// has a box of 2 by 2 px or more, and is not hidden, transparent, clipped away,
// off the page, or in a closed details element. It may be covered.
func (p *Pass) Seen(n replay.Node) bool {
	if p.Hidden(n) {
		return false
	}
	r := n.Rect().Intersect(p.Reach(n))
	return r.Width >= minVisiblePx && r.Height >= minVisiblePx
}

// Hidden reports whether n has no box, or one that is not drawn wherever it lies.
func (p *Pass) Hidden(n replay.Node) bool {
	if n.Box() == nil {
		return true
	}
	s := p.style(n)
	return s.invisible || p.context(n).erased || (s.indented && n.IsText())
}

// Reach is the part of the document in which n can be seen, with any scrolling.
func (p *Pass) Reach(n replay.Node) replay.Rect { return p.context(n).own.reach }

// Visible reports whether n is Seen and meant for the visitor: not under
// aria-hidden or inert, and not Ignored.
func (p *Pass) Visible(n replay.Node) bool {
	return p.Seen(n) && !p.context(n).unexposed && !p.context(n).ignored
}

// Ignored reports whether n or an ancestor has data-pagereel-ignore or
// data-genclass-ignore, or matches a selector of the ignore list.
func (p *Pass) Ignored(n replay.Node) bool { return n.Exists() && p.context(n).ignored }

// Shown returns the part of n's box that the viewport and its scroll containers
// show, in document coordinates.
func (p *Pass) Shown(n replay.Node) replay.Rect {
	if n.Box() == nil {
		return replay.Rect{}
	}
	return n.Rect().Intersect(p.context(n).own.shown)
}

// InViewport reports whether any of n's box is Shown.
func (p *Pass) InViewport(n replay.Node) bool { return !p.Shown(n).Empty() }

// Opacity is the product of the opacity of n and of its ancestors.
func (p *Pass) Opacity(n replay.Node) float64 {
	if !n.Exists() {
		return 0
	}
	return p.context(n).opacity
}

// Animating reports whether an animation was running on n or on an ancestor.
func (p *Pass) Animating(n replay.Node) bool { return n.Exists() && p.context(n).animating }

// ContainingBlock returns the ancestor whose overflow can clip n: its parent, or
// for a positioned box the one that it is placed in. A fixed box may have only its document.
func (p *Pass) ContainingBlock(n replay.Node) replay.Node {
	position := p.style(n).position
	if n.IsText() || (position != "absolute" && position != "fixed") {
		return n.Parent()
	}
	topLayer := n.Is("modal") || n.Is("popover-open")
	return n.Parent().Closest(func(above replay.Node) bool {
		s := p.style(above)
		return above.IsDocument() || (!topLayer && (s.holdsFixed || (position == "absolute" && s != boxless && s.position != "static")))
	})
}

func (p *Pass) context(n replay.Node) *context {
	v := p.view(n.Snapshot())
	if v.contexts == nil {
		v.contexts, v.animated = make([]*context, v.snapshot.Len()), map[int32]bool{}
		for _, animation := range v.snapshot.Animations() {
			v.animated[animation.Node] = v.animated[animation.Node] || animation.Pseudo == ""
		}
		v.ignored = p.ignore.matches(v.snapshot)
	}
	i := n.Index()
	if v.contexts[i] == nil {
		v.contexts[i] = p.derive(n, v)
	}
	return v.contexts[i]
}

func (p *Pass) derive(n replay.Node, v *view) *context {
	parent := n.Parent()
	if !parent.Exists() {
		page := pageRegion(n.Snapshot())
		return &context{own: page, inside: page, opacity: 1}
	}
	above := p.context(parent)
	folded := parent.Tag() == "details" && !parent.HasAttr("open") && n.Tag() != "summary" && !n.IsPseudo()
	c := *above
	c.own, c.erased, c.hidesContent = above.inside, above.erased || above.hidesContent || folded, false
	if !n.IsElement() && !n.IsPseudo() {
		return above.or(c)
	}
	s := p.style(n)
	c.opacity *= s.opacity
	c.erased, c.hidesContent = c.erased || s.erased, s.skipsContent
	c.animating = c.animating || v.animated[n.ID()]
	c.ignored = c.ignored || v.ignored[n.ID()]
	for name, value := range n.Attrs() {
		switch name {
		case "aria-hidden":
			c.unexposed = c.unexposed || value == "true"
		case "inert":
			c.unexposed = true
		case "data-pagereel-ignore", "data-genclass-ignore":
			c.ignored = true
		}
	}
	if s.position == "absolute" || s.position == "fixed" {
		block := p.ContainingBlock(n)
		c.own = p.context(block).inside
		if s.position == "fixed" && !block.Parent().Exists() {
			c.own.reach = c.own.shown
		}
	}
	c.inside = p.regionInside(n, c.own)
	// A frame that is hidden hides its document, whatever that document's own styles say.
	c.hidesContent = c.hidesContent || (isFrame(n) && s.invisible)
	return above.or(c)
}

// or returns the context itself if another equals it, as that of most nodes does their parent's.
func (c *context) or(other context) *context {
	if *c == other {
		return c
	}
	return new(other)
}

func isFrame(n replay.Node) bool { return n.Tag() == "iframe" || n.Tag() == "frame" }

func pageRegion(s *replay.Snapshot) region {
	shown := s.Viewport()
	page := replay.Rect{Width: max(float64(s.ScrollWidth), shown.Width), Height: max(float64(s.ScrollHeight), shown.Bottom())}
	if s.Body().Style("direction") == "rtl" || s.Body().Style("writing-mode") == "vertical-rl" {
		spare := page.Width - float64(s.ClientWidth)
		page.X, page.Width = -spare, page.Width+spare
	}
	return region{page, shown}
}

// regionInside narrows a region to what n's overflow leaves for its content.
func (p *Pass) regionInside(n replay.Node, outer region) region {
	s, box := p.style(n), n.Box()
	x, y := s.overflowX, s.overflowY
	if isFrame(n) {
		x, y = scrolls, scrolls
	}
	if (x == spills && y == spills) || box == nil || p.passesOverflowOn(n) {
		return outer
	}
	r, inner := n.Rect(), outer
	if r.Intersect(outer.reach).Empty() && (x == scrolls || y == scrolls) {
		return region{}
	}
	extentX, extentY := float64(box.ScrollWidth), float64(box.ScrollHeight)
	if isFrame(n) || math.IsNaN(extentX) || math.IsNaN(extentY) {
		const unbounded = 1e7
		extentX, extentY = unbounded, unbounded
	}
	narrow(&inner.reach.X, &inner.reach.Width, x, r.X, r.Width, extentX)
	narrow(&inner.reach.Y, &inner.reach.Height, y, r.Y, r.Height, extentY)
	narrow(&inner.shown.X, &inner.shown.Width, min(x, cuts), r.X, r.Width, 0)
	narrow(&inner.shown.Y, &inner.shown.Height, min(y, cuts), r.Y, r.Height, 0)
	return inner
}

// narrow applies one axis of a box's overflow to one axis of a region.
func narrow(start, length *float64, how overflow, boxStart, boxLength, extent float64) {
	switch how {
	case cuts:
		end := min(*start+*length, boxStart+boxLength)
		*start = max(*start, boxStart)
		*length = max(0, end-*start)
	case scrolls:
		// Content may lie on either side, by direction and scroll offset.
		*start, *length = boxStart-extent, boxLength+extent+extent
	}
}

// passesOverflowOn reports whether n's overflow applies to the viewport and not to its own box.
func (p *Pass) passesOverflowOn(n replay.Node) bool {
	if n.Tag() == "body" {
		root := p.style(n.Parent())
		return root.overflowX == spills && root.overflowY == spills
	}
	return n.Parent().IsDocument()
}

// Clips reports whether n's own box cuts or scrolls what overflows it, sideways and vertically.
func (p *Pass) Clips(n replay.Node) (x, y bool) {
	s := p.style(n)
	if !n.IsElement() || (s.overflowX == spills && s.overflowY == spills) || p.passesOverflowOn(n) {
		return false, false
	}
	return s.overflowX != spills, s.overflowY != spills
}
