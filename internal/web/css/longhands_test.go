package css

import (
	"strings"
	"testing"
)

func TestPhysicalSide(t *testing.T) {
	for _, c := range [][3]string{{"start", "ltr", "left"}, {"start", "rtl", "right"}, {"inline-end", "ltr", "right"}, {"end", "rtl", "left"}, {"center", "rtl", "center"}} {
		if got := PhysicalSide(c[0], c[1]); got != c[2] {
			t.Errorf("%s in %s is %s", c[0], c[1], got)
		}
	}
}

func TestLonghands(t *testing.T) {
	for declaration, want := range map[string]string{
		"margin: 1px":                  "margin-top 1px, margin-right 1px, margin-bottom 1px, margin-left 1px",
		"inset: 0 calc(1px + 2%) auto": "top 0, right calc(1px + 2%), bottom auto, left calc(1px + 2%)",
		"padding-inline: 1px 2px":      "padding-left 1px, padding-right 2px",
		"margin-block-start: 1em":      "margin-top 1em",
		"max-inline-size: 60ch":        "max-width 60ch",
		"border-left: 1px solid":       "border-left-width 1px solid, border-left-style 1px solid, border-left-color 1px solid",
		"--gap: 4px":                   "--gap 4px",
		"--block-size: 4px":            "--block-size 4px",
	} {
		property, value, _ := strings.Cut(declaration, ": ")
		var got []string
		for _, longhand := range Longhands(property, value) {
			got = append(got, longhand.Property+" "+longhand.Value)
		}
		if text := strings.Join(got, ", "); text != want {
			t.Errorf("%s sets %s", declaration, text)
		}
	}
}
