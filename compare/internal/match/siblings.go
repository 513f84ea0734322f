package match

import (
	"slices"
	"sort"

	"github.com/pagereel/pagereel/analyze/scene"
)

// siblings is the children of two twins, with wrappers replaced by what they hold as they are found.
type siblings struct {
	*matcher
	items [2][]*scene.Item
	// mate holds the position of each item's counterpart, or free.
	mate [2][]int
}

const free = -1

// key is equal for items that one round takes for the same.
type key struct {
	content uint64
	name    string
	// gap tells the stretches between paired siblings apart.
	gap int
}

type keyer func(side Side, it *scene.Item) (key, bool)

// maxUnwraps bounds how many levels of wrappers around several siblings are seen through.
const maxUnwraps = 4

func (m *matcher) linkSiblings(a, b *scene.Item) {
	s := &siblings{matcher: m}
	for side, parent := range [2]*scene.Item{a, b} {
		s.items[side], s.mate[side] = slices.Clone(parent.Children), slices.Repeat([]int{free}, len(parent.Children))
	}
	for unwraps := 0; ; unwraps++ {
		for _, round := range []keyer{s.byContentAndName, s.byContentAndTag, s.byID, s.byContent} {
			s.pairBy(round, true)
		}
		if unwraps == maxUnwraps || !s.unwrap() {
			break
		}
	}
	s.pairByVotes()
	s.pairBy(s.byName, true)
	s.pairBy(s.byTag, false)
}

func (s *siblings) byContentAndName(side Side, it *scene.Item) (key, bool) {
	return key{content: it.Content, name: s.name(side, it)}, true
}

func (s *siblings) byContentAndTag(_ Side, it *scene.Item) (key, bool) {
	return key{content: it.Content, name: it.Tag}, it.Leaves > 0
}

func (s *siblings) byID(side Side, it *scene.Item) (key, bool) {
	id := s.id(side, it)
	return key{name: id}, id != ""
}

func (s *siblings) byContent(_ Side, it *scene.Item) (key, bool) {
	return key{content: it.Content}, it.Leaves > 0
}

func (s *siblings) byName(side Side, it *scene.Item) (key, bool) {
	return key{name: s.name(side, it)}, !s.belongsElsewhere(side, it)
}

func (s *siblings) byTag(side Side, it *scene.Item) (key, bool) {
	return key{name: it.Tag}, !s.belongsElsewhere(side, it)
}

// open lists the positions of a side's items that have no counterpart yet.
func (s *siblings) open(side Side) (positions []int) {
	for i, mate := range s.mate[side] {
		if mate == free && s.Twin(side, s.items[side][i]) == nil {
			positions = append(positions, i)
		}
	}
	return positions
}

func (s *siblings) pair(i, j int) {
	if s.mate[Before][i] == free && s.mate[After][j] == free && s.linkThroughWrappers(s.items[Before][i], s.items[After][j]) {
		s.mate[Before][i], s.mate[After][j] = j, i
	}
}

// pairBy pairs items of equal key: those that have kept their place first, then
// those between the same paired neighbours, and last, if allowed, those that have moved.
func (s *siblings) pairBy(keyOf keyer, mayMove bool) {
	open := [2][]int{s.open(Before), s.open(After)}
	if len(open[Before]) == 0 || len(open[After]) == 0 {
		return
	}
	var keys [2]map[int]key
	var counts [2]map[key]int
	for side := range open {
		keys[side], counts[side] = map[int]key{}, map[key]int{}
		for _, i := range open[side] {
			if k, has := keyOf(Side(side), s.items[side][i]); has {
				keys[side][i] = k
				counts[side][k]++
			}
		}
	}
	if mayMove {
		s.pairInOrder(keys, func(side Side, i int) (key, bool) {
			k := keys[side][i]
			return k, counts[Before][k] == 1 && counts[After][k] == 1 && !s.isReading(side, i)
		})
	}
	s.pairInPlace(keys)
	gaps := s.gaps()
	s.pairInOrder(keys, func(side Side, i int) (key, bool) {
		k := keys[side][i]
		k.gap = gaps[side][i]
		return k, k.content == 0 || !s.isReading(side, i)
	})
	if mayMove {
		s.pairInOrder(keys, func(side Side, i int) (key, bool) {
			return keys[side][i], keys[side][i].content != 0 && !s.isReading(side, i)
		})
	}
}

// isReading reports whether an item is one short number among as many siblings as before. Its neighbour may show that number next time by chance.
func (s *siblings) isReading(side Side, i int) bool {
	chain := chainOf(s.items[side][i])
	return len(s.items[Before]) == len(s.items[After]) && isShortNumber(chain[len(chain)-1].Text)
}

