package tab

import (
	"time"
)

// MeasureLead reads how far the page's clock really is ahead of real time. The
// log's count drifts upward, since a navigation or a busy machine can cut a slice short.
func (t *Tab) MeasureLead() {
	// A failure leaves the count as it is.
	if !t.Clock.Virtual() || t.enterWorld() != nil {
		return
	}
	pageMS, err := t.Reel.Now()
	if err != nil {
		return
	}
	now, lead := t.Log.Now(), pageMS-float64(time.Now().UnixMilli())
	t.change(func(s *liveState) { s.lostLeadMS = max(s.lostLeadMS, now.PageMS-now.WallMS-lead) })
}
