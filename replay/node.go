package replay

import (
	"iter"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
)

// Node is a node of the flat tree in one snapshot. The zero Node stands for
// "no node", and its methods return zero values. Nodes of one snapshot compare
// with ==; across snapshots, compare their IDs.
type Node struct {
	snapshot *Snapshot
	row      *format.Node
}

var noRow = format.Node{ID: None, Parent: None, Host: None, Style: None}

func (n Node) data() *format.Node {
	if n.row == nil {
		return &noRow
	}
	return n.row
}

// Exists reports whether n is a node at all.
func (n Node) Exists() bool { return n.row != nil }

// ID is stable across the snapshots of one document; None for the zero Node.
func (n Node) ID() int32 { return n.data().ID }

// Snapshot returns the snapshot that n belongs to.
func (n Node) Snapshot() *Snapshot { return n.snapshot }

// IsElement reports whether n is an element, and not a pseudo-element.
func (n Node) IsElement() bool { return n.data().Type == format.NodeElement }

// IsText reports whether n is a text node.
func (n Node) IsText() bool { return n.data().Type == format.NodeText }

// IsPseudo reports whether n is a pseudo-element, a child of its element.
func (n Node) IsPseudo() bool { return n.data().Type == format.NodePseudo }

// IsDocument reports whether n is the top document or a frame's.
func (n Node) IsDocument() bool { return n.data().Type == format.NodeDocument }

// Tag is the lower-case element name, or "::before", "#text" and the like.
func (n Node) Tag() string { return n.data().Tag }

// Text is the data of a text node, the generated text of a pseudo-element, or
// the URL of a document. A lone surrogate appears as U+FFFD: see Runes.
func (n Node) Text() string { return n.data().Text }

// Runes returns Text with its lone surrogates restored.
func (n Node) Runes() []rune {
	runes, originals := []rune(n.Text()), n.data().Surrogates
	for i, r := range runes {
		if r == '\uFFFD' && len(originals) > 0 {
			runes[i], originals = originals[0], originals[1:]
		}
	}
	return runes
}

// HasLoneSurrogate reports whether Runes differs from Text.
func (n Node) HasLoneSurrogate() bool { return len(n.data().Surrogates) > 0 }

// TextContent joins the text nodes under n, rendered or not.
func (n Node) TextContent() string {
	var text strings.Builder
	for d := range n.Descendants() {
		if d.IsText() {
			text.WriteString(d.Text())
		}
	}
	return text.String()
}

// Attr returns an attribute's value, or "".
func (n Node) Attr(name string) string {
	if i := slices.Index(n.data().AttrNames, name); i >= 0 {
		return n.row.AttrValues[i]
	}
	return ""
}

// HasAttr reports whether the attribute is present.
func (n Node) HasAttr(name string) bool { return slices.Contains(n.data().AttrNames, name) }

// Attrs yields each attribute's name and value.
func (n Node) Attrs() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for i, name := range n.data().AttrNames {
			if !yield(name, n.row.AttrValues[i]) {
				return
			}
		}
	}
}

// Value is the live value of an input or text area.
func (n Node) Value() string { return n.data().Value }

// Is reports whether a state held: modal, popover-open, hover, focus-visible,
// disabled, invalid, checked or selected.
func (n Node) Is(state string) bool { return slices.Contains(n.data().States, state) }

// Listeners returns the event types that have a listener on n.
func (n Node) Listeners() []string { return n.data().Listeners }

// StyleID is equal for nodes of equal computed style throughout the capture,
// which makes it a key for caches; None for a node with no box.
func (n Node) StyleID() int32 { return n.data().Style }

// Style returns a computed value; "" when n has no box or the property was not
// recorded. A text node has the style that it is drawn in.
func (n Node) Style(property string) string {
	if n.data().Style < 0 {
		return ""
	}
	c := n.snapshot.visit.capture
	column, recorded := c.properties[property]
	if !recorded {
		return ""
	}
	return c.rows.StyleValues[c.rows.Styles[n.row.Style].Values[column]].Value
}

// Hits returns the points that were sampled for n, for any purpose.
func (n Node) Hits() []Hit {
	if !n.Exists() {
		return nil
	}
	return n.snapshot.hitsOf(n.row.ID)
}
