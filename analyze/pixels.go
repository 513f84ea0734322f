package analyze

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/pagereel/pagereel/internal/base/jpegpart"
	"github.com/pagereel/pagereel/replay"
)

// Pixels returns an even sample of the recorded colours in a rectangle of the
// document, darkest first. It is empty when s has no screenshot that shows it.
func (p *Pass) Pixels(s *replay.Snapshot, area replay.Rect) []Colour {
	const maxSamples = 1500
	if area.Empty() {
		return nil
	}
	shot := p.screenshot(s)
	if shot == nil {
		return nil
	}
	density := float64(shot.Bounds().Dx()) / float64(s.InnerWidth)
	at := func(px float64, scroll float32) int { return int(math.Round((px - float64(scroll)) * density)) }
	box := image.Rect(at(area.X, s.ScrollX), at(area.Y, s.ScrollY), at(area.Right(), s.ScrollX), at(area.Bottom(), s.ScrollY)).Intersect(shot.Bounds())
	part := p.decode(s, shot, box)
	if part == nil {
		return nil
	}
	// A sample is its luminance and then its channels, in a word that sorts quickly.
	count := box.Dx() * box.Dy()
	samples := make([]uint64, 0, min(count, 2*maxSamples))
	for i := 0; i < count; i += count/maxSamples | 1 {
		c := colourAt(part, box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx())
		samples = append(samples, uint64(c.Luminance()*(1<<39))<<24|uint64(c.R)<<16|uint64(c.G)<<8|uint64(c.B))
	}
	slices.Sort(samples)
	colours := make([]Colour, len(samples))
	for i, sample := range samples {
		colours[i] = Colour{R: uint8(sample >> 16), G: uint8(sample >> 8), B: uint8(sample), A: 1}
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

// Picture decodes the screenshot of s; nil when it has none, or one that does not line up with its viewport.
func (p *Pass) Picture(s *replay.Snapshot) image.Image {
	if shot := p.screenshot(s); shot != nil {
		return p.decode(s, shot, shot.Bounds())
	}
	return nil
}

func (p *Pass) screenshot(s *replay.Snapshot) *jpegpart.Picture {
	// A phone page wider than its screen is pictured only in part, from an unknown offset.
	if math.Abs(float64(float32(s.InnerWidth*s.Scale))-float64(p.Capture.Manifest.Profile.Width)) > 2 {
		return nil
	}
	if s = pictured(s); s == nil {
		return nil
	}
	if picture, opened := p.pictures[s.ID]; opened {
		return picture
	}
	defer p.spentOnPixels(time.Now())
	shot, err := s.Screenshot()
	if shot == nil {
		p.err = cmp.Or(p.err, err)
		return nil
	}
	p.pictures[s.ID], err = jpegpart.Open(shot.Image)
	p.failPicture(s, err)
	return p.pictures[s.ID]
}

func (f *facts) decode(s *replay.Snapshot, shot *jpegpart.Picture, area image.Rectangle) image.Image {
	defer f.spentOnPixels(time.Now())
	decoded, err := shot.Decode(area)
	f.failPicture(s, err)
	return decoded
}

func (f *facts) spentOnPixels(start time.Time) { f.pixelTime += time.Since(start) }

func (f *facts) failPicture(s *replay.Snapshot, err error) {
	if err != nil && f.err == nil {
		f.err = fmt.Errorf("%s: the screenshot of snapshot %d: %w", f.capture.Name(), pictured(s).ID, err)
	}
}
