package colour

import (
	"math"
	"strconv"
	"strings"
)

// space says what 100% means in each component, and how to reach sRGB.
type space struct {
	full   vector
	toSRGB func(vector) vector
}

var (
	unit = vector{1, 1, 1}
	rgb  = space{vector{255, 255, 255}, func(v vector) vector { return v.each(func(c float64) float64 { return c / 255 }) }}
	hsl  = space{vector{360, 100, 100}, fromHSL}

	functions = map[string]space{
		"rgb": rgb, "rgba": rgb, "hsl": hsl, "hsla": hsl,
		"hwb":   {vector{360, 100, 100}, fromHWB},
		"lab":   {vector{100, 125, 125}, fromLab},
		"lch":   {vector{100, 150, 360}, func(v vector) vector { return fromLab(unroll(v)) }},
		"oklab": {vector{1, 0.4, 0.4}, fromOklab},
		"oklch": {vector{1, 0.4, 360}, func(v vector) vector { return fromOklab(unroll(v)) }},
	}
	// predefined holds the spaces of the color() function.
	predefined = map[string]space{
		"srgb":              {unit, func(v vector) vector { return v }},
		"srgb-linear":       {unit, fromLinear},
		"display-p3":        {unit, func(v vector) vector { return fromXYZ(p3ToXYZ.apply(v.each(decode))) }},
		"display-p3-linear": {unit, func(v vector) vector { return fromXYZ(p3ToXYZ.apply(v)) }},
		"a98-rgb":           {unit, func(v vector) vector { return fromXYZ(a98ToXYZ.apply(v.each(gamma(563.0 / 256)))) }},
		"prophoto-rgb":      {unit, func(v vector) vector { return fromD50(proPhotoD50.apply(v.each(gamma(1.8)))) }},
		"rec2020":           {unit, func(v vector) vector { return fromXYZ(rec2020XYZ.apply(v.each(decodeRec2020))) }},
		"xyz":               {unit, fromXYZ},
		"xyz-d65":           {unit, fromXYZ},
		"xyz-d50":           {unit, fromD50},
	}
)

// Parse reads a colour as getComputedStyle writes it, clipped to sRGB.
func Parse(text string) (RGBA, bool) {
	if text == "transparent" {
		return RGBA{}, true
	}
	name, arguments, _ := strings.Cut(text, "(")
	arguments, closed := strings.CutSuffix(arguments, ")")
	words := strings.FieldsFunc(arguments, func(r rune) bool { return r == ' ' || r == ',' || r == '/' })
	in, known := functions[name]
	if name == "color" && len(words) > 0 {
		in, known = predefined[words[0]]
		words = words[1:]
	}
	if !closed || !known || len(words) < 3 || len(words) > 4 {
		return RGBA{}, false
	}
	values, full := [4]float64{3: 1}, [4]float64{in.full[0], in.full[1], in.full[2], 1}
	for i, word := range words {
		var ok bool
		if values[i], ok = component(word, full[i]); !ok {
			return RGBA{}, false
		}
	}
	return clip(in.toSRGB(vector(values[:3])), values[3]), true
}

func component(word string, full float64) (float64, bool) {
	if word == "none" {
		return 0, true
	}
	digits, percent := strings.CutSuffix(strings.TrimSuffix(word, "deg"), "%")
	value, err := strconv.ParseFloat(digits, 64)
	if percent {
		value = value * full / 100
	}
	return value, err == nil && math.Abs(value) < 1e9
}
