// Package match pairs the items of two scenes. It goes by content before names,
// since a build may change every class and id, and it sees through wrappers.
package match

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
)

// Side is one of the two scenes.
type Side int

// The sides.
const (
	Before Side = iota
	After
)

// Other is the opposite side.
func (s Side) Other() Side { return 1 - s }

// Pairing holds, for each side and each item's index, the item's twin on the other side, or nil.
type Pairing [2][]*scene.Item

// Twin returns the item of the other side that stands for it; nil for none, and for nil.
func (p *Pairing) Twin(side Side, it *scene.Item) *scene.Item {
	if it == nil {
		return nil
	}
	return p[side][it.Index]
}

type matcher struct {
	Pairing
	scenes [2]*scene.Scene
	names  [2][]string
	// anchors pairs the items that an id or a long text identifies in both whole scenes. It is built on first use.
	anchors *Pairing
}

// Scenes pairs the roots, and all that it can under them.
func Scenes(before, after *scene.Scene) *Pairing {
	m := &matcher{scenes: [2]*scene.Scene{before, after}}
	for side, s := range m.scenes {
		m.Pairing[side], m.names[side] = make([]*scene.Item, len(s.Items)), make([]string, len(s.Items))
	}
	m.link(before.Items[0], after.Items[0])
	m.linkMoved()
	return &m.Pairing
}

func (m *matcher) name(side Side, it *scene.Item) string {
	if it.IsText() {
		return it.Tag
	}
	if m.names[side][it.Index] == "" {
		m.names[side][it.Index] = analyze.OwnName(it.Node)
	}
	return m.names[side][it.Index]
}

// id is the item's name if that is a stable id or a test id; else "".
func (m *matcher) id(side Side, it *scene.Item) string {
	if it.IsText() || (!it.Node.HasAttr("id") && !it.Node.HasAttr("data-testid")) {
		return ""
	}
	if name := m.name(side, it); name[0] == '#' || name[0] == '[' {
		return name
	}
	return ""
}

func (m *matcher) link(a, b *scene.Item) {
	m.Pairing[Before][a.Index], m.Pairing[After][b.Index] = b, a
	if !slices.EqualFunc(a.Children, b.Children, m.plainlySame) {
		m.linkSiblings(a, b)
		return
	}
	for i, child := range a.Children {
		m.link(child, b.Children[i])
	}
}

// plainlySame is the test that nearly all items pass, and that spares them the rest.
func (m *matcher) plainlySame(a, b *scene.Item) bool {
	return a.Content == b.Content && a.Tag == b.Tag && a.End-a.Index == b.End-b.Index &&
		m.Twin(Before, a) == nil && m.Twin(After, b) == nil && (a.Leaves > 0 || m.name(Before, a) == m.name(After, b))
}

// linkThroughWrappers links two items that hold the same thing. Where one has more
// wrappers around it, the one of them that is most like the other item is linked.
func (m *matcher) linkThroughWrappers(a, b *scene.Item) bool {
	chains := [2][]*scene.Item{chainOf(a), chainOf(b)}
	best, bestLikeness := [2]*scene.Item{}, -1
	for skip := range max(len(chains[0]), len(chains[1])) - min(len(chains[0]), len(chains[1])) + 1 {
		x, y := chains[Before][0], chains[After][0]
		if len(chains[Before]) > len(chains[After]) {
			x = chains[Before][skip]
		} else {
			y = chains[After][skip]
		}
		if likeness := m.likeness(x, y); likeness > bestLikeness {
			best, bestLikeness = [2]*scene.Item{x, y}, likeness
		}
	}
	if bestLikeness < 0 {
		return false
	}
	m.link(best[Before], best[After])
	return true
}

// chainOf lists an item, its only child, and so on.
func chainOf(it *scene.Item) []*scene.Item {
	chain := []*scene.Item{it}
	for len(it.Children) == 1 {
		it = it.Children[0]
		chain = append(chain, it)
	}
	return chain
}

// likeness is negative for items that cannot be twins.
func (m *matcher) likeness(a, b *scene.Item) (points int) {
	if a.IsText() != b.IsText() || m.Twin(Before, a) != nil || m.Twin(After, b) != nil {
		return -1
	}
	for _, trait := range []struct {
		shared bool
		points int
	}{
		{m.name(Before, a) == m.name(After, b) && m.name(Before, a) != a.Tag, 8}, {a.Tag == b.Tag, 4}, {a.Inked() == b.Inked(), 1},
		{a.Node.Style("display") == b.Node.Style("display"), 1}, {scene.SameSize(a.At, b.At), 1},
	} {
		if trait.shared {
			points += trait.points
		}
	}
	return points
}
