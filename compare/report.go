package compare

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/compare/internal/cascade"
	"github.com/pagereel/pagereel/compare/internal/explain"
	"github.com/pagereel/pagereel/compare/internal/match"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/replay"
)

const (
	maxElements   = 50
	maxValueRunes = 200
)

// reportKey recognises a source in another view of one state.
type reportKey struct {
	side   match.Side
	node   int32
	reason explain.Reason
	detail string
}

func keyOf(s *explain.Source) reportKey {
	side, it := s.Lead()
	key := reportKey{side: side, node: it.Node.ID(), reason: s.Reason}
	if d := s.Difference; d != nil {
		key.detail = d.Longhand
	}
	return key
}

// declared is one edit of a stylesheet, and what it did.
type declared struct {
	rule     int32
	side     match.Side
	longhand string
	values   [2]string
	reason   explain.Reason
}

// isVisible asks the screenshots, which are dear to decode, only until they have shown a source's edit somewhere.
func isVisible(diff *explain.Diff, s *explain.Source, seen map[declared]bool) bool {
	d := s.Difference
	if d == nil || d.Declaration == nil || d.Declaration.Rule.ID == replay.None {
		return diff.Visible(s)
	}
	edit := declared{d.Declaration.Rule.ID, d.Side, d.Longhand, d.Values, s.Reason}
	seen[edit] = seen[edit] || diff.Visible(s)
	return seen[edit]
}

// report adds the changes of one view.
func (c *comparison) report(diff *explain.Diff, state string) {
	var sources []*explain.Source
	seen := map[declared]bool{}
	for _, s := range diff.Sources {
		key := keyOf(s)
		if c.reported[key] {
			continue
		}
		c.reported[key] = true
		if side, it := s.Lead(); s.Unstable != "" {
			gap := c.gap(s.Unstable)
			c.result.Unstable = append(c.result.Unstable, Unstable{gap.URL, gap.Profile, analyze.Label(it.Node), s.Unstable})
		} else if !diff.Scenes[side].Ignored(it.Node) && isVisible(diff, s, seen) {
			sources = append(sources, s)
		}
	}
	for _, edit := range diff.Edits(sources) {
		c.result.Changes = append(c.result.Changes, c.changeOf(diff, edit, state))
	}
}

func (c *comparison) changeOf(diff *explain.Diff, edit *explain.Edit, state string) Change {
	side, lead := edit.Lead.Lead()
	place := Place{
		URL: c.gap("").URL, Profile: c.gap("").Profile, State: state,
		Before: spotOf(diff, edit, match.Before), After: spotOf(diff, edit, match.After),
	}
	if diff.Scenes[match.After].Capture.Manifest.Kind == replay.KindWalk {
		place.URL = diff.Scenes[match.After].Snapshot.URL
	}
	change := Change{
		ID: fmt.Sprintf("%.6x", sha256.Sum256([]byte(edit.Key))), Kind: Kind(edit.Kind), Severity: edit.Severity,
		URL: place.URL, Profile: place.Profile, State: state,
		Selector: diff.Scenes[side].Selector(lead.Node), Component: diff.Scenes[side].Component(lead.Node),
		Message: edit.Message, Cause: causeOf(diff, edit), Affected: edit.Affected, Places: []Place{place}, weight: edit.Area,
	}
	for _, element := range edit.Elements[:min(len(edit.Elements), maxElements)] {
		if selector := diff.Scenes[element.Side].UniqueSelector(element.Node); !slices.Contains(change.Elements, selector) {
			change.Elements = append(change.Elements, selector)
		}
	}
	return change
}

func causeOf(diff *explain.Diff, edit *explain.Edit) *Cause {
	d := edit.Lead.Difference
	if d == nil {
		return nil
	}
	holder := diff.Scenes[d.Side]
	cause := &Cause{
		Selector: holder.Selector(d.Holder), Property: d.Property, Note: edit.Note,
		Before: words.Clip(d.Values[match.Before], maxValueRunes), After: words.Clip(d.Values[match.After], maxValueRunes),
	}
	switch {
	case d.Declaration == nil:
	case d.Declaration.Rule.ID == replay.None:
		cause.Rule = "style attribute"
	default:
		cause.Source = holder.SourceOf(holder.Snapshot, d.Declaration.Rule)
		if cause.Rule = cascade.FileName(cause.Source.File); cause.Source.Line > 0 {
			cause.Rule += fmt.Sprint(":", cause.Source.Line)
		}
	}
	return cause
}

func spotOf(diff *explain.Diff, edit *explain.Edit, side match.Side) Spot {
	it, area := diff.Outline(edit, side)
	shots := diff.Shots[side]
	window := shots.Best(it, area)
	if window.Snapshot == nil {
		window = shots.WindowOn(diff.Scenes[side].Snapshot, it, area)
	}
	tenth := func(px float64) float64 { return math.Round(px*10)/10 + 0 }
	r := window.Whole
	return Spot{diff.Scenes[side].Capture.Manifest.ID, window.Snapshot.ID, &replay.Rect{X: tenth(r.X), Y: tenth(r.Y), Width: tenth(r.Width), Height: tenth(r.Height)}}
}
