package photo

import (
	"errors"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/replay"
)

// CapturesDiffer is a plain pixel diff of two captures' own pictures, screen by screen and with no mask.
func CapturesDiffer(before, after *replay.Capture) (bool, error) {
	a, aErr := screensOf(before)
	b, bErr := screensOf(after)
	if err := errors.Join(aErr, bErr); err != nil || len(a) != len(b) {
		return err == nil, err
	}
	for i := range a {
		if count, err := countDifferences(a[i], b[i]); err != nil || count > fewPixels {
			return err == nil, err
		}
	}
	return false, nil
}

// screensOf returns the last picture of the page at rest, and that of each screen below it.
func screensOf(capture *replay.Capture) (screens [][]byte, err error) {
	shots, err := capture.Screenshots()
	for _, shot := range shots {
		if snapshot := capture.Snapshot(shot.Snapshot); snapshot != nil && snapshot.Reason != format.ReasonScroll && snapshot.Reason != format.ReasonEnd {
			screens = nil
		}
		screens = append(screens, shot.Image)
	}
	return screens, err
}
