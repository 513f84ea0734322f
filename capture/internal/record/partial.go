package record

import (
	"slices"

	"github.com/pagereel/pagereel/internal/format"
)

// Changes is how a page differs from its last full snapshot.
type Changes struct {
	Moves []Move
	// Vanished lists the elements that have lost their box.
	Vanished []int32
	Scrolls  []Scroll
	Restyled []Restyle
}

// Move is how far an element has moved. Nil offsets mean "with its parent".
type Move struct {
	Node   int32
	DX, DY *float32
}

// Scroll is an element's present scroll offset.
type Scroll struct {
	Node int32
	X, Y float32
}

// Restyle is a fresh reading of one element. Rectangles are x, y, width and height.
type Restyle struct {
	Node    int32
	Rect    []float32
	Style   []string
	Pseudos map[string][]string
	Texts   []struct {
		Node  int32
		Lines [][]float32
		// Ticked is the text, where its digits may have changed. Its node may then be a new one in the old one's place.
		Ticked string
	}
}

// With returns a copy of the tree with the changes applied.
func (t *Tree) With(changes Changes, styles *Styles) *Tree {
	changed := *t
	changed.nodes, changed.boxes = slices.Clone(t.nodes), slices.Clone(t.boxes)
	changed.move(changes.Moves, changes.Scrolls)
	changed.erase(setOf(changes.Vanished))
	for _, element := range changes.Restyled {
		changed.restyle(element, styles)
	}
	return &changed
}

func (t *Tree) move(moves []Move, scrolls []Scroll) {
	type offset struct{ x, y float32 }
	moved, scrolled := make([]offset, len(t.nodes)), map[int32]offset{}
	follows := slices.Clone(t.rigid)
	for _, m := range moves {
		if at, known := t.index[m.Node]; known && m.DX != nil && m.DY != nil {
			moved[at] = offset{*m.DX, *m.DY}
		} else if known {
			follows[at] = true
		}
	}
	for _, s := range scrolls {
		if at, known := t.index[s.Node]; known && t.boxes[at].Node != format.None {
			box := &t.boxes[at]
			scrolled[at] = offset{s.X - box.ScrollX, s.Y - box.ScrollY}
			box.ScrollX, box.ScrollY = s.X, s.Y
		}
	}
	for i, parent := range t.parents {
		box := &t.boxes[i]
		if parent != format.None && (follows[i] || box.Node == format.None) {
			moved[i] = offset{moved[parent].x - scrolled[parent].x, moved[parent].y - scrolled[parent].y}
		}
		box.X += moved[i].x
		box.Y += moved[i].y
	}
}

func (t *Tree) erase(vanished map[int32]bool) {
	for i := 0; i < len(t.nodes) && len(vanished) > 0; i++ {
		if node := t.nodes[i]; vanished[node.ID] || (t.rigid[i] && vanished[node.Parent]) {
			vanished[node.ID] = true
			t.place(int32(i), format.None, nil)
		}
	}
}

func (t *Tree) restyle(element Restyle, styles *Styles) {
	at, known := t.index[element.Node]
	if !known {
		return
	}
	style := styles.ID(element.Style)
	t.place(at, style, element.Rect)
	for _, text := range element.Texts {
		textAt, known := t.index[text.Node]
		if !known && text.Ticked != "" {
			textAt, known = t.onlyText(at)
		}
		if !known {
			continue
		}
		// A text that showed part of a secret keeps its mask, since the other parts no longer give it away.
		if t.placeLines(textAt, style, text.Lines); text.Ticked != "" && len(text.Ticked) <= MaxText && !t.revealing[t.nodes[textAt].ID] {
			t.nodes[textAt].Text, t.ticked = text.Ticked, true
		}
	}
	// Pseudo-elements may come anywhere among the children, whose rows follow their parent's.
	for i := int(at) + 1; i < len(t.nodes) && t.parents[i] >= at; i++ {
		if values := element.Pseudos[t.nodes[i].Tag]; t.parents[i] == at && values != nil && t.boxes[i].Node != format.None {
			t.nodes[i].Style = styles.ID(values)
		}
	}
}

// onlyText finds the text of an element that has no other.
func (t *Tree) onlyText(element int32) (at int32, found bool) {
	for i := element + 1; int(i) < len(t.nodes) && t.parents[i] >= element; i++ {
		if t.parents[i] == element && t.nodes[i].Type == format.NodeText {
			if found {
				return 0, false
			}
			at, found = i, true
		}
	}
	return at, found
}

func (t *Tree) place(at, style int32, rect []float32) {
	if len(rect) != 4 {
		t.nodes[at].Style, t.boxes[at] = format.None, noBox()
		return
	}
	box := &t.boxes[at]
	t.nodes[at].Style, box.Node = style, t.nodes[at].ID
	box.X, box.Y, box.Width, box.Height = rect[0], rect[1], rect[2], rect[3]
}

func (t *Tree) placeLines(at, style int32, lines [][]float32) {
	if len(lines) == 0 {
		t.place(at, style, nil)
		return
	}
	left, top, right, bottom := lines[0][0], lines[0][1], lines[0][0], lines[0][1]
	for _, l := range lines {
		left, top, right, bottom = min(left, l[0]), min(top, l[1]), max(right, l[0]+l[2]), max(bottom, l[1]+l[3])
	}
	t.place(at, style, []float32{left, top, right - left, bottom - top})
	t.boxes[at].Lines = nil
	for _, l := range lines {
		t.boxes[at].Lines = append(t.boxes[at].Lines, l[0]-left, l[1]-top, l[2], l[3])
	}
}
