package pixels

import (
	"image"
	"math"
	"slices"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/replay"
)

// Verdict is what screenshots say of two pictures.
type Verdict int

// The verdicts.
const (
	Unpictured Verdict = iota
	Same
	Different
)

const (
	// Pictures are compared by the mean colours of cells, which a JPEG's noise and another machine's smoothing hardly change.
	cellPx = 6
	// A cell differs past this, or past the second where the two lie a part of a pixel apart or differ in size.
	alignedLimit, shiftedLimit = 14, 44
)

// Subject is one side's picture.
type Subject struct {
	Shots
	Item *scene.Item
	Area replay.Rect
	// Masks lists the inks that may lie over it on one side only.
	Masks []*scene.Ink
}

// Compare says whether two pictures show the same, wherever each lies.
func Compare(a, b Subject) Verdict {
	subjects := [2]Subject{a, b}
	var windows [2]Window
	var masks [2][]replay.Rect
	for side, s := range subjects {
		if windows[side] = s.Best(s.Item, s.Area); windows[side].Snapshot == nil {
			return Unpictured
		}
		for _, ink := range s.Masks {
			masks[side] = append(masks[side], s.WindowOn(windows[side].Snapshot, ink.Item, ink.At).Shown)
		}
	}
	x, y := windows[0].Whole, windows[1].Whole
	if x == y && sameFile(windows[0].Snapshot, windows[1].Snapshot) {
		return Same
	}
	shots := [2]image.Image{a.image(windows[0].Snapshot), b.image(windows[1].Snapshot)}
	if shots[0] == nil || shots[1] == nil {
		return Unpictured
	}
	limit := alignedLimit
	whole := func(px float64) bool { return math.Abs(px-math.Round(px)) < 0.02 }
	if !whole(x.X-y.X) || !whole(x.Y-y.Y) || x.Width != y.Width || x.Height != y.Height || shots[0].Bounds().Dx() != int(windows[0].Snapshot.InnerWidth) {
		limit = shiftedLimit
	}
	return compareCells(windows, shots, masks, limit)
}

func compareCells(windows [2]Window, shots [2]image.Image, masks [2][]replay.Rect, limit int) Verdict {
	columns := max(1, int(min(windows[0].Whole.Width, windows[1].Whole.Width)/cellPx))
	rows := max(1, int(min(windows[0].Whole.Height, windows[1].Whole.Height)/cellPx))
	const mostCells = 1 << 20
	compared, differing := 0, 0
	for i := range min(columns*rows, mostCells) {
		var boxes [2]image.Rectangle
		for side, w := range windows {
			width, height := w.Whole.Width/float64(columns), w.Whole.Height/float64(rows)
			cell := replay.Rect{X: w.Whole.X + float64(float64(i%columns)*width), Y: w.Whole.Y + float64(float64(i/columns)*height), Width: width, Height: height}
			if scene.SameSize(cell.Intersect(w.Shown), cell) && !slices.ContainsFunc(masks[side], func(mask replay.Rect) bool { return touches(mask, cell) }) {
				boxes[side] = inImage(cell, w.Snapshot, shots[side])
			}
		}
		if boxes[0].Empty() || boxes[1].Empty() {
			continue
		}
		if compared++; distance(meanOf(shots[0], boxes[0]), meanOf(shots[1], boxes[1])) > limit {
			differing++
		}
	}
	switch {
	case compared == 0:
		return Unpictured
	case differing > 1, differing == 1 && compared <= 16:
		return Different
	}
	return Same
}

// Signature is a coarse likeness of what an item shows; "" if no screenshot has it.
func (s Shots) Signature(it *scene.Item) string {
	const cells, levelsInStep = 6, 32
	w := s.Best(it, it.At)
	if w.Snapshot == nil || s.image(w.Snapshot) == nil {
		return ""
	}
	shot := s.image(w.Snapshot)
	box := inImage(w.Shown, w.Snapshot, shot)
	corner := func(column, row int) image.Point {
		return box.Min.Add(image.Pt(box.Dx()*column/cells, box.Dy()*row/cells))
	}
	var steps []byte
	for i := range cells * cells {
		if cell := (image.Rectangle{corner(i%cells, i/cells), corner(i%cells+1, i/cells+1)}); !cell.Empty() {
			for _, level := range meanOf(shot, cell) {
				// Grey has 128 in two channels, which must not lie on the edge of a step.
				steps = append(steps, byte((level+levelsInStep/2)/levelsInStep))
			}
		}
	}
	return string(steps)
}

// touches allows for the blocks through which a JPEG spreads what one pixel does.
func touches(mask, cell replay.Rect) bool {
	const spreadPx = 4
	return !mask.Empty() && mask.X-spreadPx < cell.Right() && cell.X < mask.Right()+spreadPx && mask.Y-spreadPx < cell.Bottom() && cell.Y < mask.Bottom()+spreadPx
}

func meanOf(shot image.Image, box image.Rectangle) (mean [3]int) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			for i, value := range channels(shot, x, y) {
				mean[i] += value
			}
		}
	}
	for i := range mean {
		mean[i] /= box.Dx() * box.Dy()
	}
	return mean
}