// pairInPlace pairs the items of equal key at both ends of the lists, and throughout lists of one length.
func (s *siblings) pairInPlace(keys [2]map[int]key) {
	try := func(i, j int) bool {
		a, hasA := keys[Before][i]
		if b, hasB := keys[After][j]; hasA && hasB && a == b {
			s.pair(i, j)
		}
		return s.mate[Before][i] == j
	}
	n, m := len(s.items[Before]), len(s.items[After])
	for i := range min(n, m) {
		if !try(i, i) && n != m {
			break
		}
	}
	for i := 1; i <= min(n, m); i++ {
		if !try(n-i, m-i) {
			break
		}
	}
}

// pairInOrder pairs the first open item of each key with the other side's first, and so on.
func (s *siblings) pairInOrder(keys [2]map[int]key, keyAt func(Side, int) (key, bool)) {
	each := func(side Side, do func(i int, k key)) {
		for _, i := range s.open(side) {
			if _, keyed := keys[side][i]; keyed {
				if k, has := keyAt(side, i); has {
					do(i, k)
				}
			}
		}
	}
	waiting := map[key][]int{}
	each(After, func(j int, k key) { waiting[k] = append(waiting[k], j) })
	each(Before, func(i int, k key) {
		if queue := waiting[k]; len(queue) > 0 {
			s.pair(i, queue[0])
			waiting[k] = queue[1:]
		}
	})
}

// gaps gives each item the position, on the side After, of the latest paired sibling before it.
func (s *siblings) gaps() (gaps [2][]int) {
	for side, mates := range s.mate {
		gaps[side] = make([]int, len(mates))
		latest := free
		for i, mate := range mates {
			if gaps[side][i] = latest; mate != free {
				latest = [2]int{mate, i}[side]
			}
		}
	}
	return gaps
}

// votes counts, for each open item of a side, how many of its anchors lie in each open item of the other.
func (s *siblings) votes(side Side) map[int]map[int]int {
	others, open := s.items[side.Other()], s.open(side.Other())
	votes := map[int]map[int]int{}
	if len(open) == 0 {
		return votes
	}
	for _, i := range s.open(side) {
		it := s.items[side][i]
		for _, twin := range s.anchored()[side][it.Index:it.End] {
			if twin == nil {
				continue
			}
			at := sort.Search(len(open), func(k int) bool { return others[open[k]].End > twin.Index })
			if at < len(open) && others[open[at]].Contains(twin) {
				if votes[i] == nil {
					votes[i] = map[int]int{}
				}
				votes[i][open[at]]++
			}
		}
	}
	return votes
}

// favourite is the position with the most votes, or free.
func favourite(votes map[int]int) int {
	best := free
	for position, count := range votes {
		if best == free || count > votes[best] || (count == votes[best] && position < best) {
			best = position
		}
	}
	return best
}

// pairByVotes pairs items that each hold more of the other's anchors than any rival does.
func (s *siblings) pairByVotes() {
	forward, backward := s.votes(Before), s.votes(After)
	for _, i := range s.open(Before) {
		if j := favourite(forward[i]); j != free && favourite(backward[j]) == i {
			s.pair(i, j)
		}
	}
}

// unwrap replaces each item that holds several of the other side's items by its children. It reports whether there was any.
func (s *siblings) unwrap() (found bool) {
	for _, side := range []Side{After, Before} {
		wrappers := s.wrappers(side)
		if len(wrappers) == 0 {
			continue
		}
		var items []*scene.Item
		var mates []int
		for i, it := range s.items[side] {
			if wrappers[i] {
				held := heldBy(it)
				items, mates = append(items, held...), append(mates, slices.Repeat([]int{free}, len(held))...)
				continue
			}
			if mate := s.mate[side][i]; mate != free {
				s.mate[side.Other()][mate] = len(items)
			}
			items, mates = append(items, it), append(mates, s.mate[side][i])
		}
		s.items[side], s.mate[side] = items, mates
		return true
	}
	return false
}

func heldBy(wrapper *scene.Item) []*scene.Item {
	chain := chainOf(wrapper)
	return chain[len(chain)-1].Children
}

func (s *siblings) wrappers(side Side) map[int]bool {
	other, own := side.Other(), s.open(side)
	if len(own) == 0 || len(s.open(other)) < 2 {
		return nil
	}
	contents, names, claims := map[uint64]bool{}, map[string]bool{}, map[int]int{}
	votes := s.votes(other)
	for _, j := range s.open(other) {
		it := s.items[other][j]
		contents[it.Content], names[s.name(other, it)] = it.Leaves > 0, true
		claims[favourite(votes[j])]++
	}
	wrappers := map[int]bool{}
	for _, i := range own {
		it, held := s.items[side][i], 0
		if name := s.name(side, it); name != it.Tag && names[name] {
			continue
		}
		for _, child := range heldBy(it) {
			if contents[child.Content] {
				held++
			}
		}
		if held >= 2 || claims[i] >= 2 {
			wrappers[i] = true
		}
	}
	return wrappers
}
