package analyze

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// Selector returns a short selector for n: its id, its test id, its tag with up
// to two classes, or else a path. Generated names are left out. It applies
// within n's own shadow tree or frame, and may match other elements too.
func (p *Pass) Selector(n replay.Node) string {
	if n = elementOf(n); !n.Exists() {
		return ""
	}
	if hasName(n) {
		return OwnName(n)
	}
	steps := css.Split(p.names(n.Snapshot()).path(n), ">")
	return strings.Join(steps[max(0, len(steps)-1-maxLevels):], " > ")
}

// maxLevels is how many ancestors a short selector names.
const maxLevels = 4

// UniqueSelector matches n alone. An id that is unique in the whole page needs no scope.
func (p *Pass) UniqueSelector(n replay.Node) string {
	n = elementOf(n)
	names := p.names(n.Snapshot())
	selector, scope := names.path(n), scopeOf(n)
	if id := stableID(n); !scope.Exists() || (id != "" && len(names.holders["#"+id]) == 1) {
		return selector
	}
	return p.UniqueSelector(scope) + " >>> " + selector
}

// Component returns a selector for the nearest of n and its ancestors that has a stable id or a test id; "" for none.
func (p *Pass) Component(n replay.Node) string {
	named := n.Closest(func(above replay.Node) bool { return stableID(above) != "" || above.Attr("data-testid") != "" })
	if !named.Exists() {
		return ""
	}
	return OwnName(named)
}

// Label is like Pass.Selector but never counts siblings, so that it is cheap,
// outlives edits elsewhere, and is shared by the items of a list.
func Label(n replay.Node) string { return labelBy(OwnName, n) }

// identity is the Label that goes into a finding's id. It keeps a repeated class, since stored ids depend on it.
func identity(n replay.Node) string {
	return labelBy(func(n replay.Node) string { return nameWith(n, stableClasses(n)) }, n)
}

func labelBy(name func(replay.Node) string, n replay.Node) string {
	if n = elementOf(n); !n.Exists() {
		return ""
	}
	selector := name(n)
	for range maxLevels {
		if hasName(n) || !domParent(n).Exists() {
			break
		}
		n = domParent(n)
		selector = name(n) + " > " + selector
	}
	return selector
}

func elementOf(n replay.Node) replay.Node {
	if n.IsDocument() {
		return n.Child("html")
	}
	if n.IsText() && n.Parent().Tag() == "slot" && n.Host() != n.Parent().Host() {
		return n.Parent().Host()
	}
	return n.Closest(replay.Node.IsElement)
}

// scopeOf returns the shadow host or frame element whose tree holds n.
func scopeOf(n replay.Node) replay.Node {
	if host := n.Host(); host.Exists() && documentOf(host) == documentOf(n) {
		return host
	}
	return documentOf(n).Parent()
}

func documentOf(n replay.Node) replay.Node { return n.Closest(replay.Node.IsDocument) }

// domParent returns the parent that a selector sees, which for slotted content is the host.
func domParent(n replay.Node) replay.Node {
	parent := n.Parent()
	switch {
	case !parent.IsElement() || parent == n.Host():
		return replay.Node{}
	case parent.Tag() == "slot" && parent.Host() != n.Host():
		return parent.Host()
	}
	return parent
}

func hasName(n replay.Node) bool {
	return n.Tag() == "html" || n.Tag() == "body" || stableID(n) != "" || n.Attr("data-testid") != "" || len(stableClasses(n)) > 0
}

// OwnName is the part of a selector that names the element n itself: its id, its test id, or its tag and classes.
func OwnName(n replay.Node) string { return nameWith(n, slices.Compact(stableClasses(n))) }

func nameWith(n replay.Node, classes []string) string {
	if id := stableID(n); id != "" {
		return "#" + css.Ident(id)
	}
	if testID := n.Attr("data-testid"); testID != "" {
		return "[data-testid=" + css.Quote(testID) + "]"
	}
	name := css.Ident(n.Tag())
	for _, class := range classes {
		name += "." + css.Ident(class)
	}
	return name
}

