package tab

import (
	"errors"

	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
)

// Tick is what the probe said after the latest slice of time.
type Tick struct {
	// Mutations counts the document's mutations so far.
	Mutations  int
	FontsReady bool
	ScrollY    float64
}

// drained is the part of a probe's answer that hands over its events.
type drained struct {
	Events []struct {
		format.Event
		AgoMS float64
		Value *float64
	}
	Dropped int
}

func (t *Tab) logDrained(d drained) {
	if d.Dropped > 0 {
		t.Mark(format.EvidenceEvents, format.Truncated, "the page raised events faster than they could be read")
	}
	for _, e := range d.Events {
		event := e.Event
		event.Node, event.Nodes, event.Value = t.NodeID(event.Node), t.toNodeIDs(event.Nodes), record.NewEvent("", "", "").Value
		if e.Value != nil {
			event.Value = *e.Value
		}
		t.Log.Amend(func(a *format.Action) {
			if event.Type == format.EventInput && event.Name != "submit" {
				a.Receiver, a.Prevented = event.Node, len(event.Flags) > 0
			}
			if event.Type == format.EventInput || event.Type == format.EventScroll && a.Kind == "scroll" || event.Type == format.EventFocus && event.Node == a.Node {
				event.Flags = append(event.Flags, "tool")
			}
		})
		t.Log.AddEvent(event, e.AgoMS)
	}
}

// Tick logs the page's events, after a frame if anything is left to draw or frame is set.
// The page's clock does not move.
func (t *Tab) Tick(frame bool) (Tick, error) {
	var answer struct {
		drained
		Tick
	}
	if s := t.state(); !s.parsed {
		return t.lastTick, nil
	}
	if err := t.Eval(&answer, "reel.tick", frame); err != nil {
		if errors.Is(err, ErrNavigated) {
			err = nil
		}
		return t.lastTick, err
	}
	t.logDrained(answer.drained)
	t.lastTick = answer.Tick
	return answer.Tick, nil
}

// Mutations counts the document's mutations up to the latest Tick.
func (t *Tab) Mutations() int { return t.lastTick.Mutations }
