package scene

import (
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// Ink returns the item's own ink of one part, or nil.
func (s *Scene) Ink(it *Item, part Part) *Ink {
	for i := it.FirstInk; i < it.EndOwnInk; i++ {
		if s.Inks[i].Part == part {
			return &s.Inks[i]
		}
	}
	return nil
}

// Edges counts the sides on which an item shows where it ends: all four for a background or a shadow.
func (s *Scene) Edges(it *Item) (sides int) {
	for _, ink := range s.OwnInks(it) {
		switch {
		case ink.Part >= BorderTop && ink.Part <= BorderLeft:
			sides++
		case ink.Part == Background && it.inside.Near(it.Backdrop, colourTolerance):
		case ink.Part == Background, ink.Part == Shadow:
			return len(Sides)
		}
	}
	return sides
}

// Inside is the colour behind what the item holds.
func (it *Item) Inside() analyze.Colour { return it.inside }

// Window is what the item's clipping ancestors leave to see, with nothing scrolled.
func (it *Item) Window() replay.Rect { return it.clip }

// Size is a text's font size as it is drawn, which a transform may have shrunk.
func (it *Item) Size() float64 {
	if len(it.Lines) == 0 {
		return it.FontSize
	}
	return min(it.FontSize, it.Lines[0].Height)
}

// Letters is the part of one of a text's lines that its letters fill: from the baseline to the top of a capital.
func (it *Item) Letters(line replay.Rect) replay.Rect {
	const ascent, capitals = 0.79, 0.68
	height := float64(capitals * it.Size())
	return replay.Rect{X: line.X, Y: line.Y + float64(ascent*line.Height) - height, Width: line.Width, Height: height}
}

// Reads reports whether the item is a level text with a letter or a digit, whose lines are filled by it.
func (it *Item) Reads() bool {
	const leastPx = 7
	return it.IsText() && !it.Hidden && !it.Turned && it.Size() >= leastPx && it.Parent.Tag != "::marker" &&
		strings.ContainsFunc(it.Text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// Padded reports whether a text's lines may be partly blank, since it keeps its runs of spaces.
func (it *Item) Padded() bool {
	return it.Node.Style("white-space-collapse") != "collapse" && (strings.Contains(it.Node.Text(), "  ") || strings.Contains(it.Node.Text(), "\t"))
}

// Trails reports whether a padded text's lines may end in blanks, so that their ends say nothing of its letters.
func (it *Item) Trails() bool {
	if !it.Padded() {
		return false
	}
	text := it.Node.Text()
	return it.Node.Style("text-wrap-mode") != "nowrap" || strings.Contains(text, " \n") || strings.Contains(text, "\t\n") || strings.TrimRight(text, " \t") != text
}

// Inner is an element's box without its borders, and with padding without that too.
func (it *Item) Inner(padding bool) replay.Rect {
	var by [4]float64
	for i, side := range Sides {
		if by[i] = css.Px(it.Node.Style("border-" + side + "-width")); padding {
			by[i] += css.Px(it.Node.Style("padding-" + side))
		}
	}
	return replay.Rect{X: it.At.X + by[3], Y: it.At.Y + by[0], Width: it.At.Width - by[1] - by[3], Height: it.At.Height - by[0] - by[2]}
}

// grid holds the items that draw or cover anything, by bands of the page.
type grid struct {
	bands map[int][]*Item
	tall  []*Item
}

const bandPx, mostBands = 64, 64

func bandsOf(r replay.Rect) (first, last int) {
	return int(math.Floor(r.Y / bandPx)), int(math.Floor(r.Bottom() / bandPx))
}

// Touching yields the items that draw or cover something, and whose box meets an area. The scene must come from Of.
func (s *Scene) Touching(area replay.Rect) iter.Seq[*Item] {
	return func(yield func(*Item) bool) { s.touching(area, yield) }
}

// touching is apart so that Touching is inlined, and a loop over it allocates nothing.
func (s *Scene) touching(area replay.Rect, yield func(*Item) bool) {
	meets := func(it *Item) bool {
		return it.At.X < area.Right() && area.X < it.At.Right() && it.At.Y < area.Bottom() && area.Y < it.At.Bottom()
	}
	if s.grid == nil {
		s.grid = newGrid(s.Items)
	}
	if slices.ContainsFunc(s.grid.tall, func(it *Item) bool { return meets(it) && !yield(it) }) {
		return
	}
	first, last := bandsOf(area)
	for band := first; band <= min(last, first+mostBands); band++ {
		for _, it := range s.grid.bands[band] {
			if !meets(it) {
				continue
			}
			if own, _ := bandsOf(it.At); max(own, first) == band && !yield(it) {
				return
			}
		}
	}
}

func newGrid(items []*Item) *grid {
	g := &grid{bands: map[int][]*Item{}}
	for _, it := range items[1:] {
		if it.Hidden || it.At.Empty() || (!it.Inked() && it.Fill.A == 0 && it.Tag != "svg") {
			continue
		}
		first, last := bandsOf(it.At)
		if last-first > mostBands {
			g.tall = append(g.tall, it)
			continue
		}
		for band := first; band <= last; band++ {
			g.bands[band] = append(g.bands[band], it)
		}
	}
	return g
}
