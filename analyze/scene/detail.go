package scene

import (
	"math"
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/internal/web/colour"
	"github.com/pagereel/pagereel/internal/web/css"
)

// cornerUnit marks a radius in a Detail.
const cornerUnit = "r"

var measure = regexp.MustCompile(`rgba?\([^)]*\)|-?[\d.]+(?:px|` + cornerUnit + `)\b`)

// SameDetail reports whether two inks have one Detail, but for colours and lengths too close to tell apart.
func (ink *Ink) SameDetail(other *Ink) bool {
	a, b := ink.Detail, other.Detail
	if a == b {
		return true
	}
	if measure.ReplaceAllString(a, "#") != measure.ReplaceAllString(b, "#") {
		return false
	}
	own, theirs := measure.FindAllString(a, -1), measure.FindAllString(b, -1)
	for i := range min(len(own), len(theirs)) {
		if !closeMeasures(own[i], theirs[i]) {
			return false
		}
	}
	return len(own) == len(theirs)
}

func closeMeasures(a, b string) bool {
	// A font or a stroke shows a smaller difference than a box's edge does.
	const finePx = 0.25
	x, isColour := colour.Parse(a)
	y, bothColours := colour.Parse(b)
	switch {
	case isColour || bothColours:
		return isColour == bothColours && closeColours(x, y)
	case strings.HasSuffix(a, cornerUnit):
		return Near(css.Px(strings.TrimSuffix(a, cornerUnit)), css.Px(strings.TrimSuffix(b, cornerUnit)))
	}
	return math.Abs(css.Px(a)-css.Px(b)) < finePx
}

func closeColours(a, b colour.RGBA) bool {
	return math.Abs(a.A-b.A) < 0.01 && a.Near(b, colourTolerance)
}
