// Package unsteady knows what one version of a page does not hold still: what
// two loads or two moments of it differ in, and texts that tell the time.
package unsteady

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/explain"
)

// Places holds where a version differs from itself. Places are paths, so they hold in other profiles and on the other side.
type Places struct {
	byPath   map[place]*spread
	ordinals map[*scene.Item]int
}

type aspect int

const (
	// content is an element's own text and children, or its picture.
	content aspect = iota
	presence
	style
	// whole is all that is in an element, such as one of a list whose order changes.
	whole
)

type place struct {
	path string
	aspect
}

// spread is which of the elements on one path are meant.
type spread struct {
	// ordinals has the place among its like siblings at each level, or anyPlace where two that differed had different ones.
	ordinals []int
	reason   string
}

const anyPlace = -1

// New returns Places that know of nothing yet.
func New() *Places { return &Places{map[place]*spread{}, map[*scene.Item]int{}} }

func aspectOf(s *explain.Source, it *scene.Item) aspect {
	switch {
	case s.Reason == explain.Reworded, s.Reason == explain.Redrawn, it.IsText():
		return content
	case s.Reason == explain.Presence:
		return presence
	case s.Reason == explain.Relocated:
		return whole
	}
	return style
}

// Learn notes a source of a difference within one version.
func (p *Places) Learn(s *explain.Source, reason string) {
	for _, it := range s.On {
		if it == nil {
			continue
		}
		a := aspectOf(s, it)
		if it = it.Element(); s.Reason == explain.Presence && a == presence && s.On[0] != nil && s.On[1] != nil {
			// What comes and goes may also hold something else each time.
			p.note(it, whole, reason, false)
		}
		p.note(it, a, reason, a == whole || (a == presence && (s.On[0] == nil || s.On[1] == nil)))
	}
}

func (p *Places) note(it *scene.Item, a aspect, reason string, anySibling bool) {
	path, ordinals := p.pathOf(it)
	if anySibling {
		ordinals[len(ordinals)-1] = anyPlace
	}
	known := p.byPath[place{path, a}]
	if known == nil {
		p.byPath[place{path, a}] = &spread{ordinals, reason}
		return
	}
	for level, ordinal := range ordinals {
		if known.ordinals[level] != ordinal {
			known.ordinals[level] = anyPlace
		}
	}
}

// Reason says why a source is to be expected within one version; "" if it is not.
func (p *Places) Reason(s *explain.Source) string {
	for _, it := range s.On {
		if it == nil || len(p.byPath) == 0 {
			continue
		}
		a, element := aspectOf(s, it), it.Element()
		if reason := p.at(element, a); reason != "" {
			return reason
		}
		// A text of chance may have a bold word in it one time.
		if a == presence && element.Parent != nil && p.at(element.Parent, content) != "" {
			return p.at(element.Parent, content)
		}
		for up := element; up != nil; up = up.Parent {
			if reason := p.at(up, whole); reason != "" {
				return reason
			}
		}
	}
	return ""
}

func (p *Places) at(it *scene.Item, a aspect) string {
	path, ordinals := p.pathOf(it)
	known := p.byPath[place{path, a}]
	if known == nil || !slices.EqualFunc(known.ordinals, ordinals, func(meant, own int) bool { return meant == anyPlace || meant == own }) {
		return ""
	}
	return known.reason
}

func (p *Places) pathOf(it *scene.Item) (path string, ordinals []int) {
	if it.Parent == nil {
		return "", []int{0}
	}
	path, ordinals = p.pathOf(it.Parent)
	if _, counted := p.ordinals[it]; !counted {
		seen := map[string]int{}
		for _, sibling := range it.Parent.Children {
			name := nameOf(sibling)
			p.ordinals[sibling] = seen[name]
			seen[name]++
		}
	}
	return path + ">" + nameOf(it), append(ordinals, p.ordinals[it])
}

func nameOf(it *scene.Item) string {
	if it.IsText() {
		return it.Tag
	}
	return number.ReplaceAllString(analyze.OwnName(it.Node), "")
}
