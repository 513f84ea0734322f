package textwarped

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/checks/internal/prose"
	"github.com/pagereel/pagereel/replay"
)

const (
	// minSharedPx is how much width two lines must share to collide.
	minSharedPx = 8
	// clearStep is the line spacing, in em, from which glyphs stay apart however tall a font's line boxes are.
	clearStep = 0.75
	maxPairs  = 50
)

// overlapShare is the height that two lines share, as a part of the shorter one.
func overlapShare(a, b replay.Rect) float64 {
	shared := a.Intersect(b)
	if shared.Width < minSharedPx {
		return 0
	}
	return shared.Height / min(a.Height, b.Height)
}

func (j *judge) collides(a, b replay.Rect) bool {
	share := overlapShare(a, b)
	return share > 0 && share >= j.limit(overlap)
}

// hasTails reports whether a text has letters that hang below the line. They reach the next line long before capitals do.
func (t *text) hasTails() bool {
	const displayPx = 64
	return t.fontSize < displayPx && t.node.Style("text-transform") != "uppercase" && strings.ContainsAny(t.node.Text(), "gjpqy")
}

func (j *judge) selfOverlap(t *text) *analyze.Fault {
	for i := 1; i < len(t.lines); i++ {
		a, b := t.lines[i-1], t.lines[i]
		if step := b.Y - a.Y; step >= clearStep*t.fontSize*t.transform.d || (!j.collides(a, b) && (overlapShare(a, b) == 0 || !t.hasTails())) {
			continue
		}
		// The browser gives a shortened line two boxes, one inside the other.
		if !t.level() || intent.Shortened(t.element, intent.NearLevels) {
			return nil
		}
		return &analyze.Fault{
			Key: "overlap", Harm: overlapShare(a, b), Message: fmt.Sprintf("Lines of the text overlap by %.0f%%", 100*overlapShare(a, b)), Threshold: j.Threshold(overlap),
			Measured:   map[string]any{"overlap": overlapShare(a, b), "lineBox": a.Height, "lineHeight": t.node.Style("line-height"), "fontSize": t.fontSize},
			Suggestion: analyze.Suggestion{CSS: "line-height: 1.4;"}, Properties: []string{"line-height", "font"},
		}
	}
	return nil
}

// collisions finds the texts whose first lines lie on each other.
func (j *judge) collisions(texts []text) (faults []analyze.Fault) {
	texts = slices.DeleteFunc(texts, func(t text) bool { return !t.level() })
	slices.SortStableFunc(texts, func(a, b text) int { return cmp.Compare(a.lines[0].Y, b.lines[0].Y) })
	pairs, reported := 0, map[int32]bool{}
	for i := range texts {
		for k := i + 1; k < len(texts) && texts[k].lines[0].Y < texts[i].lines[0].Bottom(); k++ {
			lower, upper := &texts[i], &texts[k]
			if !j.collides(lower.lines[0], upper.lines[0]) || !j.collides(j.shownLine(lower), j.shownLine(upper)) {
				continue
			}
			if cmp.Or(cmp.Compare(lower.node.Box().PaintOrder, upper.node.Box().PaintOrder), lower.node.Index()-upper.node.Index()) > 0 {
				lower, upper = upper, lower
			}
			if reported[upper.element.ID()] || !j.rivals(lower, upper) {
				continue
			}
			if pairs++; pairs > maxPairs {
				j.Abstain(upper.element, "too-many-overlaps")
			} else if j.Animating(lower.element) || j.Animating(upper.element) {
				j.Abstain(upper.element, "animating")
			} else if !j.hidden(lower, j.shownLine(lower).Intersect(j.shownLine(upper))) {
				reported[upper.element.ID()] = true
				faults = append(faults, j.collision(lower, upper))
			}
		}
	}
	return faults
}

func (j *judge) shownLine(t *text) replay.Rect { return t.lines[0].Intersect(j.Shown(t.node)) }

// rivals reports whether two texts are both meant to be read, at the same time.
func (j *judge) rivals(a, b *text) bool {
	const maxSizeRatio = 2
	sizeA, sizeB := a.fontSize*a.transform.d, b.fontSize*b.transform.d
	return !a.element.Contains(b.element) && !b.element.Contains(a.element) && j.Pinned(a.element) == j.Pinned(b.element) &&
		max(sizeA, sizeB) <= maxSizeRatio*min(sizeA, sizeB) && j.solid(a) && j.solid(b) && a.hasWords() && b.hasWords() &&
		// The same words twice in one place are a shadow or an outline.
		(prose.Text(a.element) != prose.Text(b.element) || a.lines[0].Intersect(b.lines[0]).Area() < 0.7*a.lines[0].Area()) &&
		!j.exempt(a.element) && !j.exempt(b.element)
}

// hidden reports whether anything is painted over the lower text in the middle of the shared area.
func (j *judge) hidden(lower *text, shared replay.Rect) bool {
	x, y := shared.X+shared.Width/2, shared.Y+shared.Height/2
	order := lower.node.Box().PaintOrder
	for n := range lower.node.Snapshot().Document().Descendants() {
		if n.IsText() || !n.Rect().Contains(x, y) || !j.Paints(n) || n.Contains(lower.element) || !j.Seen(n) {
			continue
		}
		if own := n.Box().PaintOrder; own > order || (own == order && n.Index() > lower.node.Index()) {
			return true
		}
	}
	return false
}

func (j *judge) collision(lower, upper *text) analyze.Fault {
	share := overlapShare(lower.lines[0], upper.lines[0])
	return finish(&analyze.Fault{
		Key: "overlap", Harm: share, Others: []replay.Node{lower.element}, Threshold: j.Threshold(overlap),
		Message:    fmt.Sprintf("The text lies over %s", analyze.Describe(lower.element)),
		Measured:   map[string]any{"overlap": share, "other": analyze.Label(lower.element), "fontSize": upper.fontSize},
		Suggestion: analyze.Suggestion{Note: "Give each its own room: look for a fixed height, a negative margin or absolute positioning."},
	}, upper.element)
}
