package record

import (
	"math"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/links"
)

// Tree is a page's nodes, parents first, with a box for each; a node that has
// none has a box whose Node is None.
type Tree struct {
	// Truncated is true when a text or attribute was cut at MaxText.
	Truncated bool

	nodes   []format.Node
	boxes   []format.Box
	parents []int32
	// rigid marks what the probe cannot measure, which moves with its parent:
	// text, pseudo-elements, closed shadow trees and the contents of frames.
	rigid []bool
	index map[int32]int32
	// revealing holds the ids of the nodes that show a secret.
	revealing map[int32]bool
	// ticked is true for a copy whose texts are newer than those that HideSecrets saw.
	ticked bool
}

var nodeTypes = map[int32]string{1: format.NodeElement, 3: format.NodeText, 4: format.NodeText, 8: format.NodeComment, 9: format.NodeDocument}

var absent = float32(math.NaN())

func noBox() format.Box {
	return format.Box{
		Node: format.None, PaintOrder: format.None, OffsetWidth: absent, OffsetHeight: absent,
		ClientWidth: absent, ClientHeight: absent, ScrollWidth: absent, ScrollHeight: absent, ScrollX: absent, ScrollY: absent,
	}
}

type treeBuilder struct {
	*Tree
	pages    *Pages
	snapshot *DOMSnapshot
	// valueIDs caches the style value of each of the snapshot's strings, plus one.
	valueIDs []int32
	tags     map[int32]string
}

// BuildTree converts the browser's snapshot.
func (p *Pages) BuildTree(snapshot *DOMSnapshot) *Tree {
	b := treeBuilder{&Tree{index: map[int32]int32{}}, p, snapshot, make([]int32, len(snapshot.Strings)+1), map[int32]string{}}
	if len(snapshot.Documents) > 0 {
		b.addDocument(&snapshot.Documents[0], format.None, 0, 0)
	}
	return b.Tree
}

// addDocument adds a document whose coordinates start at (x, y) of the top one.
func (b *treeBuilder) addDocument(doc *domDocument, frame int32, x, y float32) {
	base := int32(len(b.nodes))
	b.addNodes(doc, frame)
	b.addBoxes(doc, base, x, y)
	for i, owner := range doc.Nodes.ContentDocument.Index {
		inner := &b.snapshot.Documents[doc.Nodes.ContentDocument.Value[i]]
		if box := b.boxes[base+owner]; box.Node != format.None {
			// The frame's viewport is centred in its border box, as it is with even borders.
			b.addDocument(inner, base+owner, box.X+(box.OffsetWidth-box.ClientWidth)/2-inner.ScrollX, box.Y+(box.OffsetHeight-box.ClientHeight)/2-inner.ScrollY)
		}
	}
}

func (b *treeBuilder) addNodes(doc *domDocument, frame int32) {
	source, base := &doc.Nodes, int32(len(b.nodes))
	children := make([]int32, len(source.Type))
	for i := range source.Type {
		node := format.Node{
			ID: b.pages.NodeID(source.BackendID[i]), Parent: format.None, Host: format.None, Style: format.None,
			Type: nodeTypes[source.Type[i]], Tag: b.tag(source.Name[i]),
		}
		parent := frame
		if local := source.Parent[i]; local >= 0 {
			parent, node.Position = base+local, children[local]
			children[local]++
		}
		if parent != format.None {
			node.Parent = b.nodes[parent].ID
		}
		switch {
		case node.Type == "":
			node.Type = format.NodeOther
		case node.Type == format.NodeDocument:
			node.Text = URL(b.snapshot.text(doc.URL))
		case source.Value[i] >= 0 && !isSource(b.nodes[parent].Tag):
			value := b.snapshot.Strings[source.Value[i]]
			node.Text, node.Surrogates = b.bounded(value.text), value.surrogates
		}
		for pair := range slices.Chunk(source.Attributes[i], 2) {
			node.AttrNames = append(node.AttrNames, b.snapshot.text(pair[0]))
			node.AttrValues = append(node.AttrValues, b.bounded(shortenData(b.snapshot.text(pair[1]))))
		}
		b.index[node.ID] = int32(len(b.nodes))
		b.nodes, b.boxes, b.parents = append(b.nodes, node), append(b.boxes, noBox()), append(b.parents, parent)
		b.rigid = append(b.rigid, frame != format.None || node.Type != format.NodeElement)
	}
	each := func(column sparse, set func(at int32, value string)) {
		for i, local := range column.Index {
			set(base+local, b.snapshot.text(column.Value[i]))
		}
	}
	setValue := func(at int32, value string) { b.nodes[at].Value = b.bounded(value) }
	each(source.TextValue, setValue)
	each(source.InputValue, setValue)
	each(source.PseudoType, func(at int32, name string) {
		b.nodes[at].Type, b.nodes[at].Tag, b.rigid[at] = format.NodePseudo, "::"+name, true
	})
	each(source.ShadowRootType, func(at int32, mode string) {
		b.nodes[at].ShadowMode, b.rigid[at] = mode, b.rigid[at] || mode == "closed"
	})
}

