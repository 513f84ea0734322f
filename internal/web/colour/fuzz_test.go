package colour

import (
	"fmt"
	"testing"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"rgba(1, 2, 3, 0.5)", "hsl(-400deg 50% 50%)", "hwb(0 100% -100%)", "lab(50 -125 125 / none)", "lch(0 1e8 1e8)", "oklch(0.7 0.4 30)",
		"color(rec2020 -1 2 0)", "color(a98-rgb -1 0 0)", "color(prophoto-rgb 9e8 0 0)", "color()", "rgb(NaN 0 0)",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, ok := Parse(text)
		if inRange := c.A >= 0 && c.A <= 1; !inRange || (!ok && c != (RGBA{})) {
			t.Fatalf("%q is %+v", text, c)
		}
		if again, _ := Parse(fmt.Sprintf("rgba(%d, %d, %d, %v)", c.R, c.G, c.B, c.A)); again != c {
			t.Fatalf("%q is %+v, which reads back as %+v", text, c, again)
		}
	})
}
