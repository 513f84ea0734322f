package oddoneout

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/intent"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

const leastAlike = 3

// span is a box along one axis.
type span struct{ start, end float64 }

func across(r replay.Rect) span { return span{r.X, r.Right()} }
func down(r replay.Rect) span   { return span{r.Y, r.Bottom()} }

// apart is how far two spans are from sharing a start, a middle or an end.
func (s span) apart(o span) float64 {
	return min(math.Abs(s.start-o.start), math.Abs(s.end-o.end), math.Abs(s.start+s.end-o.start-o.end)/2)
}

func (s span) meets(o span) bool {
	return min(s.end, o.end)-max(s.start, o.start) > min(s.end-s.start, o.end-o.start)/4
}

func (j *judge) siblings(parent *scene.Item) {
	if len(parent.Children) < leastAlike {
		return
	}
	known := len(j.faults)
	if like := likeChildren(parent); len(like) >= leastAlike {
		j.taller(like)
		j.snagged(like)
		j.outOfLine(like)
		if len(j.faults) == known {
			j.fields(like)
			j.pictures(like)
		}
	}
	if len(j.faults) == known {
		j.labels(parent)
	}
}

func (j *judge) outOfLine(like []*scene.Item) {
	if odd, by := j.oddOf(like, down, across); odd != nil {
		j.report(odd, "row", math.Abs(by), fmt.Sprintf("It lies %.0f px %s than the %d others in its row", math.Abs(by), side(by, "higher", "lower"), len(like)-1),
			"margin-top", "margin", "top", "transform", "vertical-align", "align-self", "display")
	} else if odd, by := j.oddOf(like, across, down); odd != nil && !isTree(odd) {
		j.report(odd, "stack", math.Abs(by), fmt.Sprintf("It lies %.0f px further %s than the %d others in its stack", math.Abs(by), side(by, "left", "right"), len(like)-1),
			"margin-left", "margin", "left", "transform")
	}
}

// likeChildren returns the boxes that have the tag of a parent's middle child, if at most one child has another.
func likeChildren(parent *scene.Item) (like []*scene.Item) {
	tag, others := parent.Children[len(parent.Children)/2].Tag, 0
	for _, child := range parent.Children {
		isBox := child.Boxed && (child.Display != "inline" || child.IsPicture()) && !strings.HasPrefix(child.Display, "table-")
		switch {
		case child.IsText() || child.Node.IsPseudo() || !child.Drawn() || child.Lifted:
		case child.Tag != tag:
			others++
		case !isBox || child.Motion != 0 || child.Turned:
			return nil
		default:
			like = append(like, child)
		}
	}
	if others > 1 {
		return nil
	}
	return like
}

// taller reports the only one of a row of like buttons that has another height, although no label wraps.
func (j *judge) taller(like []*scene.Item) {
	usual := like[0]
	if scene.Near(like[1].At.Height, like[2].At.Height) {
		usual = like[1]
	}
	var odd []*scene.Item
	for i, it := range like {
		isWrapped := func(text *scene.Item) bool { return len(text.Lines) > 1 }
		if !analyze.Interactive(it.Node) || !j.isBox(it) || it.Node.Attr("class") != usual.Node.Attr("class") || it.FontSize != usual.FontSize || it.Transformed ||
			it.At.Height > 4*it.FontSize || !down(it.At).meets(down(usual.At)) || (i > 0 && it.At.X-like[i-1].At.Right() > 2*it.FontSize) || slices.ContainsFunc(j.Items[it.Index:it.End], isWrapped) {
			return
		}
		if !scene.Near(it.At.Height, usual.At.Height) {
			odd = append(odd, it)
		}
	}
	if len(odd) == 1 && odd[0].Fill == usual.Fill && math.Abs(odd[0].At.Height-usual.At.Height) >= j.offset {
		by := odd[0].At.Height - usual.At.Height
		j.report(odd[0], "size", math.Abs(by), fmt.Sprintf("It is %.0f px %s than the %d others in its row", math.Abs(by), side(by, "shorter", "taller"), len(like)-1), "height", "line-height", "padding")
	}
}

func side(by float64, less, more string) string {
	if by < 0 {
		return less
	}
	return more
}

func isTree(it *scene.Item) bool {
	return it.Node.HasAttr("aria-level") || it.Node.Attr("role") == "treeitem"
}

// onlyOdd returns the only one of three or more that is not the same as the rest, and one of those.
func onlyOdd(items []*scene.Item, same func(a, b *scene.Item) bool) (odd, usual *scene.Item) {
	if usual = items[0]; same(items[1], items[2]) {
		usual = items[1]
	}
	for _, it := range items {
		if !same(it, usual) {
			if odd != nil {
				return nil, nil
			}
			odd = it
		}
	}
	return odd, usual
}

