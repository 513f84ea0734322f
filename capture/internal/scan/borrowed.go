package scan

import (
	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/format"
)

const (
	// A borrowed page gets this long to end what it is doing, and is looked at this often.
	restLimitMS, restStepMS = 2000, 20
	// An older request may never be answered, and an animation with more left to run is no transition.
	soonMS = 1000
	// A page that changes under this many readings is taken as it is.
	maxStillReadings = 2
)

// Borrowed records a tab that has been resumed, with no input. A brief recording is
// of this moment; any other also watches, in real time, for what lasts.
func Borrowed(t *tab.Tab, brief bool) error {
	document := t.Documents()
	t.Begin(record.NewAction(format.OriginStandard, "idle"))
	if err := awaitRest(t); err != nil {
		return err
	}
	_, err := t.Traits()
	if err == nil && brief {
		err = readStill(t)
	} else if err == nil {
		err = t.Observe()
	}
	if t.Documents() != document {
		return chrome.ErrNavigated
	}
	return err
}

func awaitRest(t *tab.Tab) error {
	began := t.Log.Now().WallMS
	_, err := t.Clock.Until(func() (bool, error) {
		settling, err := t.Reel.IsSettling(soonMS)
		return !settling && !t.Clock.AwaitsRequestUnder(soonMS) || t.Log.Now().WallMS-began > restLimitMS, err
	}, clock.Limit{MS: restLimitMS, StepMS: restStepMS, Pace: clock.Real})
	return err
}

// readStill reads the page again if it changed while it was read, so that the picture and the rules are of the snapshot.
func readStill(t *tab.Tab) error {
	if err := t.RecordView(tab.WholeView(format.ReasonSettled), true); err != nil {
		return err
	}
	for range maxStillReadings {
		again, err := t.Snapshot(tab.WholeView(format.ReasonReread))
		if err != nil || again.Read != format.ReadFull {
			return err
		}
		if err := t.PictureAndRules(); err != nil {
			return err
		}
	}
	return nil
}
