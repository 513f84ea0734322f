package htmlreport

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	_ "image/png" // screenshots may be of either type
	"math"

	"golang.org/x/image/draw"

	"github.com/pagereel/pagereel/replay"
)

// framing says how much of a screenshot a picture shows.
type framing int

const (
	closeUp  framing = iota // the element and its surroundings
	overview                // the whole viewport
	paired                  // a close-up that is laid over another
)

// scene is a screenshot and the place of an element in it, in viewport pixels.
type scene struct {
	screenshot *replay.Screenshot
	viewport   replay.Rect
	element    replay.Rect
	// beside is kept in the picture too, and is not outlined.
	beside replay.Rect
}

// findScene returns the snapshot's screenshot with the element's place in it.
// For a snapshot that has none it is the latest earlier one, with nothing outlined.
func findScene(at *replay.Snapshot, element *replay.Rect) (s scene, err error) {
	for ; at != nil; at, element = at.Previous(), nil {
		s.viewport = replay.Rect{Width: float64(at.InnerWidth), Height: float64(at.InnerHeight)}
		if s.screenshot, err = at.Screenshot(); err != nil {
			return scene{}, err
		}
		if s.screenshot == nil || s.viewport.Empty() {
			continue
		}
		s.element = s.place(element)
		return s, nil
	}
	return scene{}, nil
}

// place is the part of the viewport that outlines a rectangle, which may be nil.
func (s scene) place(r *replay.Rect) replay.Rect {
	if r == nil {
		return replay.Rect{}
	}
	// The gap keeps the outline off the element's own edge, and gives an element of no size one.
	const gap = 4
	return replay.Rect{X: r.X - gap, Y: r.Y - gap, Width: r.Width + 2*gap, Height: r.Height + 2*gap}.Intersect(s.viewport)
}

// subject is the smallest rectangle that holds the element and what is beside it.
func (s scene) subject() replay.Rect {
	a, b := s.element, s.beside
	if b.Empty() {
		return a
	}
	if a.Empty() {
		return b
	}
	x, y := min(a.X, b.X), min(a.Y, b.Y)
	return replay.Rect{X: x, Y: y, Width: max(a.Right(), b.Right()) - x, Height: max(a.Bottom(), b.Bottom()) - y}
}

// window is the part of the viewport that a picture shows.
func (s scene) window(framing framing) replay.Rect {
	subject := s.subject()
	if framing == overview || subject.Empty() {
		return s.viewport
	}
	leastWidth, leastHeight, margin := 480.0, 220.0, 32.0
	if framing == paired {
		// Two of these fill a row of the report at their own size.
		leastWidth, leastHeight, margin = 550, 160, 56
	}
	around := func(start, size, least, limit float64) (float64, float64) {
		span := min(max(size+2*margin, least), limit)
		return min(max(start+size/2-span/2, 0), limit-span), span
	}
	var w replay.Rect
	w.X, w.Width = around(subject.X, subject.Width, leastWidth, s.viewport.Width)
	w.Y, w.Height = around(subject.Y, subject.Height, leastHeight, s.viewport.Height)
	return w
}

func (s scene) crop(screenshot image.Image, framing framing, small bool) (shot, []byte, error) {
	mostWidth, mostHeight, quality := 640.0, 420.0, 78
	switch framing {
	case overview:
		mostWidth, quality = 520, 65
	case paired:
		mostWidth, mostHeight, quality = 1120, 640, 82
	case closeUp:
	}
	if small {
		mostWidth, mostHeight, quality = 400, 280, 45
	}
	window, bounds := s.window(framing), screenshot.Bounds()
	round := func(v float64) int { return int(math.Round(v)) }
	density := float64(bounds.Dx()) / s.viewport.Width
	source := image.Rect(round(window.X*density), round(window.Y*density), round(window.Right()*density), round(window.Bottom()*density)).Intersect(bounds)
	scale := min(1, mostWidth/window.Width, mostHeight/window.Height)
	picture := shot{Width: max(1, round(window.Width*scale)), Height: max(1, round(window.Height*scale)), Outline: []float64{}}

	canvas := image.NewRGBA(image.Rect(0, 0, picture.Width, picture.Height))
	switch {
	case source.Size() == canvas.Rect.Size():
		draw.Draw(canvas, canvas.Rect, screenshot, source.Min, draw.Src)
	case small:
		draw.ApproxBiLinear.Scale(canvas, canvas.Rect, screenshot, source, draw.Src, nil)
	default:
		draw.BiLinear.Scale(canvas, canvas.Rect, screenshot, source, draw.Src, nil)
	}
	if e := s.element; !e.Empty() {
		for _, share := range []float64{(e.X - window.X) / window.Width, (e.Y - window.Y) / window.Height, e.Width / window.Width, e.Height / window.Height} {
			picture.Outline = append(picture.Outline, math.Round(share*1e4)/1e4)
		}
	}
	var encoded bytes.Buffer
	err := jpeg.Encode(&encoded, canvas, &jpeg.Options{Quality: quality})
	return picture, encoded.Bytes(), err
}

// decode refuses a picture whose header claims more than any screen has, as an altered capture's may.
func decode(encoded []byte) (image.Image, error) {
	const mostPixels = 64 << 20
	size, _, err := image.DecodeConfig(bytes.NewReader(encoded))
	if err != nil {
		return nil, fmt.Errorf("read a screenshot: %w", err)
	}
	if size.Width*size.Height > mostPixels {
		return nil, fmt.Errorf("a screenshot claims %d by %d pixels", size.Width, size.Height)
	}
	decoded, _, err := image.Decode(bytes.NewReader(encoded))
	if err != nil {
		return nil, err
	}
	// Converting once spares each crop the conversion of every pixel that it samples.
	pixels := image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, pixels.Rect.Min, draw.Src)
	return pixels, nil
}
