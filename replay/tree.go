package replay

import (
	"cmp"
	"slices"

	"github.com/pagereel/pagereel/internal/format"
)

// tree indexes the rows that hold in one snapshot, by node id less the visit's lowest.
type tree struct {
	low int32
	// Row indexes plus one, so that zero means none.
	nodeRow, boxRow []int32
	*shape
}

// shape is the order of a tree. Snapshots of one structure share it.
type shape struct {
	// order lists node ids in document order.
	order []int32
	// A node's subtree is order[start:end]; end is zero for a node outside the tree.
	start, end []int32
}

func (s *Snapshot) index() *tree {
	if s.tree == nil {
		s.tree = s.buildTree()
	}
	return s.tree
}

func (s *Snapshot) buildTree() *tree {
	v, rows := s.visit, &s.visit.capture.rows
	var previous *tree
	if before := s.Previous(); before != nil {
		if s.Read == ReadUnchanged {
			return before.index()
		}
		if s.Read == ReadPartial {
			previous = before.index()
		}
	}
	size := max(0, v.highID-v.lowID)
	t := &tree{low: v.lowID, nodeRow: make([]int32, size), boxRow: make([]int32, size)}
	for _, i := range v.nodeRows {
		if row := &rows.Nodes[i]; row.Holds(s.ID) {
			t.nodeRow[row.ID-t.low] = i + 1
		}
	}
	for _, i := range v.boxRows {
		if row := &rows.Boxes[i]; row.Holds(s.ID) && t.has(row.Node) {
			t.boxRow[row.Node-t.low] = i + 1
		}
	}
	if previous != nil && sameStructure(rows.Nodes, previous.nodeRow, t.nodeRow) {
		t.shape = previous.shape
	} else {
		t.shape = t.arrange(rows.Nodes)
	}
	return t
}

func (t *tree) has(id int32) bool {
	return id >= t.low && int(id-t.low) < len(t.nodeRow) && t.nodeRow[id-t.low] != 0
}

func sameStructure(nodes []format.Node, before, after []int32) bool {
	return slices.EqualFunc(before, after, func(a, b int32) bool {
		return a == b || a != 0 && b != 0 && nodes[a-1].Parent == nodes[b-1].Parent && nodes[a-1].Position == nodes[b-1].Position
	})
}

// arrange walks down from the root, so a node whose parents form a cycle is left out.
func (t *tree) arrange(nodes []format.Node) *shape {
	size := len(t.nodeRow)
	row := func(slot int32) *format.Node { return &nodes[t.nodeRow[slot]-1] }
	root := int32(None)
	firstChild := make([]int32, size+1)
	for slot := range int32(size) {
		if t.nodeRow[slot] == 0 {
			continue
		}
		if parent := row(slot).Parent; t.has(parent) {
			firstChild[parent-t.low]++
		} else if parent == None && root == None {
			root = slot
		}
	}
	for slot := range size {
		firstChild[slot+1] += firstChild[slot]
	}
	children := make([]int32, firstChild[size])
	for slot := int32(size) - 1; slot >= 0; slot-- {
		if t.nodeRow[slot] != 0 && t.has(row(slot).Parent) {
			parent := row(slot).Parent - t.low
			firstChild[parent]--
			children[firstChild[parent]] = slot
		}
	}

	s := &shape{order: make([]int32, 0, len(children)+1), start: make([]int32, size), end: make([]int32, size)}
	byPosition := func(a, b int32) int { return cmp.Compare(row(a).Position, row(b).Position) }
	var descend func(slot int32)
	descend = func(slot int32) {
		s.start[slot] = int32(len(s.order))
		s.order = append(s.order, slot+t.low)
		own := children[firstChild[slot]:firstChild[slot+1]]
		slices.SortStableFunc(own, byPosition)
		for _, child := range own {
			descend(child)
		}
		s.end[slot] = int32(len(s.order))
	}
	if root != None {
		descend(root)
	}
	return s
}
