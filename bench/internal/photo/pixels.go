package photo

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	_ "image/jpeg" // A capture's pictures.
	_ "image/png"  // An album's.
)

// A pixel differs when a channel does by more than tolerance, of 255. More than fewPixels of those are visible.
const tolerance, fewPixels = 8, 10

func countDifferences(a, b []byte) (count int, err error) {
	err = eachDifference(a, b, func(image.Point) { count++ })
	return count, err
}

// eachDifference visits the pixels that differ. A pixel that one picture lacks counts as clear.
func eachDifference(a, b []byte, visit func(image.Point)) error {
	if bytes.Equal(a, b) {
		return nil
	}
	first, _, firstErr := image.Decode(bytes.NewReader(a))
	second, _, secondErr := image.Decode(bytes.NewReader(b))
	if err := errors.Join(firstErr, secondErr); err != nil {
		return err
	}
	bounds := first.Bounds().Union(second.Bounds())
	p, q := pixelsOf(first, bounds), pixelsOf(second, bounds)
	for i := 0; i < len(p); i += 4 {
		if apart(p[i], q[i]) || apart(p[i+1], q[i+1]) || apart(p[i+2], q[i+2]) || apart(p[i+3], q[i+3]) {
			visit(image.Pt(i/4%bounds.Dx(), i/4/bounds.Dx()))
		}
	}
	return nil
}

func apart(a, b uint8) bool { return max(a, b)-min(a, b) > tolerance }

func pixelsOf(picture image.Image, bounds image.Rectangle) []uint8 {
	canvas := image.NewRGBA(bounds)
	draw.Draw(canvas, bounds, picture, image.Point{}, draw.Src)
	return canvas.Pix
}
