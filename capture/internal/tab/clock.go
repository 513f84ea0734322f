package tab

import (
	"cmp"
	"errors"
	"time"

	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
)

const (
	// One long jump of virtual time loses layout shifts; slices with a frame between them keep them.
	sliceMS = 250
	// While a request is pending the page's clock follows real time, in steps that grow to this.
	maxRealStepMS   = 50
	defaultPatience = 10 * time.Second
	// A navigation can swallow the budget that was running, and its end is then never announced.
	lostBudgetWait = time.Second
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

// Busy reports whether the page awaits a request that is not yet taken for a long-lived one.
func (t *Tab) Busy() bool {
	return t.Log.Busy(float64(cmp.Or(t.options.Patience, defaultPatience).Milliseconds()))
}

// Wait lets ms pass on the page's clock: at once, but in real time while it is Busy.
func (t *Tab) Wait(ms float64) error { return t.pass(ms, t.Busy) }

// WaitPatiently is Wait in real time for as long as any request is pending, however old.
func (t *Tab) WaitPatiently(ms float64) error {
	return t.pass(ms, func() bool { return t.Log.Busy(float64(time.Hour.Milliseconds())) })
}

// WaitReally lets ms pass in real time, for what the page's clock does not govern: workers, databases, servers.
func (t *Tab) WaitReally(ms float64) error { return t.pass(ms, func() bool { return true }) }

func (t *Tab) pass(ms float64, inRealTime func() bool) error {
	realStep := 2.0
	for left, sinceTick := ms, 0.0; left > 0; {
		step, err := min(left, sliceMS), error(nil)
		if t.options.RealTime || inRealTime() {
			step, err = t.follow(min(left, realStep))
			realStep = min(2*realStep, maxRealStepMS)
		} else {
			realStep, err = 2, t.advance(step)
		}
		left, sinceTick = left-step, sinceTick+step
		if err == nil && (left <= 0 || sinceTick >= 2*maxRealStepMS) {
			sinceTick = 0
			_, err = t.Tick(false)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// follow waits up to ms of real time, less if the network has news, and moves the page's clock as far.
func (t *Tab) follow(ms float64) (float64, error) {
	start := time.Now()
	select {
	case <-time.After(time.Duration(ms * float64(time.Millisecond))):
	case <-t.Log.NetworkChanged():
	case <-t.Session.Done():
		return 0, t.Session.Err()
	}
	passed := max(1, min(ms, float64(time.Since(start).Milliseconds())))
	if !t.virtual {
		return passed, nil
	}
	return passed, t.advance(passed)
}

// advance runs the page's timers for ms of virtual time, then pauses its clock.
func (t *Tab) advance(ms float64) error {
	t.virtual = true
	select {
	case <-t.expired:
	default:
	}
	t.Log.Advance(0)
	commit := t.Documents()
	// The starvation count keeps a page that posts tasks without end from holding the clock still.
	err := t.Session.Call("Emulation.setVirtualTimePolicy", params{"policy": "advance", "budget": ms, "maxVirtualTimeTaskStarvationCount": 100}, nil)
	if err != nil && !errors.Is(t.orNavigated(err), ErrNavigated) {
		return err
	}
	defer t.Log.Advance(ms)
	poll := time.NewTicker(20 * time.Millisecond)
	defer poll.Stop()
	for start := time.Now(); time.Since(start) < lostBudgetWait && t.Documents() == commit; {
		select {
		case <-t.expired:
			return nil
		case <-t.Session.Done():
			return t.Session.Err()
		case <-poll.C:
		}
	}
	return nil
}
