package replay

// Rect is a rectangle in CSS pixels.
type Rect struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Right is the right edge.
func (r Rect) Right() float64 { return r.X + r.Width }

// Bottom is the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.Height }

// Area is width times height. The conversion keeps a CPU from fusing the
// product with a caller's addition, which would round differently.
func (r Rect) Area() float64 { return float64(r.Width * r.Height) }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.Width <= 0 || r.Height <= 0 }

// Contains reports whether the point lies in r.
func (r Rect) Contains(x, y float64) bool {
	return x >= r.X && x < r.Right() && y >= r.Y && y < r.Bottom()
}

// Intersect returns the overlap of two rectangles; the zero Rect when there is none.
func (r Rect) Intersect(other Rect) Rect {
	x, y := max(r.X, other.X), max(r.Y, other.Y)
	overlap := Rect{x, y, min(r.Right(), other.Right()) - x, min(r.Bottom(), other.Bottom()) - y}
	if overlap.Empty() {
		return Rect{}
	}
	return overlap
}

// Union returns the smallest rectangle around both. The zero Rect adds nothing.
func (r Rect) Union(other Rect) Rect {
	switch {
	case r == Rect{}:
		return other
	case other == Rect{}:
		return r
	}
	x, y := min(r.X, other.X), min(r.Y, other.Y)
	return Rect{x, y, max(r.Right(), other.Right()) - x, max(r.Bottom(), other.Bottom()) - y}
}

// Moved returns r further right by dx and further down by dy.
func (r Rect) Moved(dx, dy float64) Rect { return Rect{r.X + dx, r.Y + dy, r.Width, r.Height} }

// Box returns n's geometry, or nil when it has no box.
func (n Node) Box() *Box {
	if !n.Exists() {
		return nil
	}
	t := n.snapshot.tree
	if row := t.boxRow[n.row.ID-t.low]; row != 0 {
		return &n.snapshot.visit.capture.rows.Boxes[row-1]
	}
	return nil
}

// Rect returns n's border box in the top document's coordinates; the zero Rect when it has no box.
func (n Node) Rect() Rect {
	box := n.Box()
	if box == nil {
		return Rect{}
	}
	return Rect{float64(box.X), float64(box.Y), float64(box.Width), float64(box.Height)}
}

// ViewportRect returns n's border box in viewport coordinates, which hits and screenshots use.
func (n Node) ViewportRect() Rect {
	r := n.Rect()
	if n.Box() != nil {
		r.X -= float64(n.snapshot.ScrollX)
		r.Y -= float64(n.snapshot.ScrollY)
	}
	return r
}

// Lines returns the line boxes of a text node or pseudo-element, in document coordinates.
func (n Node) Lines() []Rect {
	box := n.Box()
	if box == nil {
		return nil
	}
	lines := make([]Rect, len(box.Lines)/4)
	for i := range lines {
		l := box.Lines[4*i:]
		lines[i] = Rect{float64(box.X + l[0]), float64(box.Y + l[1]), float64(l[2]), float64(l[3])}
	}
	return lines
}
