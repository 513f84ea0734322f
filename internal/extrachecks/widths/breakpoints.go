package widths

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pagereel/pagereel/replay"
)

// A media query's em is the browser's default font size, whatever the page sets.
const emPx = 16

const length = `([\d.]+)(px|r?em)`

var (
	mediaPrelude = regexp.MustCompile(`@media[^@]*`)
	prefixed     = regexp.MustCompile(`\((min|max)-width: *` + length)
	widthFirst   = regexp.MustCompile(`[( ]width *([<>]=?) *` + length)
	widthLast    = regexp.MustCompile(length + ` *([<>]=?) *width\b`)
)

// Breakpoints returns, in order, each width at which a media condition of the
// page's rules holds differently than one pixel below.
func Breakpoints(capture *replay.Capture) ([]int, error) {
	if status := capture.Status(replay.Rules); len(capture.Visits()) == 0 || status != replay.Complete && status != replay.Truncated {
		return nil, nil
	}
	cascade, err := capture.Visits()[0].Last().Cascade()
	var points []int
	seen := map[string]bool{}
	read := func(conditions string) {
		if !seen[conditions] {
			seen[conditions], points = true, append(points, breakpointsOf(conditions)...)
		}
	}
	for _, rule := range cascade.Rules {
		read(rule.Conditions)
	}
	for n := range capture.Visits()[0].Last().Elements() {
		if n.HasAttr("media") {
			read("@media " + n.Attr("media"))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(points))), err
}

func breakpointsOf(conditions string) (points []int) {
	// includesBelow is true when a width equal to the length goes with the narrower ones.
	add := func(number, unit string, includesBelow bool) {
		px, err := strconv.ParseFloat(number, 64)
		if unit != "px" {
			px *= emPx
		}
		if includesBelow {
			px = math.Floor(px) + 1
		}
		if err == nil {
			points = append(points, int(math.Ceil(px)))
		}
	}
	for _, prelude := range mediaPrelude.FindAllString(strings.ToLower(conditions), -1) {
		for _, m := range prefixed.FindAllStringSubmatch(prelude, -1) {
			add(m[2], m[3], m[1] == "max")
		}
		for _, m := range widthLast.FindAllStringSubmatch(prelude, -1) {
			add(m[1], m[2], m[3] == "<" || m[3] == ">=")
		}
		for _, m := range widthFirst.FindAllStringSubmatch(prelude, -1) {
			add(m[2], m[3], m[1] == "<=" || m[1] == ">")
		}
	}
	return points
}
