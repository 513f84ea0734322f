// Package colour parses computed CSS colours and measures WCAG contrast.
//
// Channels are whole numbers, and every product is rounded before it is added,
// so that CPUs with a fused multiply-add give the same results as others.
package colour

import (
	"fmt"
	"math"
)

// RGBA is an sRGB colour. A runs from 0 (transparent) to 1 and is not premultiplied.
type RGBA struct {
	R, G, B uint8
	A       float64
}

// The ends of the grey scale.
var (
	Black = RGBA{0, 0, 0, 1}
	White = RGBA{255, 255, 255, 1}
)

// Opaque reports whether nothing shows through c.
func (c RGBA) Opaque() bool { return c.A >= 1 }

// Hex returns #rrggbb, or #rrggbbaa when c is not opaque.
func (c RGBA) Hex() string {
	if c.Opaque() {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, toByte(c.A))
}

// Over returns c painted over below.
func (c RGBA) Over(below RGBA) RGBA {
	if c.Opaque() || below.A == 0 {
		return c
	}
	through := float64(below.A * (1 - c.A))
	alpha := c.A + through
	if below.Opaque() {
		alpha = 1
	}
	mix := func(top, bottom uint8) uint8 {
		return uint8(math.Round((float64(float64(top)*c.A) + float64(float64(bottom)*through)) / alpha))
	}
	return RGBA{mix(c.R, below.R), mix(c.G, below.G), mix(c.B, below.B), alpha}
}

// Near reports whether no colour channel differs by more than tolerance.
func (c RGBA) Near(other RGBA, tolerance uint8) bool {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= tolerance }
	return near(c.R, other.R) && near(c.G, other.G) && near(c.B, other.B)
}

// linearOf is rounded because math.Pow differs in its last bit between CPUs.
var linearOf = func() (table [256]float64) {
	for i := range table {
		table[i] = math.Round(decode(float64(i)/255)*1e9) / 1e9
	}
	return table
}()

// Luminance is WCAG's relative luminance, from 0 to 1. Alpha is ignored.
func (c RGBA) Luminance() float64 {
	return dot(vector{0.2126, 0.7152, 0.0722}, c.linear())
}

func (c RGBA) linear() vector { return vector{linearOf[c.R], linearOf[c.G], linearOf[c.B]} }

// Contrast is the WCAG ratio of text over an opaque background, cut to two decimals.
func Contrast(text, background RGBA) float64 {
	return Ratio(text.Over(background).Luminance(), background.Luminance())
}

// Ratio is the WCAG ratio of two luminances, cut to two decimals.
func Ratio(a, b float64) float64 {
	// The small addition keeps black on white from being cut to 20.99.
	return math.Floor(float64((max(a, b)+0.05)/(min(a, b)+0.05)*100)+1e-9) / 100
}

func toByte(unit float64) uint8 { return uint8(math.Round(min(max(unit, 0), 1) * 255)) }