// oddOf returns the only one that does not start where the others do along an axis, and by how much. They must follow each other along the other axis.
func (j *judge) oddOf(like []*scene.Item, axis, along func(replay.Rect) span) (odd *scene.Item, by float64) {
	odd, usual := onlyOdd(like, func(a, b *scene.Item) bool { return scene.Near(axis(a.At).start, axis(b.At).start) })
	if odd == nil {
		return nil, 0
	}
	line := axis(usual.At)
	for i, it := range like {
		if !axis(it.At).meets(line) || (i > 0 && along(it.At).meets(along(like[i-1].At))) {
			return nil, 0
		}
	}
	if !j.isUnintended(odd, usual, axis) {
		return nil, 0
	}
	// A class of its own may raise the middle one, or sink the middle card, on purpose, and one that is shaped differently is another thing.
	isMiddle := len(like)%2 == 1 && odd == like[len(like)/2] && (odd.At.Y < usual.At.Y || odd.At.Height > 4*odd.FontSize)
	if class := usual.Node.Attr("class"); odd.Node.Attr("class") != class && (isMiddle || !scene.SameSize(odd.At, usual.At) || axis(odd.At) == across(odd.At)) ||
		slices.ContainsFunc(like, func(it *scene.Item) bool { return it != odd && it.Node.Attr("class") != class }) {
		return nil, 0
	}
	return odd, axis(odd.At).start - line.start
}

func (j *judge) isUnintended(odd, usual *scene.Item, axis func(replay.Rect) span) bool {
	own, line := axis(odd.At), axis(usual.At)
	// Boxes of a line stand on their last baseline unless told otherwise, and an automatic margin sinks a short one. Few authors mean either.
	sinks := odd.Leaves > 1 && j.Edges(odd) > 0 && own == down(odd.At) && ((odd.Display == "inline-block" && intent.Declared(j.Pass, odd.Node, "vertical-align") == "") ||
		(scene.Near(css.Px(odd.Node.Style("margin-top"))-css.Px(usual.Node.Style("margin-top")), own.start-line.start) && scene.Near(own.end, line.end) && odd.Node.Attr("style") == ""))
	if math.Abs(own.start-line.start) < j.offset || (own.apart(line) < j.offset && !sinks) || odd.Fill != usual.Fill || odd.FontSize != usual.FontSize || j.Edges(odd) != j.Edges(usual) {
		return false
	}
	sameLength := scene.Near(own.end-own.start, line.end-line.start)
	return j.inOneState(odd, usual) && (j.Edges(odd) > 0 || odd.IsPicture() || sameLength) &&
		odd.Node.Style("box-shadow") == usual.Node.Style("box-shadow") && !strings.Contains(intent.Declared(j.Pass, odd.Parent.Node, "align-items"), "baseline")
}

// inOneState reports whether nothing singles out the odd one: being chosen, hovered or focused.
func (j *judge) inOneState(odd, usual *scene.Item) bool {
	for _, state := range []string{"aria-current", "aria-selected", "aria-expanded", "aria-pressed", "data-state", "data-active", "data-featured"} {
		own, other := odd.Node.Attr(state), usual.Node.Attr(state)
		if own != other && (own != "false" || other != "") {
			return false
		}
	}
	return !odd.Node.Is("hover") && !odd.Node.Contains(j.Snapshot.Node(j.Snapshot.Focused))
}

func (j *judge) isBox(it *scene.Item) bool {
	return it.Boxed && (it.Tag == "img" || (it.Display != "inline" && j.Edges(it) == len(scene.Sides))) && !it.Node.IsPseudo()
}

func (j *judge) wide(it *scene.Item) {
	parent := it.Parent.Block()
	if !it.Inked() || it.At.Right()-parent.At.Right() < -48 || !j.isBox(it) {
		return
	}
	column := parent.Inner(true)
	by := it.At.Right() - column.Right()
	if by < j.offset || !scene.Near(it.At.X, column.X) || it.Lifted || it.Nudged || parent.Nudged || it.At.Right() > it.Window().Right() || (it.Clipper == parent) {
		return
	}
	for parent.Parent != nil && across(parent.Parent.Block().Inner(true)) == across(column) {
		parent = parent.Parent.Block()
	}
	fills := func(other *scene.Item) bool {
		return !other.Contains(it) && !it.Contains(other) && other.Inked() && scene.Near(other.At.X, column.X) && scene.Near(other.At.Width, column.Width) && j.isBox(other) &&
			max(other.At.Y-it.At.Bottom(), it.At.Y-other.At.Bottom()) < 100
	}
	if slices.ContainsFunc(j.Items[parent.Index:parent.End], fills) {
		j.report(it, "wide", by, fmt.Sprintf("It is %.0f px wider than the others in its column", by), "box-sizing", "width", "min-width")
	}
}
