package tab

import "time"

// ClickInPlace is Click for a pointer that is already at the point, which saves a frame.
func (t *Tab) ClickInPlace(x, y float64) error {
	if err := t.mouse("mousePressed", x, y, params{"button": "left", "buttons": 1, "clickCount": 1}); err != nil {
		return err
	}
	return t.mouse("mouseReleased", x, y, params{"button": "left", "clickCount": 1})
}

// MeasureLead reads how far the page's clock really is ahead of real time. The
// log's count drifts upward, since a navigation or a busy machine can cut a slice short.
func (t *Tab) MeasureLead() {
	var answer struct {
		Result struct {
			Value float64 `json:"value"`
		} `json:"result"`
	}
	// A failure leaves the count as it is.
	if !t.Clock.Virtual() || t.enterWorld() != nil ||
		t.Session.Call("Runtime.evaluate", params{"expression": "Date.now()", "contextId": t.world.context}, &answer) != nil {
		return
	}
	now, lead := t.Log.Now(), answer.Result.Value-float64(time.Now().UnixMilli())
	t.change(func(s *liveState) { s.lostLeadMS = max(s.lostLeadMS, now.PageMS-now.WallMS-lead) })
}

// InsertText types into the field that has the focus.
func (t *Tab) InsertText(text string) error {
	return t.callDrawing("Input.insertText", params{"text": text}, nil)
}
