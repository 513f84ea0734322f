package widths

import (
	"slices"
	"testing"

	"github.com/pagereel/pagereel/analyze"
)

func TestBreakpointsOf(t *testing.T) {
	for conditions, want := range map[string][]int{
		"@media (min-width: 768px)":                         {768},
		"@media screen and (max-width: 767.98px)":           {768},
		"@media (max-width: 48em)":                          {769},
		"@media (width >= 40rem)":                           {640},
		"@media (400px < width <= 700px)":                   {401, 701},
		"@media (400px <= width < 700px)":                   {400, 700},
		"@media (min-height: 500px)":                        nil,
		"@media print @container card (min-width: 300px)":   nil,
		"@supports (min-width: 1px) @media (width > 900px)": {901},
	} {
		if got := breakpointsOf(conditions); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", conditions, got, want)
		}
	}
}

func TestParseRejectsBadRanges(t *testing.T) {
	for _, text := range []string{"", "320", "1400:320", "320:320", "10:500", "320:9000", "a:b"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestSearchFindsEachRangeToThePixel(t *testing.T) {
	search := Search{Range: Range{320, 1400}, Breakpoints: []int{200, 768, 1024}}
	var captures []View
	for next := search.Next(); len(next) > 0; next = search.Next() {
		for _, width := range next {
			c := View{Page: "/", Profile: Profile(width), Findings: new([]analyze.Finding)}
			if width <= 347 || width >= 768 && width <= 811 {
				*c.Findings = []analyze.Finding{{Kind: "page-overflow-x", Selector: "table"}}
			}
			search.Add(width, *c.Findings, true)
			captures = append(captures, c)
		}
	}
	search.Fold(captures)
	var got [][2]any
	for _, c := range captures {
		for _, f := range *c.Findings {
			got = append(got, [2]any{f.Measured["widthFrom"], f.Measured["widthTo"]})
		}
	}
	if want := [][2]any{{320, 347}, {768, 811}}; !slices.Equal(got, want) || len(captures) > 24 {
		t.Errorf("ranges %v in %d loads, want %v in at most 24", got, len(captures), want)
	}
}
