package scene

import (
	"hash/fnv"
	"math"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// Reader builds the scenes of one visit.
type Reader struct {
	*analyze.Pass
	// other is the capture that this one is compared with, if any.
	other *replay.Capture
	looks []*look
}

// NewReader reads only the computed properties that other has too.
func NewReader(pass *analyze.Pass, other *replay.Capture) *Reader {
	return &Reader{Pass: pass, other: other}
}

// Style is a computed value, with "start" and "end" as sides; "" when either capture lacks the property.
func (r *Reader) Style(n replay.Node, property string) string {
	if r.other != nil && !r.other.HasStyle(property) {
		return ""
	}
	value := n.Style(property)
	if property == "text-align" || property == "float" {
		return css.PhysicalSide(value, n.Style("direction"))
	}
	return value
}

var everywhere = replay.Rect{X: -1e9, Y: -1e9, Width: 2e9, Height: 2e9}

type builder struct {
	*Scene
	screen  replay.Rect
	byNode  []*Item
	images  map[int32]*replay.Image
	motions map[motionKey]Motion
	// spare is memory for items, which are made by the thousand.
	spare []Item
}

// Build returns the scene of a snapshot's html element, or of any element of it. What is fixed
// lies in it as if the page were scrolled to screen, so that two sides can agree on that.
func (r *Reader) Build(root replay.Node, screen replay.Rect) *Scene {
	s := root.Snapshot()
	size := root.End() - root.Index()
	b := builder{
		Scene:  &Scene{Reader: r, Snapshot: s, Items: make([]*Item, 0, size), Inks: make([]Ink, 0, size/2)},
		byNode: make([]*Item, size), images: map[int32]*replay.Image{}, motions: motionsOf(s), screen: screen,
	}
	images := s.Images()
	for i := range images {
		b.images[images[i].Node] = &images[i]
	}
	b.addElement(root, nil)
	return b.Scene
}

func (b *builder) newItem(n replay.Node, tag string, parent *Item) *Item {
	if len(b.spare) == 0 {
		b.spare = make([]Item, min(256, len(b.byNode)))
	}
	it := &b.spare[0]
	b.spare = b.spare[1:]
	it.Node, it.Tag, it.Parent, it.Index, it.FirstInk = n, tag, parent, len(b.Items), len(b.Inks)
	it.clip, it.Backdrop, it.scale = everywhere, colour.White, 1
	if parent != nil {
		it.Sticky, it.Fixed, it.InDrawing, it.Backdrop, it.Patterned = parent.Sticky, parent.Fixed, parent.InDrawing, parent.inside, parent.Patterned
		it.Motion, it.Turned, it.Shaped, it.Unexposed = parent.Motion&(Moves|Fades), parent.Turned, parent.Shaped, parent.Unexposed
		parent.Children = append(parent.Children, it)
	}
	it.inside = it.Backdrop
	b.Items = append(b.Items, it)
	return it
}

func (b *builder) addElement(n replay.Node, parent *Item) {
	it := b.newItem(n, n.Tag(), parent)
	b.byNode[n.Index()-b.Items[0].Node.Index()] = it
	it.InDrawing = (it.InDrawing || it.Tag == "svg") && it.Tag != "foreignobject"
	it.Motion, it.Image = it.Motion|b.motions[motionKeyOf(n)], b.images[n.ID()]
	b.describe(it)
	b.place(it)
	// What is ignored still takes up room, and so explains what it pushes.
	ignored := b.Ignored(n)
	it.Hidden = b.Hidden(n)
	if !it.Hidden && !ignored {
		b.paint(it)
	}
	it.EndOwnInk = len(b.Inks)
	if leaf := leafOf(n); leaf != "" {
		it.setLeaf(leaf)
	}
	switch {
	case ignored:
	case isField(it.Tag):
		// A check box of the page's own design draws its tick with one of these.
		for child := range n.Children() {
			if child.Tag() == "::before" || child.Tag() == "::after" {
				b.addElement(child, it)
			}
		}
	case n.IsPseudo():
		b.addText(it, []replay.Node{n})
	default:
		b.addChildren(n, it)
	}
	b.close(it)
	b.dropIdleEffects(it)
}

func (b *builder) addChildren(n replay.Node, it *Item) {
	var texts []replay.Node
	for child := range n.Children() {
		switch {
		case child.IsText():
			texts = append(texts, child)
		case child.IsDocument():
			b.addChildren(child, it)
		case it.InDrawing && isDefinition(child.Tag()):
			b.define(child)
		case (child.IsElement() || child.IsPseudo()) && !isUnseen(child.Tag()):
			b.addText(it, texts)
			texts = texts[:0]
			b.addElement(child, it)
		}
	}
	b.addText(it, texts)
}

// addText makes one item of neighbouring text nodes, since frameworks cut a sentence at each value in it.
func (b *builder) addText(parent *Item, nodes []replay.Node) {
	var whole string
	var shown replay.Node
	for _, n := range nodes {
		whole += n.Text()
		if !shown.Exists() || shown.Box() == nil {
			shown = n
		}
	}
	if strings.TrimSpace(whole) == "" {
		return
	}
	it := b.newItem(shown, TextTag, parent)
	it.Text = words.Collapse(whole)
	it.Traits = &b.look(shown).ofText
	it.setLeaf(it.Text)
	b.placeIn(it, parent)
	for _, n := range nodes {
		for _, line := range n.Lines() {
			it.addLine(line.Moved(it.scrollX, it.scrollY))
		}
	}
	it.Boxed = len(it.Lines) > 0
	if it.Hidden = !it.Boxed || b.Hidden(shown); !it.Hidden {
		b.paintText(it)
	}
	it.EndOwnInk = len(b.Inks)
	b.close(it)
}

func (it *Item) addLine(line replay.Rect) {
	if line.Empty() {
		return
	}
	it.At = it.At.Union(line)
	if last := len(it.Lines) - 1; last >= 0 && Near(it.Lines[last].Y, line.Y) {
		it.Lines[last] = it.Lines[last].Union(line)
	} else {
		it.Lines = append(it.Lines, line)
	}
}

const hashBase = 0x9e3779b97f4a7c15

func hashOf(text string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(text))
	return h.Sum64()
}

