package htmlreport

import (
	"cmp"
	"image"
	"image/color"

	"golang.org/x/image/draw"

	"github.com/pagereel/pagereel/replay"
)

// PictureAt is Picture for a snapshot of the capture in dir, and a rectangle that may be nil.
func PictureAt(dir string, snapshot int32, element *replay.Rect) ([]byte, error) {
	capture, err := replay.Open(dir)
	if err != nil {
		return nil, err
	}
	return Picture(capture.Snapshot(snapshot), *cmp.Or(element, &replay.Rect{}))
}

// Picture returns a JPEG of a rectangle of the viewport, outlined, with its
// surroundings; of the whole viewport when the rectangle is empty. It is nil
// when no screenshot shows the rectangle.
func Picture(at *replay.Snapshot, element replay.Rect) ([]byte, error) {
	var outlined *replay.Rect
	if element != (replay.Rect{}) {
		outlined = &element
	}
	s, err := findScene(at, outlined, closeUp)
	if err != nil || s.screenshot == nil {
		return nil, err
	}
	screenshot, err := decode(s.screenshot.Image)
	if err != nil {
		return nil, err
	}
	marked := image.NewRGBA(screenshot.Bounds())
	draw.Copy(marked, image.Point{}, screenshot, screenshot.Bounds(), draw.Src, nil)
	if s.element = element.Intersect(s.viewport); !s.element.Empty() {
		const thickness = 3
		density := float64(marked.Rect.Dx()) / s.viewport.Width
		e := s.element
		inner := image.Rect(int(e.X*density), int(e.Y*density), int(e.Right()*density), int(e.Bottom()*density)).Inset(-1)
		draw.Draw(marked, inner.Inset(-thickness), image.NewUniform(color.RGBA{R: 230, B: 90, A: 255}), image.Point{}, draw.Src)
		draw.Draw(marked, inner, screenshot, inner.Min, draw.Src)
	}
	_, encoded, err := s.crop(marked, closeUp, false)
	return encoded, err
}
