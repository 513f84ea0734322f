package htmlreport

import (
	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/replay"
)

// moment is something to picture in a capture.
type moment struct {
	caption string
	// find returns the snapshot, or nil for none, and the element to outline in its viewport.
	find func(*replay.Capture) (*replay.Snapshot, *replay.Rect)
	// beside is a further part of the viewport to keep in the picture, or nil.
	beside *replay.Rect
}

// momentsOf returns where a finding shows.
func momentsOf(f result.Entry) []moment {
	switch {
	case f.Change != nil:
		return nil
	case f.Control != nil:
		return []moment{ofVisit(f.Visit, f.Control.Action.Name, f.Page+", before the action")}
	}
	caption := f.Page + " on " + f.Profile
	if f.State != "rest" {
		caption += ", on " + f.State
	}
	return []moment{{caption: caption, find: func(c *replay.Capture) (*replay.Snapshot, *replay.Rect) { return c.Snapshot(f.Snapshot), f.Rect }}}
}

// ofVisit is the first picture of a walk's state or menu, with the control of the given name outlined if only one has it.
func ofVisit(visit int32, control, caption string) moment {
	return moment{caption: caption, find: func(c *replay.Capture) (*replay.Snapshot, *replay.Rect) {
		for _, v := range c.Visits() {
			if v.ID != visit {
				continue
			}
			for _, snapshot := range v.Snapshots {
				if snapshot.Pictured {
					return snapshot, locate(snapshot, control)
				}
			}
		}
		return nil, nil
	}}
}

func locate(snapshot *replay.Snapshot, name string) (found *replay.Rect) {
	if name == "" {
		return nil
	}
	for n := range snapshot.Elements() {
		if n.Box() != nil && analyze.Interactive(n) && analyze.Name(n) == name {
			if found != nil {
				return nil
			}
			rect := n.ViewportRect()
			found = &rect
		}
	}
	return found
}
