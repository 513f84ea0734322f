package match

import "github.com/pagereel/pagereel/analyze/scene"

// A shorter text, such as a number in a table, may turn up elsewhere by chance.
const minTellingText = 8

func isShortNumber(text string) bool {
	return text != "" && len(text) < minTellingText && text[0] >= '0' && text[0] <= '9'
}

// anchored pairs the items that have an id, or a text, that no other item of either scene has.
func (m *matcher) anchored() *Pairing {
	if m.anchors == nil {
		m.anchors = &Pairing{make([]*scene.Item, len(m.Pairing[Before])), make([]*scene.Item, len(m.Pairing[After]))}
		m.eachUnique(func(side Side, it *scene.Item) (key, bool) {
			if it.IsText() {
				return key{content: it.Content}, !isShortNumber(it.Text)
			}
			return key{name: m.id(side, it)}, m.id(side, it) != ""
		}, func(a, b *scene.Item) { m.anchors[Before][a.Index], m.anchors[After][b.Index] = b, a })
	}
	return m.anchors
}

// eachUnique calls found, in document order, for each key that one item of each scene has.
func (m *matcher) eachUnique(keyOf keyer, found func(a, b *scene.Item)) {
	var holders [2]map[key]*scene.Item
	for side, s := range m.scenes {
		holders[side] = map[key]*scene.Item{}
		for _, it := range s.Items {
			if k, has := keyOf(Side(side), it); has {
				if _, taken := holders[side][k]; taken {
					it = nil
				}
				holders[side][k] = it
			}
		}
	}
	for _, a := range m.scenes[Before].Items {
		if k, has := keyOf(Before, a); has && holders[Before][k] == a && holders[After][k] != nil {
			found(a, holders[After][k])
		}
	}
}

// belongsElsewhere reports whether an item has a better twin than a sibling that merely has its tag.
func (m *matcher) belongsElsewhere(side Side, it *scene.Item) bool {
	chain := chainOf(it)
	last := chain[len(chain)-1]
	for _, each := range []*scene.Item{it, last} {
		telling := m.id(side, each) != "" || (each.IsText() && len(each.Text) >= minTellingText)
		if twin := m.anchored().Twin(side, each); telling && twin != nil && m.Twin(side.Other(), twin) == nil {
			return true
		}
	}
	return false
}

// linkMoved links what has gone to another parent: by id, by all that it holds, and by text.
func (m *matcher) linkMoved() {
	for _, keyOf := range []keyer{
		func(side Side, it *scene.Item) (key, bool) { return key{name: m.id(side, it)}, m.id(side, it) != "" },
		func(side Side, it *scene.Item) (key, bool) {
			return key{content: it.Content, name: m.name(side, it)}, it.Leaves > 0 && !it.IsText()
		},
		func(_ Side, it *scene.Item) (key, bool) { return key{content: it.Content}, it.IsText() },
	} {
		m.eachUnique(func(side Side, it *scene.Item) (key, bool) {
			if m.Twin(side, it) != nil {
				return key{}, false
			}
			return keyOf(side, it)
		}, func(a, b *scene.Item) {
			if m.Twin(Before, a) == nil && m.Twin(After, b) == nil {
				m.link(a, b)
			}
		})
	}
}
