package oddoneout

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/replay"
)

// snagged reports the first of a grid of floats that starts a row beside a slightly taller one, and so leaves a hole.
func (j *judge) snagged(like []*scene.Item) {
	first := like[0]
	if slices.ContainsFunc(like, func(it *scene.Item) bool {
		return !it.Floats || it.Nudged || !scene.Near(it.At.Width, first.At.Width) || it.Node.Style("float") != "left"
	}) {
		return
	}
	start := 0
	for i := 1; i < len(like); i++ {
		it := like[i]
		if it.At.X > like[i-1].At.X+1 {
			continue
		}
		if it.At.X < first.At.X+1 {
			start = i
			continue
		}
		// A tile that spans two rows leaves no hole.
		bottom := slices.MaxFunc(like[start:i], func(a, b *scene.Item) int { return int(a.At.Bottom() - b.At.Bottom()) }).At.Bottom()
		if bottom-it.At.Y < it.At.Height/2 && scene.Near(like[start].At.Y, like[i-1].At.Y) {
			j.report(it, "snagged", it.At.X-first.At.X, "It catches on a taller one in the row above, and leaves a hole in the grid", "float", "clear")
		}
		return
	}
}

// columns reports a row of column titles that do not stand over the cells of the next row.
func (j *judge) columns(row *scene.Item) {
	heads := cellsOf(row)
	isHead := func(it *scene.Item) bool { return it.Tag == "th" || it.Node.Attr("role") == "columnheader" }
	if len(heads) < leastAlike || slices.ContainsFunc(heads, func(it *scene.Item) bool { return !isHead(it) }) {
		return
	}
	const reach = 40
	next := slices.IndexFunc(j.Items[row.End:min(row.End+reach, len(j.Items))], func(it *scene.Item) bool { return isRow(it) && it.Drawn() })
	if next < 0 {
		return
	}
	body := j.Items[row.End+next]
	cells := cellsOf(body)
	if len(cells) != len(heads) || isHead(cells[len(cells)-1]) || math.Abs(body.At.Y-row.At.Bottom()) > row.At.Height/2 || math.Abs(body.At.X-row.At.X) > row.At.Height {
		return
	}
	// A scrollbar beside the body takes this much, and the titles still read as their columns'.
	const scrollbarPx = 17
	for i, head := range heads {
		if by := math.Abs(anchorOf(head, head.At) - anchorOf(head, cells[i].At)); by >= j.offset+scrollbarPx && head.Leaves > 0 {
			j.report(row, "columns", by, fmt.Sprintf("The title %q lies %.0f px off its column", analyze.Name(head.Node), by), "display", "table-layout", "width")
			return
		}
	}
}

// anchorOf is the place in a box at which a title is set.
func anchorOf(title *scene.Item, box replay.Rect) float64 {
	switch align := title.Node.Style("text-align"); {
	case strings.HasSuffix(align, "center"):
		return box.X + box.Width/2
	case align == "right", align == "end", align == "start" && title.Node.Style("direction") == "rtl":
		return box.Right()
	}
	return box.X
}

func isRow(it *scene.Item) bool {
	return it.Tag == "tr" || (!it.IsText() && it.Node.Attr("role") == "row")
}

// cellsOf returns the cells of a row, if they stand side by side and each in one column.
func cellsOf(row *scene.Item) (cells []*scene.Item) {
	if !isRow(row) || !row.Boxed {
		return nil
	}
	for _, cell := range row.Children {
		if cell.IsText() || !cell.Boxed || cell.Node.IsPseudo() {
			continue
		}
		if cell.Node.HasAttr("colspan") && cell.Node.Attr("colspan") != "1" || cell.Node.HasAttr("aria-colspan") || (len(cells) > 0 && across(cell.At).meets(across(cells[len(cells)-1].At))) {
			return nil
		}
		cells = append(cells, cell)
	}
	return cells
}
