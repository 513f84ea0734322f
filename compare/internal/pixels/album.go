// Package pixels reads screenshots, for what styles cannot show: whether a difference can be seen, and whether a picture is another.
package pixels

import (
	"bytes"
	"image"
	"image/color"
	"slices"

	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/replay"
)

// Album is the screenshots of one side. It keeps those that it has decoded.
type Album struct {
	reader  *scene.Reader
	decoded map[*replay.Snapshot]image.Image
}

// NewAlbum returns the album of a reader's visit.
func NewAlbum(reader *scene.Reader) *Album {
	return &Album{reader, map[*replay.Snapshot]image.Image{}}
}

// Shots are the pictured snapshots that show one state of a page.
type Shots struct {
	*Album
	Snapshots []*replay.Snapshot
}

func (a *Album) image(s *replay.Snapshot) image.Image {
	if _, done := a.decoded[s]; !done {
		a.decoded[s] = a.reader.Picture(s)
	}
	return a.decoded[s]
}

// sameFile reports whether two snapshots have the very same screenshot, which spares decoding them.
func sameFile(a, b *replay.Snapshot) bool {
	x, _ := a.Screenshot()
	y, _ := b.Screenshot()
	return x != nil && y != nil && bytes.Equal(x.Image, y.Image)
}

// Identical reports whether two sides have the very same screenshots, or none.
func Identical(a, b Shots) bool { return slices.EqualFunc(a.Snapshots, b.Snapshots, sameFile) }

// Window is where a snapshot shows an area of an item.
type Window struct {
	Snapshot *replay.Snapshot
	// Whole is the area in the snapshot's viewport, and Shown the part of that which is in sight.
	Whole, Shown replay.Rect
}

// WindowOn finds an area, which is in the coordinates of an item's scene, in one snapshot.
func (a *Album) WindowOn(s *replay.Snapshot, it *scene.Item, area replay.Rect) Window {
	it = it.Element()
	for it.Parent != nil && (!it.Boxed || s.Node(it.Node.ID()).Box() == nil) {
		it = it.Parent
	}
	n := s.Node(it.Node.ID())
	if n.Box() == nil {
		return Window{Snapshot: s}
	}
	box := n.Rect()
	whole := area.Moved(box.X-it.At.X, box.Y-it.At.Y)
	shown := whole.Intersect(s.Viewport())
	// Only a clipping ancestor cuts an element's box where the viewport does not.
	if cut := a.reader.Shown(n); it.Clipper != nil && !scene.SameSize(cut, box.Intersect(s.Viewport())) {
		shown = shown.Intersect(cut)
	}
	dx, dy := -float64(s.ScrollX), -float64(s.ScrollY)
	if shown.Empty() {
		return Window{Snapshot: s, Whole: whole.Moved(dx, dy)}
	}
	return Window{s, whole.Moved(dx, dy), shown.Moved(dx, dy)}
}

// Best returns the window that shows most of an area; its Snapshot is nil when none shows any.
func (s Shots) Best(it *scene.Item, area replay.Rect) (best Window) {
	for _, snapshot := range s.Snapshots {
		if w := s.WindowOn(snapshot, it, area); w.Shown.Area() > best.Shown.Area()+1 {
			best = w
		}
	}
	return best
}

// inImage converts a rectangle of a snapshot's viewport to its screenshot's pixels.
func inImage(r replay.Rect, s *replay.Snapshot, shot image.Image) image.Rectangle {
	density := float64(shot.Bounds().Dx()) / float64(s.InnerWidth)
	at := func(px float64) int { return int(px*density + 0.5) }
	return image.Rect(at(r.X), at(r.Y), at(r.Right()), at(r.Bottom())).Intersect(shot.Bounds())
}

// channels is a pixel's brightness and its two colour differences, as a JPEG holds them.
func channels(shot image.Image, x, y int) [3]int {
	var c color.YCbCr
	if planes, isJPEG := shot.(*image.YCbCr); isJPEG {
		c = planes.YCbCrAt(x, y)
	} else {
		c = color.YCbCrModel.Convert(shot.At(x, y)).(color.YCbCr)
	}
	return [3]int{int(c.Y), int(c.Cb), int(c.Cr)}
}

func distance(a, b [3]int) (most int) {
	for i := range a {
		most = max(most, a[i]-b[i], b[i]-a[i])
	}
	return most
}
