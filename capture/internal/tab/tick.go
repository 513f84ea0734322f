package tab

import (
	"errors"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
)

func (t *Tab) logDrained(d probe.Drained) {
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
			ownScroll := event.Type == format.EventScroll && a.Kind == "scroll"
			ownFocus := event.Type == format.EventFocus && event.Node == a.Node
			if event.Type == format.EventInput || ownScroll || ownFocus {
				event.Flags = append(event.Flags, "tool")
			}
		})
		t.Log.AddEvent(event, e.AgoMS)
	}
}

// Tick logs the page's events, after a frame if anything is left to draw or frame is set.
// The page's clock does not move.
func (t *Tab) Tick(frame bool) (probe.Tick, error) {
	if frame {
		return t.tick(probe.FrameAlways)
	}
	return t.tick(probe.FrameIfStirred)
}

// LogEvents is Tick with no frame.
func (t *Tab) LogEvents() error {
	_, err := t.tick(probe.FrameNever)
	return err
}

func (t *Tab) tick(frame probe.Frame) (probe.Tick, error) {
	t.lastTick.NowMS = 0
	if !t.state().parsed {
		return t.lastTick, nil
	}
	tick, drained, err := t.Reel.Tick(frame)
	if errors.Is(err, chrome.ErrNavigated) {
		return t.lastTick, nil
	}
	if err != nil {
		return t.lastTick, err
	}
	t.logDrained(drained)
	t.lastTick = tick
	return tick, nil
}
