package htmlreport

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"

	"golang.org/x/image/draw"

	"github.com/pagereel/pagereel/internal/base/jpegpart"
	"github.com/pagereel/pagereel/replay"
)

// framing says how much of a screenshot a picture shows.
type framing int

const (
	closeUp  framing = iota // the element and its surroundings
	overview                // the whole viewport
	paired                  // a close-up that is laid over another
	sideways                // the edge of the screen, and what lies past it
)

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
	if !s.overhang.Empty() {
		return s.windowOnEdge()
	}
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

// windowOnEdge has the screen's edge in the middle, at the height of the element's top.
func (s scene) windowOnEdge() replay.Rect {
	const inside, outside, margin, leastHeight, mostHeight = 400.0, 400.0, 32.0, 260.0, 420.0
	w := replay.Rect{X: s.overhang.X - inside, Width: inside + outside}
	if s.overhang.X < 1 {
		w.X = s.overhang.Right() - outside
	}
	w.Height = min(max(s.element.Height+2*margin, leastHeight), mostHeight, s.viewport.Height)
	above := max(margin, (w.Height-s.element.Height)/2)
	w.Y = min(max(s.element.Y-above, 0), s.viewport.Height-w.Height)
	if !s.element.Empty() && w.Intersect(s.element).Empty() {
		w = w.Union(replay.Rect{X: s.element.X - margin, Y: w.Y, Width: s.element.Width + 2*margin, Height: w.Height})
	}
	return w.Intersect(s.bounds())
}

func (s scene) crop(screenshot image.Image, framing framing, small bool) (shot, []byte, error) {
	mostWidth, mostHeight, quality := 640.0, 420.0, 78
	switch framing {
	case overview:
		mostWidth, quality = 520, 65
	case paired:
		mostWidth, mostHeight, quality = 1120, 640, 82
	case sideways:
		mostWidth = 1400
	case closeUp:
	}
	if small {
		mostWidth, mostHeight, quality = 400, 280, 45
	}
	window := s.window(framing)
	scale := min(1, mostWidth/window.Width, mostHeight/window.Height)
	picture := s.shotOf(window, scale)
	canvas := image.NewRGBA(image.Rect(0, 0, picture.Width, picture.Height))
	// What lies past the screenshot is grey.
	draw.Draw(canvas, canvas.Rect, image.NewUniform(color.Gray{Y: 0xdd}), image.Point{}, draw.Src)
	seen := window.Intersect(s.viewport)
	source := pixels(seen, float64(screenshot.Bounds().Dx())/s.viewport.Width).Intersect(screenshot.Bounds())
	target := pixels(seen.Moved(-window.X, -window.Y), scale)
	switch {
	case source.Size() == target.Size():
		draw.Draw(canvas, target, screenshot, source.Min, draw.Src)
	case small:
		draw.ApproxBiLinear.Scale(canvas, target, screenshot, source, draw.Src, nil)
	default:
		draw.BiLinear.Scale(canvas, target, screenshot, source, draw.Src, nil)
	}
	var encoded bytes.Buffer
	err := jpeg.Encode(&encoded, canvas, &jpeg.Options{Quality: quality})
	return picture, encoded.Bytes(), err
}

// shotOf gives the size of a window's picture, and what the page draws over it.
func (s scene) shotOf(window replay.Rect, scale float64) shot {
	shares := func(r replay.Rect) []float64 {
		all := []float64{}
		if r = r.Intersect(window); !r.Empty() {
			for _, share := range []float64{(r.X - window.X) / window.Width, (r.Y - window.Y) / window.Height, r.Width / window.Width, r.Height / window.Height} {
				all = append(all, math.Round(share*1e4)/1e4)
			}
		}
		return all
	}
	return shot{
		Width: max(1, round(window.Width*scale)), Height: max(1, round(window.Height*scale)),
		Outline: shares(s.element), Overhang: shares(s.overhang),
	}
}

func round(v float64) int { return int(math.Round(v)) }

func pixels(r replay.Rect, scale float64) image.Rectangle {
	return image.Rect(round(r.X*scale), round(r.Y*scale), round(r.Right()*scale), round(r.Bottom()*scale))
}

func decode(encoded []byte) (image.Image, error) {
	picture, err := jpegpart.Open(encoded)
	if err != nil {
		return nil, fmt.Errorf("read a screenshot: %w", err)
	}
	decoded, err := picture.Decode(picture.Bounds())
	if err != nil {
		return nil, err
	}
	// Converting once spares each crop the conversion of every pixel that it samples.
	converted := image.NewRGBA(decoded.Bounds())
	draw.Draw(converted, converted.Rect, decoded, converted.Rect.Min, draw.Src)
	return converted, nil
}
