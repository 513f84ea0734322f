package bench

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"
)

// bar is one row of a chart: a value, and a range drawn over it.
type bar struct {
	Label     string
	Value     float64
	Low, High float64
	Note      string
}

// chart draws horizontal bars as SVG. The axis ends at the first round number from limit up.
func chart(title string, bars []bar, limit float64) []byte {
	const left, span, top, row, width = 180.0, 440.0, 44, 20, 760
	step := roundStep(limit / 5)
	limit = max(step, math.Ceil(limit/step-1e-9)*step)
	x := func(value float64) float64 { return left + span*value/limit }
	bottom := top + row*len(bars)

	var svg strings.Builder
	put := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	put(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" role="img" font-family="sans-serif" font-size="12" fill="#1f2937">`, width, bottom+30)
	put(`<title>%[1]s</title><rect width="100%%" height="100%%" fill="#fff"/><text x="12" y="22" font-size="14" font-weight="bold">%[1]s</text>`, html.EscapeString(title))
	for tick := 0.0; tick <= limit+step/2; tick += step {
		put(`<path d="M%.1f %dV%d" stroke="#e5e7eb"/>`, x(tick), top-4, bottom)
		put(`<text x="%.1f" y="%d" text-anchor="middle">%s</text>`, x(tick), bottom+16, strconv.FormatFloat(tick, 'g', 6, 64))
	}
	for i, b := range bars {
		y := top + row*i + row/2
		put(`<text x="%.0f" y="%d" text-anchor="end">%s</text>`, left-8, y+4, html.EscapeString(b.Label))
		put(`<rect x="%.0f" y="%d" width="%.1f" height="12" fill="#93b8e8"/>`, left, y-6, x(b.Value)-left)
		put(`<path d="M%.1f %dv8m0 -4H%.1fm0 -4v8" stroke="#1f2937" fill="none"/>`, x(b.Low), y-4, x(b.High))
		put(`<text x="%.0f" y="%d">%s</text>`, left+span+12, y+4, html.EscapeString(b.Note))
	}
	put(`</svg>`)
	return []byte(svg.String())
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that reaches size.
func roundStep(size float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(max(size, 0.001))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= size-1e-9 {
			return factor * power
		}
	}
	return 10 * power
}
