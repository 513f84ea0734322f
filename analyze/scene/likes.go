package scene

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
)

// Like reports whether two items have one tag and the same classes.
func (it *Item) Like(other *Item) bool {
	return it.Tag == other.Tag && it.Node.Attr("class") == other.Node.Attr("class")
}

// FindsAtLikes reports whether another check has a fault at the like of each of some elements, as in another row of one list.
func (s *Scene) FindsAtLikes(other *analyze.Check, elements ...*Item) bool {
	return s.Finds(other) && !slices.ContainsFunc(elements, func(own *Item) bool {
		// Bare tags are alike all over a page.
		return own.Node.Attr("class") == "" || !slices.ContainsFunc(s.Items, func(it *Item) bool {
			return it.Like(own) && it.Parent != nil && own.Parent != nil && it.Parent.Tag == own.Parent.Tag && s.FindsAt(other, it.Node)
		})
	})
}
