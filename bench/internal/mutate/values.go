package mutate

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/internal/web/css"
)

// keywords are the values among which a property's changes, where it has no part to scale or tint.
var keywords = map[string]string{
	"display": "block inline inline-block flex none", "position": "static relative absolute", "float": "none left right", "clear": "none both",
	"visibility": "visible hidden", "opacity": "0 0.5 1", "z-index": "-1 0 9999", "isolation": "auto isolate", "box-sizing": "content-box border-box",
	"overflow": "visible hidden scroll", "overflow-x": "visible hidden scroll", "overflow-y": "visible hidden scroll", "text-overflow": "clip ellipsis",
	"content": `none "*"`, "transform": "none translateY(6px) scale(0.9)",
	"flex-direction": "row column row-reverse", "flex-wrap": "wrap nowrap", "flex": "none 1 2", "flex-grow": "0 1", "flex-shrink": "0 1",
	"align-items": "flex-start center flex-end", "align-self": "flex-start center flex-end", "justify-content": "flex-start center flex-end space-between",
	"grid-template-columns": "1fr repeat(3,1fr)", "border-collapse": "collapse separate",
	"font-family": "serif monospace", "font-weight": "400 700", "font-style": "normal italic", "white-space": "normal nowrap pre",
	"text-align": "left center right", "text-transform": "none uppercase", "text-decoration": "none underline line-through",
	"vertical-align": "baseline top middle", "list-style": "none disc square", "list-style-type": "none disc square",
}

var (
	dimension    = regexp.MustCompile(`^(-?[\d.]+)(px|r?em|pt|ch|ex|%|v[wh])?$`)
	paintName    = regexp.MustCompile(`color|background|fill|stroke`)
	otherOfPart  = map[string]string{"solid": "dashed", "dashed": "solid", "dotted": "solid", "auto": "40px"}
	synonymOf    = map[string]string{"font-weight: bold": "700", "font-weight: 700": "bold", "font-weight: normal": "400", "font-weight: 400": "normal", "text-align: left": "start"}
	pixelsInUnit = map[string]float64{"px": 1, "pt": 4.0 / 3, "rem": 16}
)

// otherValue is a slip that a person could make: another keyword, or one length or colour of the value changed.
func otherValue(d css.Declaration, random *rand.Rand) (string, bool) {
	if choices := slices.DeleteFunc(strings.Fields(keywords[d.Property]), func(v string) bool { return v == d.Value }); len(choices) > 0 {
		return pick(choices, random), true
	}
	return withOnePart(d.Value, random, func(part string) string {
		if paint, isColour := parseColour(part); isColour {
			return tinted(paint, pick([]float64{24, 48, 96}, random), 0.4)
		}
		switch number, unit, isNumber := parseDimension(part); {
		case isNumber && number == 0:
			return pick([]string{"2px", "8px", "20px"}, random)
		case isNumber:
			return decimal(number*pick([]float64{0.5, 0.8, 1.25, 2}, random)) + unit
		case len(css.Split(part, ",")) > 1:
			return ""
		case paintName.MatchString(d.Property) && part == d.Value, strings.HasPrefix(part, "var(") && paintName.MatchString(part):
			return pick([]string{"rgb(200, 60, 60)", "rgb(60, 110, 200)", "rgb(150, 150, 150)"}, random)
		case strings.HasPrefix(part, "calc("), strings.HasPrefix(part, "var(") && part == d.Value && !strings.Contains(part+d.Property, "shadow"):
			return "calc(" + part + " * 1.5)"
		}
		return otherOfPart[part]
	})
}

// sameValue writes a value in a way that the CSSOM keeps apart, and that mostly means the same.
func sameValue(d css.Declaration, random *rand.Rand) (string, bool) {
	if synonym := synonymOf[d.Property+": "+d.Value]; synonym != "" {
		return synonym, true
	}
	return withOnePart(d.Value, random, func(part string) string {
		if paint, isColour := parseColour(part); isColour {
			share := func(level uint8) string { return decimal(float64(level) / 255) }
			return fmt.Sprintf("color(srgb %s %s %s / %s)", share(paint.R), share(paint.G), share(paint.B), decimal(paint.A))
		}
		number, unit, _ := parseDimension(part)
		switch pixels := number * pixelsInUnit[unit]; {
		case pixels == 0:
			return ""
		case unit == "px":
			return decimal(pixels/pixelsInUnit["rem"]) + "rem"
		default:
			return decimal(pixels) + "px"
		}
	})
}

// nearValue adds a tenth of a pixel to a length, or one level to a colour.
func nearValue(d css.Declaration, random *rand.Rand) (string, bool) {
	return withOnePart(d.Value, random, func(part string) string {
		if paint, isColour := parseColour(part); isColour {
			return tinted(paint, 1, 0)
		}
		if number, unit, _ := parseDimension(part); pixelsInUnit[unit] > 0 {
			return decimal(number+0.1/pixelsInUnit[unit]) + unit
		}
		return ""
	})
}

// withOnePart replaces one of the parts between a value's spaces for which other has a replacement.
func withOnePart(value string, random *rand.Rand, other func(part string) string) (string, bool) {
	parts := css.Split(value, " ")
	for _, i := range random.Perm(len(parts)) {
		part := strings.TrimSuffix(parts[i], ",")
		if replacement := other(part); replacement != "" {
			parts[i] = replacement + parts[i][len(part):]
			return strings.Join(parts, " "), true
		}
	}
	return "", false
}

// tinted moves each channel towards the far end of its range. A colour that is wholly clear also gets the alpha.
func tinted(paint colour.RGBA, levels, alpha float64) string {
	move := func(level uint8) float64 { return float64(level) + math.Copysign(levels, 127.5-float64(level)) }
	return fmt.Sprintf("rgba(%g, %g, %g, %s)", move(paint.R), move(paint.G), move(paint.B), decimal(cmp.Or(paint.A, alpha)))
}

// parseColour also reads hexadecimal colours, which the CSSOM leaves as they are in a variable.
func parseColour(part string) (colour.RGBA, bool) {
	digits, isHex := strings.CutPrefix(part, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if levels, err := hex.DecodeString(digits); isHex && err == nil && len(levels) == 3 {
		return colour.RGBA{R: levels[0], G: levels[1], B: levels[2], A: 1}, true
	}
	return colour.Parse(part)
}

func parseDimension(part string) (number float64, unit string, ok bool) {
	match := dimension.FindStringSubmatch(part)
	if match == nil {
		return 0, "", false
	}
	number, err := strconv.ParseFloat(match[1], 64)
	return number, match[2], err == nil
}

func decimal(number float64) string {
	return strconv.FormatFloat(math.Round(number*1e5)/1e5, 'f', -1, 64)
}

func pick[T any](choices []T, random *rand.Rand) T { return choices[random.IntN(len(choices))] }
