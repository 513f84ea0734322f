package scene

import (
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

// slackPx is how far a box may be pulled to share a border with its neighbour.
const slackPx = 2

// isGutterRow reports whether an element's negative margins are all given back by the room around its columns.
func (b *builder) isGutterRow(row replay.Node) bool {
	columns := 0
	for column := range row.Children() {
		if !column.IsElement() || column.Box() == nil {
			continue
		}
		for _, side := range Sides {
			if pull := css.Px(row.Style("margin-" + side)); pull < -slackPx && pull+css.Px(column.Style("margin-"+side))+css.Px(column.Style("padding-"+side)) < -slackPx {
				return false
			}
		}
		columns++
	}
	return columns > 0 && !b.Paints(row)
}

// isOverfull reports whether a block's only negative margin is what it lacks to fit its parent.
func (b *builder) isOverfull(it *Item) bool {
	n, parent := it.Node, it.Parent
	if parent == nil || !parent.Boxed || it.Lifted || it.Floats || strings.HasPrefix(it.Display, "inline") {
		return false
	}
	rightToLeft, start, end := parent.Node.Style("direction") == "rtl", "margin-left", "margin-right"
	if rightToLeft {
		start, end = end, start
	}
	px := func(property string) float64 { return css.Px(n.Style(property)) }
	return min(px(start), px("margin-top"), px("margin-bottom")) >= -slackPx && Near(px(start)+n.Rect().Width+px(end), parent.Inner(true).Width) && !DeclaresPull(b.Pass, n, rightToLeft)
}

// DeclaresPull reports whether the margin at the end of the line may be negative as it was
// declared. An auto margin computes to a negative one when its box does not fit.
func DeclaresPull(p *analyze.Pass, n replay.Node, rightToLeft bool) bool {
	for _, d := range slices.Backward(p.Declarations(n, "")) {
		if value, sets := endMargin(d, rightToLeft); sets {
			return strings.HasPrefix(value, "-") || strings.Contains(value, "(")
		}
	}
	return false
}

// endMargin returns what a declaration gives the margin at the end of the line.
func endMargin(d analyze.Declaration, rightToLeft bool) (value string, sets bool) {
	values, own := css.Split(d.Value, " "), "margin-right"
	if rightToLeft {
		own = "margin-left"
	}
	switch {
	case len(values) == 0:
		return "", false
	case d.Property == own || d.Property == "margin-inline-end" || d.Property == "margin-inline" || (d.Property == "margin" && rightToLeft && len(values) == 4):
		return values[len(values)-1], true
	}
	return values[min(1, len(values)-1)], d.Property == "margin"
}
