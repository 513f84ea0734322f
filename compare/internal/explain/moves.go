package explain

import (
	"math"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/compare/internal/match"
)

// layout is what is known of how After's items lie against their twins.
type layout struct {
	// deltas, the running sums and owners are indexed by After's items.
	deltas []delta
	// across counts, before each index, the boxes that moved sideways within their frame or changed their width.
	across []int
	// breaks holds how far each inked item has parted from the inked item before it, and broken counts those that have.
	breaks []offset
	broken []int
	// nextInked is the index of the first inked item from each index on.
	nextInked []int

	// owners holds the source that acts on an item and its children, and active all that may push, in After's order.
	owners   []*Source
	active   []*Source
	pushedBy map[*scene.Item]*Source
}

type offset struct{ x, y float64 }

// delta is how a box has changed within its frame, the nearest ancestor that both sides lay out.
type delta struct {
	frame               *scene.Item
	x, y, width, height float64
}

func changed(px float64) bool { return !scene.Near(px, 0) }

func (d delta) shifted() bool   { return changed(d.x) || changed(d.y) }
func (d delta) resized() bool   { return changed(d.width) || changed(d.height) }
func (d delta) disturbed() bool { return d.shifted() || d.resized() }

func (d delta) isOffByOne() bool {
	return d.disturbed() && max(math.Abs(d.x), math.Abs(d.y), math.Abs(d.width), math.Abs(d.height)) < 1.05
}

// IsOffByOne reports whether a source's box has changed within its frame, by no more than a pixel.
func (d *Diff) IsOffByOne(s *Source) bool { return d.layout.deltas[s.On[after].Index].isOffByOne() }

