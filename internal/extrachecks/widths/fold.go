package widths

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/recording/profile"
	"github.com/pagereel/pagereel/internal/result/verdict"
)

type load struct {
	*verdict.Capture
	width int
	// faults holds the identities of its findings before any were folded away.
	faults map[string]bool
}

// WidthOf returns a capture's width, and whether it is a measured part of a search of r.
func (r Range) WidthOf(c verdict.Capture) (width int, searched bool) {
	p, err := profile.Parse(c.Profile)
	return p.Width, err == nil && c.Profile == Profile(p.Width) && p.Width >= r.Min && p.Width <= r.Max && c.NotMeasured == ""
}

// Fold leaves one finding for each unbroken range of widths that shows a fault.
// It is that of the narrowest capture, with the range added.
func (r Range) Fold(captures []verdict.Capture) {
	pages := map[string][]load{}
	for i, c := range captures {
		width, searched := r.WidthOf(c)
		if !searched {
			continue
		}
		one := load{&captures[i], width, map[string]bool{}}
		for _, f := range c.Findings {
			one.faults[identity(f)] = true
		}
		page := cmp.Or(c.Target, c.URL)
		pages[page] = append(pages[page], one)
	}
	for _, loads := range pages {
		slices.SortStableFunc(loads, func(a, b load) int { return a.width - b.width })
		for i, one := range loads {
			kept := []analyze.Finding{}
			for _, f := range one.Findings {
				if i == 0 || !loads[i-1].faults[identity(f)] {
					kept = append(kept, withRange(f, loads, i))
				}
			}
			one.Findings = kept
		}
	}
}

func withRange(f analyze.Finding, loads []load, first int) analyze.Finding {
	last := first
	for last+1 < len(loads) && loads[last+1].faults[identity(f)] {
		last++
	}
	measured := map[string]any{"widthFrom": loads[first].width, "widthTo": loads[last].width, "widthsLoaded": last - first + 1}
	if first > 0 {
		measured["absentAtNarrower"] = loads[first-1].width
	}
	if last+1 < len(loads) {
		measured["absentAtWider"] = loads[last+1].width
	}
	maps.Copy(measured, f.Measured)
	f.Measured = measured
	f.Message = fmt.Sprintf("%s. Seen at widths from %d to %d px.", strings.TrimSuffix(f.Message, "."), loads[first].width, loads[last].width)
	return f
}
