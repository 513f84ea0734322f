// Package jpegpart decodes a part of a picture at a part of the cost. It cuts
// the blocks of a baseline JPEG out without loss and gives those to the
// standard decoder, so each pixel is the one that decoding it all would give.
package jpegpart

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	_ "image/png" // A picture of another kind is decoded whole.
)

const maxPixels = 1 << 26

// Picture is an encoded picture. It is for one goroutine.
type Picture struct {
	file   []byte
	bounds image.Rectangle
	// scan is nil for a picture that cannot be cut.
	scan  *scan
	whole image.Image
	// spent counts the pixels decoded in parts.
	spent int
}

// Open reads the picture's header.
func Open(file []byte) (*Picture, error) {
	size, _, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if size.Width*size.Height > maxPixels {
		return nil, fmt.Errorf("%d by %d pixels is too large", size.Width, size.Height)
	}
	return &Picture{file: file, bounds: image.Rect(0, 0, size.Width, size.Height), scan: parse(file)}, nil
}

// Bounds is the size of the picture.
func (p *Picture) Bounds() image.Rectangle { return p.bounds }

// Decode returns an image that holds at least area, in the picture's coordinates.
// Once the parts add up to the picture, it is decoded whole and kept.
func (p *Picture) Decode(area image.Rectangle) (_ image.Image, err error) {
	if area = area.Intersect(p.bounds); p.whole == nil && p.scan != nil {
		units := p.scan.unitsOf(area)
		origin, size := p.scan.pixelAt(units.Min), p.scan.pixelAt(units.Size())
		if p.spent += size.X * size.Y; p.spent < p.bounds.Dx()*p.bounds.Dy() {
			return p.part(units, origin)
		}
	}
	if p.whole == nil {
		p.whole, _, err = image.Decode(bytes.NewReader(p.file))
	}
	return p.whole, err
}

func (p *Picture) part(units image.Rectangle, origin image.Point) (image.Image, error) {
	if units.Empty() {
		return &image.YCbCr{}, nil
	}
	file, err := p.scan.cut(units)
	if err != nil {
		return nil, err
	}
	decoded, err := jpeg.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	// parse accepts only what decodes to these planes.
	planes := decoded.(*image.YCbCr)
	planes.Rect = planes.Rect.Add(origin)
	return planes, nil
}
