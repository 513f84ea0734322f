package photo

import (
	"bytes"
	"fmt"
	"image"
	"slices"
)

const (
	// The mask is made of squares of this side. It takes in their neighbours, since a third value of a clock may be wider.
	cellPixels = 16
	// A page with a larger share of its pixels under the mask is too restless to judge.
	maxMasked = 0.25
	// A page may draw a patch of up to this many pixels in another way on one load in several, which three loads can miss.
	patchPixels, furtherLoads = 1000, 2
)

// The verdicts on a changed page.
const (
	Visible   = "visible"
	Invisible = "invisible"
	Unjudged  = "unjudged"
)

// Verdict is how a changed page looks beside the unchanged one.
type Verdict struct {
	Looks string
	// Pixels counts those that differ outside the mask, on all screens.
	Pixels int
	// Proof says where they are, or why the page is unjudged.
	Proof string
}

type cell struct {
	stop string
	image.Point
}

// Judge knows how a page looks, and which parts of it differ from load to load.
type Judge struct {
	// Masked is the share of the pixels that it ignores.
	Masked float64

	usual Album
	mask  map[cell]bool
}

// NewJudge learns from loads of the unchanged page.
func NewJudge(usual Album, others ...Album) (*Judge, error) {
	j := &Judge{usual: usual, mask: map[cell]bool{}}
	restless := map[cell]bool{}
	for _, other := range others {
		if !slices.Equal(other.Stops, usual.Stops) {
			j.Masked = 1
			return j, nil
		}
		if err := j.eachDifference(other, func(stop string, p image.Point) { restless[cell{stop, p.Div(cellPixels)}] = true }); err != nil {
			return nil, err
		}
	}
	for c := range restless {
		for i := range 9 {
			j.mask[cell{c.stop, c.Add(image.Pt(i%3-1, i/3-1))}] = true
		}
	}
	screen, _, err := image.DecodeConfig(bytes.NewReader(usual.Screens[usual.Stops[0]]))
	j.Masked = min(1, float64(len(j.mask)*cellPixels*cellPixels)/float64(len(usual.Screens)*screen.Width*screen.Height))
	return j, err
}

// Verdict compares a changed page with the usual one. A small difference must also show in further loads of it, which reload makes.
func (j *Judge) Verdict(changed Album, reload func() (Album, error)) (Verdict, error) {
	v, err := j.look(changed)
	for i := 0; i < furtherLoads && err == nil && v.Looks == Visible && v.Pixels <= patchPixels; i++ {
		if changed, err = reload(); err == nil {
			v, err = j.look(changed)
		}
	}
	return v, err
}

func (j *Judge) look(changed Album) (Verdict, error) {
	if j.Masked > maxMasked {
		return Verdict{Looks: Unjudged, Proof: "loads of the unchanged page differ too much"}, nil
	}
	v, first, area := Verdict{Looks: Invisible}, "", image.Rectangle{}
	err := j.eachDifference(changed, func(stop string, p image.Point) {
		if j.mask[cell{stop, p.Div(cellPixels)}] {
			return
		}
		if v.Pixels++; first == "" || first == stop {
			first, area = stop, area.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
		}
	})
	if v.Pixels > 0 {
		v.Proof = fmt.Sprintf("first in %v of %s", area, first)
	}
	switch {
	case v.Pixels > fewPixels:
		v.Looks = Visible
	case !slices.Equal(changed.Stops, j.usual.Stops):
		v.Looks, v.Proof = Unjudged, "it looks the same, but scrolls to other places"
	case len(changed.Screens) < len(changed.Stops):
		v.Looks, v.Proof = Unjudged, fmt.Sprintf("it looks the same on the first %d of %d screens", len(changed.Screens), len(changed.Stops))
	}
	return v, err
}

// eachDifference visits the differing pixels of the screens that both albums have, in order.
func (j *Judge) eachDifference(other Album, visit func(stop string, p image.Point)) error {
	for _, stop := range j.usual.Stops {
		if a, b := j.usual.Screens[stop], other.Screens[stop]; a != nil && b != nil {
			if err := eachDifference(a, b, func(p image.Point) { visit(stop, p) }); err != nil {
				return err
			}
		}
	}
	return nil
}
