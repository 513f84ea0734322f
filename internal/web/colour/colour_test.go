package colour

import (
	"testing"

	"pgregory.net/rapid"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"rgb(18, 52, 86)":                            "#123456",
		"rgba(255, 0, 0, 0.5)":                       "#ff000080",
		"transparent":                                "#00000000",
		"hsl(120deg 100% 25%)":                       "#008000",
		"hwb(240 20% 20%)":                           "#3333cc",
		"lab(54.29 80.8 69.89)":                      "#ff0000",
		"lch(29.568 131.2 301.36)":                   "#0000ff",
		"oklab(0.62796 0.22486 0.12585)":             "#ff0000",
		"oklch(0.51975 0.17686 142.495 / 25%)":       "#00800040",
		"oklch(1 0 none)":                            "#ffffff",
		"color(srgb 1.2 -0.1 0.5)":                   "#ff0080",
		"color(srgb-linear 0.2159 0.2159 0.2159)":    "#808080",
		"color(display-p3 0.91749 0.20029 0.13856)":  "#ff0000",
		"color(a98-rgb 0.85859 0 0)":                 "#ff0000",
		"color(prophoto-rgb 0.70225 0.27572 0.1036)": "#ff0000",
		"color(rec2020 0.79198 0.23098 0.07376)":     "#ff0000",
		"color(xyz-d65 0.95046 1 1.08906)":           "#ffffff",
		"color(xyz-d50 0.9643 1 0.8251)":             "#ffffff",
	} {
		if got, ok := Parse(text); !ok || got.Hex() != want {
			t.Errorf("%s is %s (%t), want %s", text, got.Hex(), ok, want)
		}
	}
	for _, text := range []string{"", "red", "rgb(1, 2)", "rgb(1, 2, 3", "color()", "color(cmyk 0 0 0)", "rgb(NaN 0 0)"} {
		if _, ok := Parse(text); ok {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestContrast(t *testing.T) {
	for text, want := range map[RGBA]float64{Black: 21, White: 1, {0x77, 0x77, 0x77, 1}: 4.47, {0, 0, 0, 0}: 1, {0, 0, 0, 0.5}: 3.94} {
		if got := Contrast(text, White); got != want {
			t.Errorf("%s on white is %v, want %v", text.Hex(), got, want)
		}
	}
}

func TestReadableReachesItsRatio(t *testing.T) {
	colours := rapid.Custom(func(t *rapid.T) RGBA {
		return RGBA{rapid.Byte().Draw(t, "r"), rapid.Byte().Draw(t, "g"), rapid.Byte().Draw(t, "b"), 1}
	})
	for seed := range 200 {
		text, background := colours.Example(seed), colours.Example(seed+1000)
		if got := Readable(text, background, 4.5); Contrast(got, background) < 4.5 {
			t.Fatalf("%s on %s became %s", text.Hex(), background.Hex(), got.Hex())
		}
	}
	if got := Readable(RGBA{0xdd, 0xe8, 0xff, 1}, White, 4.5); got.B <= got.R || Contrast(got, White) > 4.7 {
		t.Errorf("pale blue became %s, want the palest readable blue", got.Hex())
	}
}
