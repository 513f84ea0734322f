package analyze

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // Screenshots are JPEG or PNG.
	_ "image/png"
	"math"
	"slices"
	"time"

	"github.com/pagereel/pagereel/replay"
)

// picture is a decoded screenshot. Only the latest is kept, since checks go through snapshots in order.
type picture struct {
	snapshot int32
	image    image.Image
}

// Pixels returns an even sample of the recorded colours in a rectangle of the
// document, darkest first. It is empty when s has no screenshot that shows it.
func (p *Pass) Pixels(s *replay.Snapshot, area replay.Rect) []Colour {
	const maxSamples = 1500
	if area.Empty() {
		return nil
	}
	shot := p.Picture(s)
	if shot == nil {
		return nil
	}
	density := float64(shot.Bounds().Dx()) / float64(s.InnerWidth)
	at := func(px float64, scroll float32) int { return int(math.Round((px - float64(scroll)) * density)) }
	box := image.Rect(at(area.X, s.ScrollX), at(area.Y, s.ScrollY), at(area.Right(), s.ScrollX), at(area.Bottom(), s.ScrollY)).Intersect(shot.Bounds())
	type sample struct {
		colour    Colour
		luminance float64
	}
	var samples []sample
	count := box.Dx() * box.Dy()
	for i := 0; i < count; i += count/maxSamples | 1 {
		c := colourAt(shot, box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx())
		samples = append(samples, sample{c, c.Luminance()})
	}
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.luminance, b.luminance) })
	colours := make([]Colour, len(samples))
	for i := range samples {
		colours[i] = samples[i].colour
	}
	return colours
}

func colourAt(shot image.Image, x, y int) Colour {
	if planes, ok := shot.(*image.YCbCr); ok {
		c := planes.YCbCrAt(x, y)
		r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
		return Colour{R: r, G: g, B: b, A: 1}
	}
	r, g, b, _ := shot.At(x, y).RGBA()
	return Colour{R: uint8(r >> 8), G: uint8(g >> 8), B: uint8(b >> 8), A: 1}
}

func (f *facts) decoded(s *replay.Snapshot) image.Image {
	if s = pictured(s); s == nil {
		return nil
	}
	if f.picture.image != nil && f.picture.snapshot == s.ID {
		return f.picture.image
	}
	defer func(start time.Time) { f.pixelTime += time.Since(start) }(time.Now())
	shot, err := s.Screenshot()
	if shot == nil {
		f.err = cmp.Or(f.err, err)
		return nil
	}
	decoded, err := decode(shot.Image)
	if err != nil {
		f.err = cmp.Or(f.err, fmt.Errorf("%s: the screenshot of snapshot %d: %w", f.capture.Name(), s.ID, err))
		return nil
	}
	f.picture = picture{s.ID, decoded}
	return decoded
}

// Picture decodes the screenshot of s; nil when it has none, or one that does not line up with its viewport.
func (p *Pass) Picture(s *replay.Snapshot) image.Image {
	// A phone page wider than its screen is pictured only in part, from an unknown offset.
	if math.Abs(float64(float32(s.InnerWidth*s.Scale))-float64(p.Capture.Manifest.Profile.Width)) > 2 {
		return nil
	}
	return p.decoded(s)
}

func decode(file []byte) (image.Image, error) {
	const maxPixels = 1 << 26
	if size, _, err := image.DecodeConfig(bytes.NewReader(file)); err == nil && size.Width*size.Height > maxPixels {
		return nil, fmt.Errorf("%d by %d pixels is too large", size.Width, size.Height)
	}
	decoded, _, err := image.Decode(bytes.NewReader(file))
	return decoded, err
}
