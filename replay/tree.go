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

// buildTree starts from the previous snapshot's, and touches only the rows that ended or began.
func (s *Snapshot) buildTree() *tree {
	v, rows := s.visit, &s.visit.capture.rows
	size := max(0, v.highID-v.lowID)
	t := &tree{low: v.lowID}
	before := s.Previous()
	if before == nil {
		t.nodeRow, t.boxRow = make([]int32, size), make([]int32, size)
	} else {
		*t = *before.index()
		if !s.nodes.isEmpty() {
			t.nodeRow = slices.Clone(t.nodeRow)
		}
		if !s.boxes.isEmpty() {
			t.boxRow = slices.Clone(t.boxRow)
		}
	}
	s.nodes.apply(t.nodeRow, func(row int32) int32 { return rows.Nodes[row].ID - t.low })
	s.boxes.apply(t.boxRow, func(row int32) int32 { return rows.Boxes[row].Node - t.low })
	if before == nil || !s.nodes.keepsStructure(rows.Nodes, before.tree, t) {
		t.shape = t.arrange(rows.Nodes)
	}
	return t
}

// Repeats reports whether the snapshot has the very nodes, styles and boxes of the one before it, wherever each is scrolled to.
func (s *Snapshot) Repeats() bool {
	return s.Previous() != nil && s.nodes.isEmpty() && s.boxes.isEmpty()
}

// turnover lists the rows of a table that hold from one snapshot on, and those that held until it.
type turnover struct{ begun, ended []int32 }

func (c turnover) isEmpty() bool { return len(c.begun)+len(c.ended) == 0 }

func (c turnover) apply(index []int32, slotOf func(row int32) int32) {
	set := func(row, value int32) {
		if slot := slotOf(row); slot >= 0 && int(slot) < len(index) {
			index[slot] = value
		}
	}
	for _, row := range c.ended {
		set(row, 0)
	}
	for _, row := range c.begun {
		set(row, row+1)
	}
}

// keepsStructure reports whether every node row that changed was replaced by one in the same place.
func (c turnover) keepsStructure(nodes []format.Node, before, after *tree) bool {
	moved := func(row int32) bool {
		slot := nodes[row].ID - after.low
		a, b := before.nodeRow[slot], after.nodeRow[slot]
		return a == 0 || b == 0 || nodes[a-1].Parent != nodes[b-1].Parent || nodes[a-1].Position != nodes[b-1].Position
	}
	return !slices.ContainsFunc(c.begun, moved) && !slices.ContainsFunc(c.ended, moved)
}

func (t *tree) has(id int32) bool {
	return id >= t.low && int(id-t.low) < len(t.nodeRow) && t.nodeRow[id-t.low] != 0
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
