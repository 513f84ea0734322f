package replay

import (
	"iter"
	"slices"
	"sort"
)

// Snapshot is the whole page at one moment, however little was stored for it.
type Snapshot struct {
	Moment

	visit        *Visit
	nodes, boxes turnover
	tree         *tree
	hitsByNode   map[int32][]Hit
}

// PageView returns the visit that holds the snapshot.
func (s *Snapshot) PageView() *Visit { return s.visit }

// Previous returns the visit's snapshot before this one, or nil.
func (s *Snapshot) Previous() *Snapshot { return s.sibling(-1) }

// Next returns the visit's snapshot after this one, or nil.
func (s *Snapshot) Next() *Snapshot { return s.sibling(1) }

func (s *Snapshot) sibling(offset int32) *Snapshot {
	if other := s.visit.capture.Snapshot(s.ID + offset); other != nil && other.visit == s.visit {
		return other
	}
	return nil
}

// MatchesMedia reports whether one of the manifest's media queries matched.
func (s *Snapshot) MatchesMedia(query string) bool { return slices.Contains(s.Media, query) }

// Viewport returns what a visitor sees, in document coordinates.
func (s *Snapshot) Viewport() Rect {
	return Rect{float64(s.ScrollX), float64(s.ScrollY), float64(s.InnerWidth), float64(s.InnerHeight)}
}

// Node returns the node with the given id; the zero Node when the snapshot has none.
func (s *Snapshot) Node(id int32) Node {
	t := s.index()
	if !t.has(id) || t.end[id-t.low] == 0 {
		return Node{}
	}
	return Node{s, &s.visit.capture.rows.Nodes[t.nodeRow[id-t.low]-1]}
}

// Len is the number of nodes. Node.Index is below it.
func (s *Snapshot) Len() int { return len(s.index().order) }

// At returns the node at an index of document order.
func (s *Snapshot) At(index int) Node { return s.Node(s.index().order[index]) }

// Document returns the root: the top document.
func (s *Snapshot) Document() Node {
	if s.Len() == 0 {
		return Node{}
	}
	return s.At(0)
}

// HTML returns the top document's root element.
func (s *Snapshot) HTML() Node {
	for child := range s.Document().Children() {
		if child.IsElement() {
			return child
		}
	}
	return Node{}
}

// Body returns the top document's body.
func (s *Snapshot) Body() Node { return s.HTML().Child("body") }

// Elements yields every element in document order, through shadow roots and frames.
func (s *Snapshot) Elements() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for n := range s.Document().Descendants() {
			if n.IsElement() && !yield(n) {
				return
			}
		}
	}
}

// Hits returns the sampled points that hold for this snapshot.
func (s *Snapshot) Hits() []Hit {
	all := s.visit.capture.rows.Hits
	from := func(id int32) int { return sort.Search(len(all), func(i int) bool { return all[i].Snapshot >= id }) }
	return all[from(s.HitsFrom):from(s.HitsFrom+1)]
}

func (s *Snapshot) hitsOf(id int32) []Hit {
	owner := s.visit.capture.Snapshot(s.HitsFrom)
	if owner == nil {
		return nil
	}
	if owner.hitsByNode == nil {
		owner.hitsByNode = map[int32][]Hit{}
		for _, hit := range s.Hits() {
			owner.hitsByNode[hit.Node] = append(owner.hitsByNode[hit.Node], hit)
		}
	}
	return owner.hitsByNode[id]
}

// Images returns the state of each img element.
func (s *Snapshot) Images() []Image {
	return where(s.visit.capture.rows.Images, func(r *Image) bool { return r.Holds(s.ID) })
}

// Fonts returns the state of each font face.
func (s *Snapshot) Fonts() []Font {
	return where(s.visit.capture.rows.Fonts, func(r *Font) bool { return r.Holds(s.ID) })
}

// MediaElements returns the state of each video and audio element.
func (s *Snapshot) MediaElements() []Media {
	return where(s.visit.capture.rows.Media, func(r *Media) bool { return r.Holds(s.ID) })
}

// Animations returns the animations that were running.
func (s *Snapshot) Animations() []Animation {
	return where(s.visit.capture.rows.Animations, func(r *Animation) bool { return r.Holds(s.ID) })
}

// Links returns the state of each stylesheet link.
func (s *Snapshot) Links() []Link {
	return where(s.visit.capture.rows.Links, func(r *Link) bool { return r.Holds(s.ID) })
}