// isSource reports whether an element's text is code, which is large, unseen and may hold secrets.
func isSource(tag string) bool { return tag == "script" || tag == "style" }

func (b *treeBuilder) tag(name int32) string {
	tag, known := b.tags[name]
	if !known {
		tag = strings.ToLower(b.snapshot.text(name))
		b.tags[name] = tag
	}
	return tag
}

func (b *treeBuilder) bounded(text string) string {
	b.Truncated = b.Truncated || len(text) > MaxText
	return Cut(text, MaxText)
}

func (b *treeBuilder) addBoxes(doc *domDocument, base int32, x, y float32) {
	layout := &doc.Layout
	var values []int32
	for i, local := range layout.Node {
		node, box := &b.nodes[base+local], &b.boxes[base+local]
		if node.Type == format.NodePseudo {
			node.Text += b.snapshot.text(layout.Text[i])
		}
		// A pseudo-element's text, or a first letter, is a second layout object of its node.
		if box.Node != format.None {
			continue
		}
		bounds := layout.Bounds[i]
		box.Node, box.PaintOrder = node.ID, layout.PaintOrders[i]
		box.X, box.Y, box.Width, box.Height = bounds[0]+x, bounds[1]+y, bounds[2], bounds[3]
		if r := layout.OffsetRects[i]; len(r) == 4 {
			box.OffsetWidth, box.OffsetHeight = r[2], r[3]
		}
		if r := layout.ClientRects[i]; len(r) == 4 {
			box.ClientWidth, box.ClientHeight = r[2], r[3]
		}
		if r := layout.ScrollRects[i]; len(r) == 4 {
			box.ScrollX, box.ScrollY, box.ScrollWidth, box.ScrollHeight = r[0], r[1], r[2], r[3]
		}
		if len(layout.Styles[i]) > 0 {
			values = values[:0]
			for _, text := range layout.Styles[i] {
				values = append(values, b.valueID(text))
			}
			node.Style = b.pages.Styles.styleID(values)
		}
	}
	for _, i := range layout.Stacking.Index {
		b.boxes[base+layout.Node[i]].Stacking = true
	}
	for i, at := range doc.TextBoxes.Layout {
		box, line := &b.boxes[base+layout.Node[at]], doc.TextBoxes.Bounds[i]
		box.Lines = append(box.Lines, line[0]+x-box.X, line[1]+y-box.Y, line[2], line[3])
	}
}

func (b *treeBuilder) valueID(text int32) int32 {
	if b.valueIDs[text+1] == 0 {
		b.valueIDs[text+1] = b.pages.Styles.valueID(b.snapshot.text(text)) + 1
	}
	return b.valueIDs[text+1] - 1
}

// Links returns the tree's links, which masking and scrubbing have yet to touch.
func (t *Tree) Links() []links.Link { return links.In(t.nodes) }
