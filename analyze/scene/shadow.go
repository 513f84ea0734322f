package scene

import (
	"math"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/internal/web/css"
)

// shade is one layer of a box-shadow.
type shade struct {
	colour             analyze.Colour
	x, y, blur, spread float64
	inset              bool
}

// parseShadows leaves out the shadows that draw nothing, which utility frameworks put in every list.
func (l *look) parseShadows(list string) {
	for _, shadow := range css.Split(list, ",") {
		end := strings.LastIndexByte(shadow, ')') + 1
		lengths, reach := css.Numbers(shadow[end:]), 0.0
		for _, px := range lengths {
			reach += math.Abs(px)
		}
		tint, known := colour.Parse(shadow[:end])
		if !known {
			tint = colour.Black
		}
		// A computed shadow has all four lengths.
		if len(lengths) == 4 && reach > 0 && tint.A > 0 {
			l.shadow += shadow + ","
			l.shadowReach = max(l.shadowReach, reach)
			l.shades = append(l.shades, shade{tint, lengths[0], lengths[1], lengths[2], lengths[3], strings.Contains(shadow, "inset")})
		}
	}
}

// cover is the share of a shade that lies so far outside a long edge, whose outward direction is dx, dy. Inside, the distance is negative.
func (s shade) cover(dx, dy, distance float64) float64 {
	if s.inset != (distance < 0) {
		return 0
	}
	within := s.spread + s.x*dx + s.y*dy - distance
	if s.inset {
		within = s.spread - s.x*dx - s.y*dy + distance
	}
	if s.blur == 0 {
		return min(1, max(0, within+0.5))
	}
	// CSS blurs with a Gaussian whose deviation is half the radius.
	return (1 + math.Erf(within/(s.blur/2*math.Sqrt2))) / 2
}

// faintLevels is how far, of 255, a shadow may differ unseen. Its soft edge hides more than a flat colour's tolerance.
const faintLevels = 8

// SameShade reports whether a shadow darkens or tints every edge as another does, over black and over white. A nil other is no shadow.
func (ink *Ink) SameShade(other *Ink) bool {
	if other == nil {
		other = &Ink{}
	}
	reach := 0.0
	for _, s := range slices.Concat(ink.shades, other.shades) {
		reach = max(reach, math.Abs(s.x)+math.Abs(s.y)+s.blur+math.Abs(s.spread))
	}
	const mostSamples = 100
	step := math.Ceil(reach / mostSamples)
	for distance := 0.5; distance < reach+1; distance += step {
		for _, edge := range [4][2]float64{{0, 1}, {0, -1}, {1, 0}, {-1, 0}} {
			for _, at := range [2]float64{distance, -distance} {
				for _, ground := range [2]analyze.Colour{colour.White, colour.Black} {
					if !ink.shading(edge, at, ground).Near(other.shading(edge, at, ground), faintLevels) {
						return false
					}
				}
			}
		}
	}
	return true
}

func (ink *Ink) shading(edge [2]float64, distance float64, ground analyze.Colour) analyze.Colour {
	for _, s := range slices.Backward(ink.shades) {
		s.colour.A *= ink.Colour.A * s.cover(edge[0], edge[1], distance)
		ground = s.colour.Over(ground)
	}
	return ground
}
