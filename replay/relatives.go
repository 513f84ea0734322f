package replay

import "iter"

func (n Node) other(id int32) Node {
	if !n.Exists() {
		return Node{}
	}
	return n.snapshot.Node(id)
}

// Parent returns the parent in the flat tree. Above a frame's root element
// come its document and then the frame element.
func (n Node) Parent() Node { return n.other(n.data().Parent) }

// Host returns the host of the shadow tree that holds n, if any.
func (n Node) Host() Node { return n.other(n.data().Host) }

// InClosedShadow reports whether n is in a closed shadow tree, which hit tests do not enter.
func (n Node) InClosedShadow() bool { return n.data().ShadowMode == "closed" }

// Index is n's place in document order, and End the place after its last
// descendant: Snapshot.At(n.End()) skips n's subtree.
func (n Node) Index() int { start, _ := n.extent(); return start }

// End is the place in document order after n's last descendant.
func (n Node) End() int { _, end := n.extent(); return end }

func (n Node) extent() (start, end int) {
	if !n.Exists() {
		return 0, 0
	}
	t := n.snapshot.tree
	return int(t.start[n.row.ID-t.low]), int(t.end[n.row.ID-t.low])
}

// Contains reports whether other is n or lies under it.
func (n Node) Contains(other Node) bool {
	other = n.other(other.ID())
	start, end := n.extent()
	return other.Exists() && start <= other.Index() && other.Index() < end
}

// Lineage yields n and then its ancestors, up to the top document.
func (n Node) Lineage() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for at := n; at.Exists() && yield(at); {
			at = at.Parent()
		}
	}
}

// Closest returns the first node of the lineage that matches.
func (n Node) Closest(match func(Node) bool) Node {
	for at := range n.Lineage() {
		if match(at) {
			return at
		}
	}
	return Node{}
}

// Children yields n's children, text and pseudo-elements included.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		start, end := n.extent()
		for i := start + 1; i < end; {
			child := n.snapshot.At(i)
			if !yield(child) {
				return
			}
			i = child.End()
		}
	}
}

// Child returns the first child with the given tag, such as "body" or "::before".
func (n Node) Child(tag string) Node {
	for child := range n.Children() {
		if child.Tag() == tag {
			return child
		}
	}
	return Node{}
}

// Descendants yields every node under n in document order.
func (n Node) Descendants() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		start, end := n.extent()
		if end == 0 {
			return
		}
		t, rows := n.snapshot.tree, n.snapshot.visit.capture.rows.Nodes
		for _, id := range t.order[start+1 : end] {
			if !yield(Node{n.snapshot, &rows[t.nodeRow[id-t.low]-1]}) {
				return
			}
		}
	}
}
