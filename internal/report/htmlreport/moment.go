package htmlreport

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/pageoverflowx"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/walk/graph"
	"github.com/pagereel/pagereel/replay"
)

// moment is something to picture in a capture.
type moment struct {
	caption string
	// titled adds the page's title to the caption.
	titled bool
	// unlocated is added to the caption if find returns no element.
	unlocated string
	framing   framing
	// find returns the snapshot, or nil for none, and the element to outline in its viewport.
	find func(*replay.Capture) (*replay.Snapshot, *replay.Rect)
	// beside is a further part of the viewport to keep in the picture, or nil.
	beside *replay.Rect
}

// ofFinding is where a finding shows.
func ofFinding(f result.Entry) moment {
	if f.Control != nil {
		m := ofVisit(f.Visit, &f.Control.Action, f.Page+", before the action")
		m.framing, m.unlocated = closeUp, ". The control could not be found in the screenshot."
		return m
	}
	m := moment{caption: f.Page + " on " + f.Profile}
	m.find = func(c *replay.Capture) (*replay.Snapshot, *replay.Rect) { return c.Snapshot(f.Snapshot), f.Rect }
	if f.State != "rest" {
		m.caption += ", on " + f.State
	}
	if f.Kind == pageoverflowx.Check.Name {
		m.framing = sideways
	}
	return m
}

// ofView is the page that was judged: a walk's entry page, or the one that a scan's steps and redirects led to.
func ofView(v *result.View) moment {
	return moment{caption: v.Page + " on " + v.Profile, titled: true, framing: overview, find: func(c *replay.Capture) (shown *replay.Snapshot, _ *replay.Rect) {
		for _, visit := range c.Visits() {
			for _, s := range visit.Snapshots {
				if s.Pictured && (shown == nil || shown.Visit != s.Visit || s.Reason == format.ReasonStep) {
					shown = s
				}
			}
			if shown != nil && c.Manifest.Kind == format.KindWalk {
				break
			}
		}
		return shown, nil
	}}
}

// ofVisit is the first picture of a walk's state or menu, with the control of an action outlined unless that is nil.
func ofVisit(visit int32, action *graph.Action, caption string) moment {
	return moment{caption: caption, framing: overview, find: func(c *replay.Capture) (*replay.Snapshot, *replay.Rect) {
		for _, v := range c.Visits() {
			if v.ID != visit {
				continue
			}
			for _, snapshot := range v.Snapshots {
				if snapshot.Pictured {
					return snapshot, locate(snapshot, action)
				}
			}
		}
		return nil, nil
	}}
}

// locate finds an action's control by its selector, or else as the only one of its name.
func locate(snapshot *replay.Snapshot, action *graph.Action) *replay.Rect {
	if action == nil {
		return nil
	}
	// A selector that replay cannot match finds nothing, which leaves the name.
	found, _ := analyze.Select(snapshot, action.Selector.Value)
	if found = slices.DeleteFunc(found, func(n replay.Node) bool { return n.Box() == nil }); len(found) != 1 {
		found = nil
		for n := range snapshot.Elements() {
			if n.Box() != nil && analyze.Interactive(n) && analyze.Name(n) == action.Name {
				found = append(found, n)
			}
		}
	}
	if len(found) != 1 {
		return nil
	}
	return new(found[0].ViewportRect())
}
