// Package evidence shows what a stored finding or change rests on.
package evidence

import (
	"fmt"

	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/jobs/comparison"
	"github.com/pagereel/pagereel/internal/report/htmlreport"
	"github.com/pagereel/pagereel/internal/store"
)

// Picture is a part of a screenshot, with an element outlined.
type Picture struct {
	Caption string
	JPEG    []byte
}

// Pictures returns that of the finding with an id, or the two of the change with it.
func Pictures(s store.Store, id string) ([]Picture, error) {
	if f, err := storedFinding(s, id); err != nil {
		return nil, err
	} else if f != nil {
		picture, err := pictureOf(s, f.Kind+": "+f.Message, compare.Spot{Capture: f.Capture, Snapshot: f.Snapshot, Rect: f.Rect})
		return []Picture{picture}, err
	}
	changes, err := comparison.Stored(s, nil, []string{id})
	if err != nil || len(changes[0].Places) == 0 {
		return nil, fmt.Errorf("%s has no finding and no change with the id %q", s.Dir, id)
	}
	place := changes[0].Places[0]
	before, err := pictureOf(s, "Before", place.Before)
	if err != nil {
		return nil, err
	}
	after, err := pictureOf(s, "After: "+changes[0].Message, place.After)
	return []Picture{before, after}, err
}

func pictureOf(s store.Store, caption string, spot compare.Spot) (Picture, error) {
	dir := s.CaptureDir(spot.Capture)
	if dir == "" {
		return Picture{Caption: caption + " (no picture: its capture is not in " + s.Dir + ")"}, nil
	}
	jpeg, err := htmlreport.PictureAt(dir, spot.Snapshot, spot.Rect)
	if jpeg == nil {
		caption += " (no picture: no recorded screen shows it)"
	}
	return Picture{caption, jpeg}, err
}
