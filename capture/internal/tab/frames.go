package tab

import "time"

const (
	// How far the page's clock is kept ahead of real time, and how often that is checked during a call.
	minLeadMS = 40
	leadCheck = 20 * time.Millisecond
)

// callDrawing sends a command that may need a frame. The compositor's deadlines
// are real times read off the page's clock, so no frame comes while that clock
// is paused in the past. It is moved on whenever real time is about to pass it.
func (t *Tab) callDrawing(method string, p params, result any) error {
	if !t.virtual {
		return t.Session.Call(method, p, result)
	}
	if err := t.keepAhead(); err != nil {
		return err
	}
	answer := make(chan error, 1)
	go func() { answer <- t.Session.Call(method, p, result) }()
	check := time.NewTicker(leadCheck)
	defer check.Stop()
	for {
		select {
		case err := <-answer:
			return err
		case <-check.C:
			// A dead session also ends the call, which reports it.
			_ = t.keepAhead()
		}
	}
}

func (t *Tab) keepAhead() error {
	now := t.Log.Now()
	if lead := now.PageMS - now.WallMS - t.state().lostLeadMS; lead < minLeadMS {
		return t.advance(2*minLeadMS - lead)
	}
	return nil
}
