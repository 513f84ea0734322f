package tab

import (
	"github.com/chromedp/cdproto/cdp"

	"github.com/pagereel/pagereel/capture/internal/chrome"
)

// callDrawing is chrome.Call for a command that may need a frame.
func callDrawing[P, R any](t *Tab, command cdp.Command[P, R], params P) (result R, err error) {
	err = t.whileDrawing(false, func() (err error) {
		result, err = chrome.Call(t.Session, command, params)
		return err
	})
	return result, err
}

func (t *Tab) whileDrawing(movesPointer bool, call func() error) error {
	stalled, err := t.Clock.WhileDrawing(movesPointer, call)
	t.stalled = t.stalled || stalled
	return err
}

// Stalled reports whether the renderer has stopped drawing. The next Navigate replaces it.
func (t *Tab) Stalled() bool { return t.stalled }
