package htmlreport

import (
	"slices"

	"github.com/pagereel/pagereel/compare"
	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/labels"
	"github.com/pagereel/pagereel/replay"
)

type comparison struct {
	AcceptAll string   `json:"acceptAll"`
	Changes   []change `json:"changes"`
	Unstable  []string `json:"unstable"`
}

type change struct {
	ID       string         `json:"id"`
	Kind     string         `json:"kind"`
	Severity string         `json:"severity"`
	Status   result.Status  `json:"status"`
	Note     string         `json:"note"`
	Message  string         `json:"message"`
	Selector string         `json:"selector"`
	Elements int            `json:"elements"`
	Affected int            `json:"affected"`
	Cause    *compare.Cause `json:"cause"`
	Origin   string         `json:"origin"`
	Where    string         `json:"where"`
	Places   []changePlace  `json:"places"`
	Accept   string         `json:"accept"`
}

type changePlace struct {
	Page    string `json:"page"`
	Profile string `json:"profile"`
	State   string `json:"state"`
	Before  *shot  `json:"before"`
	After   *shot  `json:"after"`
}

func comparisonOf(run *result.Run, album *album) *comparison {
	sides := run.Comparison
	if sides == nil {
		return nil
	}
	out := &comparison{Changes: []change{}, Unstable: list(sides.UnstableParts())}
	if len(run.OpenChanges()) > 1 {
		out.AcceptAll = sides.AcceptCommand()
	}
	for _, c := range slices.Concat(run.OpenChanges(), run.ExcusedChanges()) {
		out.Changes = append(out.Changes, changeOf(sides, c, album))
	}
	return out
}

func changeOf(sides *result.Comparison, c result.Change, album *album) change {
	out := change{
		ID: c.ID, Kind: string(c.Kind), Severity: string(c.Severity), Status: c.Status, Note: c.Note, Message: c.Message,
		Selector: c.Selector, Elements: len(c.Elements), Affected: c.Affected, Cause: c.Cause, Origin: c.Origin(), Where: c.Where(), Places: []changePlace{},
	}
	if !c.Excused() {
		out.Accept = sides.AcceptCommand(c.ID)
	}
	seen := profilesSeen{}
	for _, p := range c.Places {
		need := seen.need(p.Profile)
		out.Places = append(out.Places, changePlace{
			Page: labels.PageKey("", p.URL), Profile: p.Profile, State: p.State,
			Before: album.order(dirOf(sides.Before, p.Before), need, ofSpot("Before", p.Before, beside(c.Kind, p.Before, p.After))),
			After:  album.order(dirOf(sides.After, p.After), need, ofSpot("After", p.After, beside(c.Kind, p.After, p.Before))),
		})
	}
	return out
}

// beside is the other side's rectangle in this side's picture, which gives both pictures one frame.
// Unless the change is of layout, the element was at most pushed, and the frame goes with it.
func beside(kind compare.Kind, own, other compare.Spot) *replay.Rect {
	if kind == compare.Layout || own.Rect == nil || other.Rect == nil {
		return other.Rect
	}
	return &replay.Rect{X: own.Rect.X, Y: own.Rect.Y, Width: other.Rect.Width, Height: other.Rect.Height}
}

func dirOf(side result.Side, spot compare.Spot) string {
	if view := side.Views[spot.Capture]; view != nil {
		return view.Dir
	}
	return ""
}

func ofSpot(caption string, spot compare.Spot, beside *replay.Rect) moment {
	return moment{caption: caption, framing: paired, beside: beside, find: func(c *replay.Capture) (*replay.Snapshot, *replay.Rect) {
		return c.Snapshot(spot.Snapshot), spot.Rect
	}}
}
