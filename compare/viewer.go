package compare

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/explain"
	"github.com/pagereel/pagereel/compare/internal/match"
	"github.com/pagereel/pagereel/compare/internal/pixels"
	"github.com/pagereel/pagereel/replay"
)

// viewer compares the views of two states.
type viewer struct {
	states   [2]*state
	readers  [2]*scene.Reader
	albums   [2]*pixels.Album
	unsteady func(*explain.Diff, *explain.Source) string
}

func (c *comparison) viewer(states [2]*state) (*viewer, error) {
	v := &viewer{states: states}
	for side, s := range states {
		pass, err := analyze.Inspect(s.last().PageView(), c.options.Ignore)
		if err != nil {
			return nil, err
		}
		v.readers[side] = scene.NewReader(pass, states[1-side].last().PageView().Capture())
		v.albums[side] = pixels.NewAlbum(v.readers[side])
	}
	return v, nil
}

// wholePage compares a snapshot of each state.
func (v *viewer) wholePage(a, b *replay.Snapshot) *explain.Diff {
	view := explain.View{Unsteady: v.unsteady}
	for side, s := range [2]*replay.Snapshot{a, b} {
		pictures := v.states[side].pictures()
		if s.ID > v.states[side].last().ID {
			// What scrolling does shows only in the pictures taken on the way, the latest best.
			pictures = slices.DeleteFunc(pictures, func(p *replay.Snapshot) bool { return p.ID <= v.states[side].last().ID || p.ID > s.ID })
			slices.Reverse(pictures)
		}
		view.Scenes[side], view.Shots[side] = v.readers[side].Build(s.HTML(), a.Viewport()), pixels.Shots{Album: v.albums[side], Snapshots: pictures}
	}
	return explain.Compare(view)
}

// targets compares each element that both sides hovered, or focused. One that only one side did is
// compared with the other's at rest, if no rule gives it that state there: it has gained or lost its answer.
func (v *viewer) targets(rest *explain.Diff, reason string) (diffs []*explain.Diff) {
	var studied [2]map[*scene.Item]replay.Node
	var order []explain.Pair
	for side, s := range v.states {
		studied[side] = map[*scene.Item]replay.Node{}
		for _, snapshot := range s.later {
			if snapshot.Reason != reason {
				continue
			}
			n := targetOf(settled(snapshot), reason)
			if it := rest.Scenes[side].Find(n.ID()); it != nil && rest.Twin(match.Side(side), it) != nil {
				var on explain.Pair
				on[side], on[1-side], studied[side][it] = it, rest.Twin(match.Side(side), it), n
				if !slices.Contains(order, on) {
					order = append(order, on)
				}
			}
		}
	}
	for _, on := range order {
		if diff := v.target(on, [2]replay.Node{studied[0][on[0]], studied[1][on[1]]}, reason); diff != nil {
			diffs = append(diffs, diff)
		}
	}
	return diffs
}

func (v *viewer) target(on explain.Pair, nodes [2]replay.Node, reason string) *explain.Diff {
	view, oneSided := explain.View{State: reason, Unsteady: v.unsteady}, false
	for side, n := range nodes {
		if !n.Exists() {
			if n, oneSided = on[side].Node, true; reason != replay.ReasonHover || v.answers(side, on[side], reason) {
				return nil
			}
		}
		view.Scenes[side], view.Shots[side] = v.readers[side].Build(n, replay.Rect{}), pixels.Shots{Album: v.albums[side]}
	}
	diff := explain.Compare(view)
	diff.Sources = slices.DeleteFunc(diff.Sources, func(s *explain.Source) bool {
		// A script may answer on the side that was not tried.
		return !v.belongsToState(s) || followsScheme(s) || (oneSided && !diff.EditsRule(s))
	})
	return diff
}

// belongsToState reports whether hover or focus has a part in a source, on either side. All else shows at rest too.
func (v *viewer) belongsToState(s *explain.Source) bool {
	for side, it := range s.On {
		if it == nil {
			continue
		}
		resting := v.states[side].last().Node(it.Node.ID())
		switch {
		case s.Reason == explain.Presence && v.readers[side].Hidden(resting) != it.Hidden:
			return true
		case s.Reason == explain.Reworded && resting.Text() != it.Node.Text():
			return true
		case s.Reason == explain.Repainted && s.Difference != nil && resting.Style(s.Difference.Longhand) != it.Node.Style(s.Difference.Longhand):
			return true
		}
	}
	return false
}

// followsScheme reports whether the browser's own colours differ with the colour scheme, which shows at rest too.
func followsScheme(s *explain.Source) bool {
	return s.Reason == explain.Repainted && s.Difference != nil && s.Difference.Declaration == nil &&
		s.On[match.Before].Node.Style("color-scheme") != s.On[match.After].Node.Style("color-scheme")
}

// answers reports whether any rule styles an element, or its children, only in a state.
func (v *viewer) answers(side int, it *scene.Item, state string) bool {
	r := v.readers[side]
	return len(r.RulesOf(it.Node, state)) > len(r.RulesOf(it.Node, "")) ||
		slices.ContainsFunc(it.Children, func(child *scene.Item) bool { return !child.IsText() && v.answers(side, child, state) })
}

func targetOf(s *replay.Snapshot, reason string) replay.Node {
	if actions := s.PageView().Capture().Actions(); reason == replay.ReasonHover && s.Action >= 0 && int(s.Action) < len(actions) {
		return s.Node(actions[s.Action].Node)
	}
	return s.Node(s.Focused)
}