// names indexes the elements of one snapshot by what selectors name them with.
type names struct {
	// holders is keyed by "#id", "@testid", ".class" and tag.
	holders map[string][]replay.Node
	counts  map[scopedName]int
	// mixed holds the keys of holders that elements of different tags share.
	mixed map[string]bool
	// ordinals holds each element's place among the siblings of its tag; 0 when it has none.
	ordinals map[int32]int
	paths    map[int32]string
}

type scopedName struct {
	scope int32
	name  string
}

func (p *Pass) names(s *replay.Snapshot) *names {
	v := p.view(s)
	if v.names == nil {
		v.names = &names{holders: map[string][]replay.Node{}, counts: map[scopedName]int{}, mixed: map[string]bool{}, ordinals: map[int32]int{}, paths: map[int32]string{}}
		hold := func(key string, n replay.Node) {
			if v.names.holders[key] = append(v.names.holders[key], n); v.names.holders[key][0].Tag() != n.Tag() {
				v.names.mixed[key] = true
			}
		}
		for n := range s.Elements() {
			hold(n.Tag(), n)
			if id := n.Attr("id"); id != "" {
				hold("#"+id, n)
			}
			if testID := n.Attr("data-testid"); testID != "" {
				hold("@"+testID, n)
			}
		}
	}
	return v.names
}

// count returns how many elements of n's scope its own name matches.
func (x *names) count(n replay.Node) int {
	key := scopedName{scopeOf(n).ID(), OwnName(n)}
	if count, cached := x.counts[key]; cached {
		return count
	}
	rivals, classes := x.holders[n.Tag()], stableClasses(n)
	if id := stableID(n); id != "" {
		rivals, classes = x.holders["#"+id], nil
	} else if testID := n.Attr("data-testid"); testID != "" {
		rivals, classes = x.holders["@"+testID], nil
	}
	for _, rival := range rivals {
		lacks := func(class string) bool { return !hasClass(rival, class) }
		if !slices.ContainsFunc(classes, lacks) && scopeOf(rival).ID() == key.scope {
			x.counts[key]++
		}
	}
	return x.counts[key]
}

func hasClass(n replay.Node, class string) bool {
	for own := range css.Classes(n.Attr("class")) {
		if own == class {
			return true
		}
	}
	return false
}

// path returns a selector that is unique in n's scope.
func (x *names) path(n replay.Node) string {
	if path, cached := x.paths[n.ID()]; cached {
		return path
	}
	path := OwnName(n)
	if unique := x.count(n) == 1; !unique || (!hasName(n) && n.Tag() != "main") {
		// A place is counted among the siblings of one tag, which an id or a test id does not name.
		if (path[0] == '#' && x.mixed["#"+n.Attr("id")]) || (path[0] == '[' && x.mixed["@"+n.Attr("data-testid")]) {
			path = css.Ident(n.Tag()) + path
		}
		if ordinal := x.ordinal(n); ordinal > 0 {
			path += fmt.Sprintf(":nth-of-type(%d)", ordinal)
		}
		if parent := domParent(n); parent.Exists() {
			path = x.path(parent) + " > " + path
		} else if !unique && n.Host().Exists() {
			path = ":host > " + path
		}
	}
	x.paths[n.ID()] = path
	return path
}

func (x *names) ordinal(n replay.Node) int {
	if ordinal, cached := x.ordinals[n.ID()]; cached {
		return ordinal
	}
	siblings := slices.Collect(n.Parent().Children())
	if parent := domParent(n); parent.Exists() && parent != n.Parent() {
		siblings = slices.DeleteFunc(slices.Collect(parent.Descendants()), func(d replay.Node) bool { return domParent(d) != parent })
	}
	siblings = slices.DeleteFunc(siblings, func(sibling replay.Node) bool { return sibling.Tag() != n.Tag() })
	for i, sibling := range siblings {
		x.ordinals[sibling.ID()] = i + min(1, len(siblings)-1)
	}
	return x.ordinals[n.ID()]
}
