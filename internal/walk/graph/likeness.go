package graph

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pagereel/pagereel/internal/walk"
)

// likenesses are the ways to recognise a control, surest first. "" matches nothing.
var likenesses = []func(*item) string{
	func(it *item) string {
		return it.action.Kind + it.named() + "|" + it.action.Context + "|" + it.action.Selector.Value + it.opener()
	},
	func(it *item) string { return ifAny(it.action.Href, it.named()+"|"+it.action.Context+it.opener()) },
	func(it *item) string { return it.named() + "|" + it.action.Context + it.opener() },
	func(it *item) string { return it.named() + "|" + it.action.Selector.Value + it.opener() },
	func(it *item) string {
		return it.gist() + "|" + walk.Gist(it.action.Context) + "|" + it.action.Selector.Value + it.opener()
	},
	func(it *item) string { return it.named() + it.opener() },
	(*item).named,
	(*item).ownID,
	func(it *item) string { return ifAny(it.action.Href, it.gist()) },
	func(it *item) string { return looseName(it.action.Name) },
	func(it *item) string { return ifAny(it.action.Href, it.action.Role) },
	(*item).gist,
	func(it *item) string {
		return it.ifWorked(func(e *Edge) string { return ifAny(e.Effect.Words, e.reach()) })
	},
	func(it *item) string { return it.ifWorked((*Edge).opened) },
	func(it *item) string { return it.ifWorked((*Edge).reach) },
}

// ifAny joins two parts of a likeness, of which the first must be there.
func ifAny(needed, rest string) string {
	if needed == "" {
		return ""
	}
	return needed + "|" + rest
}

func (it *item) named() string { return it.action.Role + "|" + it.action.Name }

func (it *item) gist() string { return it.action.Role + "|" + walk.Gist(it.action.Name) }

func (it *item) opener() string {
	if len(it.menu) == 0 {
		return ""
	}
	return "|" + walk.Gist(it.menu[len(it.menu)-1].Selector.Label)
}

// ownID returns the selector, if it is the control's id or test id.
func (it *item) ownID() string {
	s := it.action.Selector
	if s.Strategy == "id" || (strings.HasPrefix(s.Value, "[data-testid=") && strings.HasSuffix(s.Value, "]")) {
		return s.Value
	}
	return ""
}

// looseName ignores times, numbers, decoration and spacing, on which the tools and the days differ.
func looseName(name string) string {
	const limit = 30
	letters := slices.DeleteFunc([]rune(walk.Gist(name)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return string(letters[:min(len(letters), limit)])
}

// reach says what a control asked of the server, and the page that it moved to.
func (e *Edge) reach() string {
	var parts []string
	for _, request := range e.Outcome.Network {
		if request.Method != "GET" || (e.Outcome.Kind != walk.Navigated && !e.Outcome.Held) {
			parts = append(parts, endpoint(request.Method, request.URL))
		}
	}
	slices.Sort(parts)
	if e.Outcome.Kind == walk.Navigated {
		parts = append(parts, walk.Page(walk.Route(e.Outcome.URLAfter)))
	}
	return strings.Join(slices.Compact(parts), "|")
}

// ifWorked describes what a control did, by which it is known wherever it stands.
func (it *item) ifWorked(describe func(*Edge) string) string {
	if it.edge == nil || !it.edge.Outcome.Works() {
		return ""
	}
	return describe(it.edge)
}

// opened returns the other state that an edge led to, or "".
func (e *Edge) opened() string {
	if e.To == nil || *e.To == e.From {
		return e.Unexplored
	}
	return *e.To
}

func (e *Edge) writes() bool {
	return e.Outcome.Held || slices.ContainsFunc(e.Outcome.Network, func(r walk.Request) bool { return r.Method != "GET" })
}

// tookThePlace reports whether a control stands where one of another name stood, and nothing shows it to be another.
func tookThePlace(was, now *item) bool {
	a, b := was.edge, now.edge
	samePlace := was.action.Selector.Value == now.action.Selector.Value
	// clickgraph's role and name say nothing of a place.
	placeUnknown := was.action.Selector.Strategy == "role-name"
	switch {
	case was.action.Role != now.action.Role, !samePlace && !placeUnknown:
		return false
	case samePlace && walk.NearlySame(walk.Gist(was.action.Name), walk.Gist(now.action.Name)):
		return true
	case a == nil || b == nil:
		return samePlace
	case a.writes() && b.writes():
		// Star has become Unstar, or only one of the walks saw the answer.
		return shareAWord(was.action.Name, now.action.Name) || sameWrites(a, b)
	case placeUnknown && !shareAWord(was.action.Name, now.action.Name):
		return false
	}
	return didTheSame(a, b)
}

func didTheSame(a, b *Edge) bool {
	otherEffect := a.Effect.Where != "" && b.Effect.Where != "" && a.Effect.Where != b.Effect.Where && a.Effect.Words != b.Effect.Words
	return a.Outcome.Kind == b.Outcome.Kind && a.reach() == b.reach() && !otherEffect
}

func sameWrites(a, b *Edge) bool {
	writes := func(e *Edge) []string {
		var keys []string
		for _, request := range e.Outcome.Network {
			if request.Method != "GET" {
				keys = append(keys, endpoint(request.Method, request.URL))
			}
		}
		return keys[:min(1, len(keys))]
	}
	return slices.Equal(writes(a), writes(b))
}

func shareAWord(a, b string) bool {
	const shortest = 3
	holdsOneOf := func(text, other string) bool {
		return slices.ContainsFunc(strings.Fields(other), func(word string) bool { return len(word) >= shortest && strings.Contains(text, word) })
	}
	a, b = walk.Gist(a), walk.Gist(b)
	return holdsOneOf(a, b) || holdsOneOf(b, a)
}

// pairItems gives twins to those of two lists of controls that have none yet.
func pairItems(was, now []*item) {
	single := func(items []*item) []*item {
		return slices.DeleteFunc(slices.Clone(items), func(it *item) bool { return it.twin != nil })
	}
	for _, likeness := range likenesses {
		waiting := map[string][]*item{}
		for _, it := range single(now) {
			if key := likeness(it); key != "" {
				waiting[key] = append(waiting[key], it)
			}
		}
		for _, it := range single(was) {
			if key := likeness(it); len(waiting[key]) > 0 {
				it.twin, waiting[key] = waiting[key][0], waiting[key][1:]
				it.twin.twin = it
			}
		}
	}
	left := single(now)
	for _, it := range single(was) {
		if i := slices.IndexFunc(left, func(other *item) bool { return other.twin == nil && tookThePlace(it, other) }); i >= 0 {
			it.twin, left[i].twin = left[i], it
		}
	}
}