// nearestDisturbed returns the nearest of an item and its frames that has changed; the item itself if only the root has.
func (l *layout) nearestDisturbed(b *scene.Item) *scene.Item {
	moved := b
	for l.deltas[moved.Index].frame != nil && !l.deltas[moved.Index].disturbed() {
		moved = l.deltas[moved.Index].frame
	}
	if moved.Parent == nil {
		return b
	}
	return moved
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (d *Diff) measure() {
	items := d.Scenes[after].Items
	n := len(items)
	l := layout{
		deltas: make([]delta, n), across: make([]int, n+1), breaks: make([]offset, n), broken: make([]int, n+1),
		nextInked: make([]int, n+1), owners: make([]*Source, n), pushedBy: map[*scene.Item]*Source{},
	}
	var previous Pair
	staging := stages(d.Scenes[after])
	for i, b := range items {
		on := d.pairOf(after, b)
		laidOut := on[before] != nil && on[before].Boxed && b.Boxed
		if laidOut {
			l.deltas[i] = d.deltaOf(on)
		}
		l.nextInked[i] = -1
		if laidOut && i > 0 && (on[before].Inked() || b.Inked() || staging[b]) && (on[before].Motion|b.Motion)&scene.Moves == 0 {
			l.nextInked[i] = i
			l.breaks[i], previous = d.breakAt(on, previous), on
		}
		own := l.deltas[i]
		l.across[i+1] = l.across[i] + count(changed(own.x) || changed(own.width))
		l.broken[i+1] = l.broken[i] + count(changed(l.breaks[i].x) || changed(l.breaks[i].y))
	}
	l.nextInked[n] = n
	for i := n - 1; i >= 0; i-- {
		if l.nextInked[i] < 0 {
			l.nextInked[i] = l.nextInked[i+1]
		}
	}
	d.layout = l
}

// stageOf returns the nearest box that holds still around an item that an animation moves; nil for none.
// A group in a drawing does not, since it is only the bounds of its shapes.
func stageOf(it *scene.Item) *scene.Item {
	for it != nil && (it.Motion&scene.Moves != 0 || !it.Boxed || (it.InDrawing && it.Tag != "svg")) {
		it = it.Parent
	}
	return it
}

// stages holds the boxes whose place stands for that of the moving ink in them.
func stages(s *scene.Scene) map[*scene.Item]bool {
	found := map[*scene.Item]bool{}
	for _, it := range s.Items {
		if it.Motion&scene.Moves != 0 && it.Inked() {
			found[stageOf(it)] = true
		}
	}
	return found
}

func (d *Diff) deltaOf(on Pair) delta {
	own := delta{width: on[after].At.Width - on[before].At.Width, height: on[after].At.Height - on[before].At.Height}
	own.x, own.y = displacement(on)
	if frame := d.css.Parents(on); frame[after] != nil {
		own.frame = frame[after]
		if dx, dy := displacement(frame); on[after].Fixed == frame[after].Fixed {
			own.x, own.y = own.x-dx, own.y-dy
		}
	}
	return own
}

// gapChange is how far an item has parted from the one before it: from its start, or from its end or that of a painted box around it.
func (d *Diff) gapChange(on, previous Pair) offset {
	x, y := displacement(on)
	if previous[after] == nil {
		return offset{math.Abs(x), math.Abs(y)}
	}
	dx, dy := displacement(previous)
	parted := offset{math.Abs(x - dx), math.Abs(y - dy)}
	for ended := previous; ended[after] != nil && !ended[after].Contains(on[after]); ended = d.css.Parents(ended) {
		if a, b := ended[before].At, ended[after].At; ended[after].Inked() {
			parted = offset{min(parted.x, math.Abs(x-b.Right()+a.Right())), min(parted.y, math.Abs(y-b.Bottom()+a.Bottom()))}
		}
	}
	return parted
}

// breakAt measures how an inked item has parted from the one before it, or changed its own shape.
func (d *Diff) breakAt(on, previous Pair) offset {
	parted := d.gapChange(on, previous)
	if on[before].Text != on[after].Text {
		return parted
	}
	dx, _ := displacement(on)
	a, b := d.shownPart(before, on[before]), d.shownPart(after, on[after])
	parted.x = max(parted.x, math.Abs(a.Width-b.Width), math.Abs(on[before].At.Width-on[after].At.Width))
	parted.y = max(parted.y, math.Abs(a.Height-b.Height), math.Abs(on[before].At.Height-on[after].At.Height))
	if bars := d.scrollbarsOf(before, on[before]) - d.scrollbarsOf(after, on[after]); bars != 0 {
		parted.x = max(parted.x, math.Abs(bars))
	}
	if lines, others := on[before].Lines, on[after].Lines; len(lines) == len(others) {
		for i, line := range lines {
			parted.x = max(parted.x, math.Abs(others[i].X-line.X-dx), math.Abs(others[i].Width-line.Width))
		}
	}
	return parted
}

// scrollbarsOf is the thickness of an item's scrollbars together.
func (d *Diff) scrollbarsOf(side match.Side, it *scene.Item) (px float64) {
	for _, ink := range d.Scenes[side].OwnInks(it) {
		if ink.Part == scene.Scrollbar {
			px += min(ink.At.Width, ink.At.Height)
		}
	}
	return px
}

// felt reports along which axes the ink in and just after an item has moved other than as one piece with the ink before it.
// Where unstable content nearby has changed size, that much is put down to it.
func (d *Diff) felt(b *scene.Item) (across, down bool) {
	l := &d.layout
	end := min(l.nextInked[b.End]+1, len(l.breaks))
	if top := d.marginTaker(b); l.broken[b.Index] > l.broken[top.Index] {
		b = top
	} else if l.broken[end] == l.broken[b.Index] {
		// The space around it may show only in the size of a painted box that holds it.
		frame := l.deltas[b.Index].frame
		for frame != nil && !frame.Inked() {
			frame = l.deltas[frame.Index].frame
		}
		if frame == nil || frame.Parent == nil || !l.deltas[frame.Index].resized() || l.nextInked[b.End] < frame.End {
			return false, false
		}
		b, end = frame, frame.Index+1
	}
	slack := d.slackAround(b)
	for _, parted := range l.breaks[b.Index:end] {
		across, down = across || changed(max(0, parted.x-slack.x)), down || changed(max(0, parted.y-slack.y))
	}
	return across, down
}

// marginTaker returns the outermost box that a changed top margin collapses through to, or else the item itself.
func (d *Diff) marginTaker(b *scene.Item) *scene.Item {
	on := d.pairOf(after, b)
	if b.IsText() || on[before] == nil || !d.css.Differs(on, "margin-top") {
		return b
	}
	for up := d.layout.deltas[b.Index].frame; up != nil && scene.Near(up.At.Y, b.At.Y); up = d.layout.deltas[up.Index].frame {
		b = up
	}
	return b
}

func (d *Diff) slackAround(b *scene.Item) (slack offset) {
	for _, s := range d.layout.active {
		if s.Unstable == "" || (b.Parent != nil && !b.Parent.Contains(s.anchor) && s.position > b.Index) {
			continue
		}
		var sizes [2]offset
		for side, it := range s.On {
			if it != nil {
				sizes[side] = offset{it.At.Width, it.At.Height}
			}
		}
		near := b.Parent == nil || b.Parent.Contains(s.anchor) || d.layout.nextInked[min(s.position+1, b.Index)] >= b.Index
		if near {
			slack.x, slack.y = slack.x+math.Abs(sizes[after].x-sizes[before].x), slack.y+math.Abs(sizes[after].y-sizes[before].y)
		}
	}
	return slack
}
