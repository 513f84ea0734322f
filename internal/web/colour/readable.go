package colour

import "math"

// Readable returns the colour nearest in lightness to text, at its hue and
// chroma, that reaches the ratio on an opaque background. Failing that, it
// returns the better of black and white, which always reaches 4.58.
func Readable(text, background RGBA, ratio float64) RGBA {
	const steps = 200
	lab := lmsToOklab.apply(linearToLMS.apply(text.linear()).each(math.Cbrt))
	for step := range steps {
		for _, sign := range [2]float64{-1, 1} {
			lightness := lab[0] + sign*float64(step)/steps
			if lightness < 0 || lightness > 1 {
				continue
			}
			if c := clip(fromOklab(vector{lightness, lab[1], lab[2]}), 1); Contrast(c, background) >= ratio {
				return c
			}
		}
	}
	if Contrast(Black, background) >= Contrast(White, background) {
		return Black
	}
	return White
}

// Palette remembers the answers of Readable, since a page repeats a few pairs of colours.
type Palette map[request]RGBA

type request struct {
	text, background RGBA
	ratio            float64
}

// Readable is the function of that name, cached.
func (p Palette) Readable(text, background RGBA, ratio float64) RGBA {
	key := request{text, background, ratio}
	if _, cached := p[key]; !cached {
		p[key] = Readable(text, background, ratio)
	}
	return p[key]
}
