// Package scene reduces a snapshot to what a visitor sees: a tree of items, and the ink that each puts on the page.
// Two pages with the same ink look the same, whatever their markup.
package scene

import (
	"math"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/replay"
)

// TextTag is the Tag of an item that is text.
const TextTag = "#text"

// Scene is one snapshot, or one element of it.
type Scene struct {
	*Reader
	Snapshot *replay.Snapshot
	// Items and Inks are in document order. The first item is the root.
	Items []*Item
	Inks  []Ink
	// Definitions is a hash of the symbols, gradients and masks that drawings refer to.
	Definitions uint64

	grid *grid
}

// Item is an element, a pseudo-element, or a text.
type Item struct {
	// Node is the first of a text's nodes, or the pseudo-element that generates it.
	Node     replay.Node
	Tag      string
	Parent   *Item
	Children []*Item
	// Its subtree is Items[Index:End], and that subtree's ink is Inks[FirstInk:EndInk], its own first.
	Index, End                  int
	FirstInk, EndOwnInk, EndInk int
	// Text is what a text or a field says, with its spaces collapsed.
	Text string
	// Content is a hash of the subtree's texts and pictures that no wrapper changes, and Leaves is their number.
	Content uint64
	Leaves  int

	// Boxed says that it takes part in layout, and Hidden that nothing in its subtree is drawn.
	Boxed, Hidden bool
	// At is its box, and Lines are a text's, as they lie with nothing scrolled.
	At    replay.Rect
	Lines []replay.Rect
	// Clipper is the nearest ancestor that cuts or scrolls it.
	Clipper *Item
	// Sticky and Fixed hold for the element that is so and for its subtree.
	Sticky, Fixed bool
	Motion        Motion
	// Turned says that it is rotated, skewed or written vertically, so that its boxes are only bounds. Shaped says that a path,
	// mask, blur or blend alters it, and Unexposed that it is inert or aria-hidden. These and InDrawing hold for the subtree too.
	Turned, Shaped, Unexposed, InDrawing bool
	*Traits
	// Image is set for an img element.
	Image *replay.Image
	// Backdrop is the colour that its ancestors put behind it, and Fill its own background with its opacity.
	Backdrop, Fill analyze.Colour

	// scrollX and scrollY take a point of the snapshot to where it lies with nothing scrolled.
	scrollX, scrollY float64
	clip             replay.Rect
	// inside is the colour behind its children, and Patterned says that an image lies there too.
	inside    analyze.Colour
	Patterned bool
	// scale is what Content is multiplied by to append this subtree's.
	scale uint64
}

// IsText reports whether the item is a text.
func (it *Item) IsText() bool { return it.Tag == TextTag }

// Contains reports whether other, of the same scene, is the item or lies under it.
func (it *Item) Contains(other *Item) bool { return it.Index <= other.Index && other.Index < it.End }

// Inked reports whether the item itself draws anything.
func (it *Item) Inked() bool { return it.EndOwnInk > it.FirstInk }

// Drawn reports whether anything in its subtree does.
func (it *Item) Drawn() bool { return it.EndInk > it.FirstInk }

// Element is the item, or for a text its parent.
func (it *Item) Element() *Item {
	if it.IsText() {
		return it.Parent
	}
	return it
}

// OwnInks returns what the item itself draws.
func (s *Scene) OwnInks(it *Item) []Ink { return s.Inks[it.FirstInk:it.EndOwnInk] }

// Find returns the item of an element, or nil.
func (s *Scene) Find(id int32) *Item {
	for _, it := range s.Items {
		if it.Node.ID() == id {
			return it
		}
	}
	return nil
}

// Near reports whether two lengths differ by less than a pixel.
func Near(a, b float64) bool { return math.Abs(a-b) < 0.95 }

// SameSize reports whether two rectangles differ by less than a pixel in size.
func SameSize(a, b replay.Rect) bool { return Near(a.Width, b.Width) && Near(a.Height, b.Height) }

// SamePlace reports whether they do in position too.
func SamePlace(a, b replay.Rect) bool { return Near(a.X, b.X) && Near(a.Y, b.Y) && SameSize(a, b) }
