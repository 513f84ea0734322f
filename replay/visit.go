package replay

import "github.com/pagereel/pagereel/internal/format"

// Visit is one page view: a document in a scan, a state in a walk.
type Visit struct {
	ID int32
	// Snapshots are in time order; there is at least one.
	Snapshots []*Snapshot

	capture *Capture
	// The range of the node ids that hold somewhere in the visit.
	lowID, highID int32
}

func (c *Capture) groupVisits() {
	var visit *Visit
	for _, moment := range c.rows.Snapshots {
		if visit == nil || visit.ID != moment.Visit {
			visit = &Visit{ID: moment.Visit, capture: c, lowID: int32(len(c.rows.Nodes))}
			c.visits = append(c.visits, visit)
		}
		snapshot := &Snapshot{Moment: moment, visit: visit}
		visit.Snapshots = append(visit.Snapshots, snapshot)
		c.snapshots = append(c.snapshots, snapshot)
	}
	for i := range c.rows.Nodes {
		row := &c.rows.Nodes[i]
		for v := c.snapshots[row.First].visit; v != nil; v = v.nextWithin(row.Span) {
			v.lowID, v.highID = min(v.lowID, row.ID), max(v.highID, row.ID+1)
			v.file(int32(i), row.Span, func(s *Snapshot) *turnover { return &s.nodes })
		}
	}
	for i := range c.rows.Boxes {
		row := &c.rows.Boxes[i]
		for v := c.snapshots[row.First].visit; v != nil; v = v.nextWithin(row.Span) {
			v.file(int32(i), row.Span, func(s *Snapshot) *turnover { return &s.boxes })
		}
	}
}

// file notes at which of the visit's snapshots a row begins and ends.
func (v *Visit) file(row int32, span format.Span, of func(*Snapshot) *turnover) {
	first := of(v.capture.snapshots[max(span.First, v.Snapshots[0].ID)])
	first.begun = append(first.begun, row)
	if span.Last < v.Last().ID {
		next := of(v.capture.snapshots[span.Last+1])
		next.ended = append(next.ended, row)
	}
}

func (v *Visit) nextWithin(span format.Span) *Visit {
	if next := v.Last().ID + 1; next <= span.Last {
		return v.capture.snapshots[next].visit
	}
	return nil
}

// Capture returns the capture that holds the visit.
func (v *Visit) Capture() *Capture { return v.capture }

// Last returns the visit's last snapshot.
func (v *Visit) Last() *Snapshot { return v.Snapshots[len(v.Snapshots)-1] }

// Resources returns the requests of the visit's document, from its load to the last snapshot.
func (v *Visit) Resources() []Resource {
	last := v.Last()
	return where(v.capture.rows.Resources, func(r *Resource) bool { return r.DocumentID == last.DocumentID && r.StartWallMS <= last.WallMS })
}

// Events returns the visit's events up to its last snapshot, in time order.
func (v *Visit) Events() []Event {
	last := v.Last()
	return where(v.capture.rows.Events, func(e *Event) bool { return e.Visit == v.ID && e.WallMS <= last.WallMS })
}

// Actions returns the actions that began during the visit, up to its last snapshot.
func (v *Visit) Actions() []Action {
	last := v.Last()
	return where(v.capture.rows.Actions, func(a *Action) bool { return a.Visit == v.ID && a.WallMS <= last.WallMS })
}

// where returns the rows that keep accepts, without copying when they are adjacent.
func where[R any](rows []R, keep func(*R) bool) []R {
	var kept []R
	start := 0
	for i := range rows {
		switch {
		case !keep(&rows[i]):
		case len(kept) == 0:
			start, kept = i, rows[i:i+1:i+1]
		case start >= 0 && i == start+len(kept):
			kept = rows[start : i+1 : i+1]
		default:
			start, kept = -1, append(kept, rows[i])
		}
	}
	return kept
}