func (it *Item) setLeaf(content string) {
	it.Content, it.Leaves, it.scale = hashOf(content), 1, hashBase
}

// close sums up an item's subtree.
func (b *builder) close(it *Item) {
	it.End, it.EndInk = len(b.Items), len(b.Inks)
	for _, child := range it.Children {
		it.Content, it.scale = it.Content*child.scale+child.Content, it.scale*child.scale
		it.Leaves += child.Leaves
		it.Hidden = it.Hidden && child.Hidden
	}
}

// place sets where an element lies, and what clips it.
func (b *builder) place(it *Item) {
	n := it.Node
	block := it.Parent
	switch position := it.Position; position {
	case "sticky":
		it.Sticky = true
	case "absolute", "fixed":
		containing := b.ContainingBlock(n)
		block = b.itemOf(containing)
		if containing.IsDocument() {
			block = b.itemOf(containing.Parent())
		}
		if position == "fixed" && !containing.Parent().Exists() {
			it.Fixed, it.scrollX, it.scrollY = true, b.screen.X-float64(b.Snapshot.ScrollX), b.screen.Y-float64(b.Snapshot.ScrollY)
		}
	}
	if block != nil {
		b.placeIn(it, block)
	}
	if it.Boxed = n.Box() != nil; it.Boxed {
		it.At = n.Rect().Moved(it.scrollX, it.scrollY)
	}
}

func (b *builder) itemOf(n replay.Node) *Item {
	if i := n.Index() - b.Items[0].Node.Index(); n.Exists() && i >= 0 && i < len(b.byNode) {
		return b.byNode[i]
	}
	return nil
}

func (b *builder) placeIn(it, block *Item) {
	it.scrollX, it.scrollY, it.clip, it.Clipper = block.scrollX, block.scrollY, block.clip, block.Clipper
	clipsX, clipsY := b.Clips(block.Node)
	if (!clipsX && !clipsY) || !block.Boxed {
		return
	}
	window := everywhere
	if clipsX {
		window.X, window.Width = block.At.X, block.At.Width
	}
	if clipsY {
		window.Y, window.Height = block.At.Y, block.At.Height
	}
	it.clip, it.Clipper = it.clip.Intersect(window), block
	if box := block.Node.Box(); !math.IsNaN(float64(box.ScrollX)) {
		it.scrollX += float64(box.ScrollX)
		it.scrollY += float64(box.ScrollY)
	}
}

func (b *builder) define(definition replay.Node) {
	add := func(n replay.Node) {
		for name, value := range n.Attrs() {
			if name != "id" && name != "class" {
				b.Definitions = b.Definitions*hashBase + hashOf(name+value)
			}
		}
	}
	add(definition)
	for n := range definition.Descendants() {
		add(n)
	}
}

// leafOf stands for the content of an element that has no text; "" for any other.
func leafOf(n replay.Node) string {
	switch tag := n.Tag(); {
	case isPicture(tag), tag == "svg":
		return tag + " " + n.Attr("alt")
	case isField(tag):
		return tag + " " + n.Attr("name")
	}
	return ""
}

func isUnseen(tag string) bool {
	switch tag {
	case "head", "script", "style", "template", "noscript", "link", "meta", "title", "desc":
		return true
	}
	return false
}

func isDefinition(tag string) bool {
	switch tag {
	case "defs", "symbol", "clippath", "mask", "pattern", "marker", "lineargradient", "radialgradient", "filter":
		return true
	}
	return false
}

func isPicture(tag string) bool {
	switch tag {
	case "img", "canvas", "video", "object", "embed", "image":
		return true
	}
	return false
}

func isField(tag string) bool {
	switch tag {
	case "input", "select", "textarea", "progress", "meter":
		return true
	}
	return false
}

func isShape(tag string) bool {
	switch tag {
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "use":
		return true
	}
	return false
}
