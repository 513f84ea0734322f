package widths

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/recording/profile"
)

// View is a measured capture of a page.
type View struct {
	Page, Profile string
	// Findings is changed by Fold.
	Findings *[]analyze.Finding
}

type load struct {
	View
	width int
	// faults holds the identities of its findings before any were folded away.
	faults map[string]bool
}

// WidthOf returns a profile's width, and whether a search of r loads pages in that profile.
func (r Range) WidthOf(name string) (width int, searched bool) {
	p, err := profile.Parse(name)
	return p.Width, err == nil && name == Profile(p.Width) && p.Width >= r.Min && p.Width <= r.Max
}

// Fold leaves one finding for each unbroken range of widths that shows a fault.
// It is that of the narrowest capture, with the range added.
func (r Range) Fold(views []View) {
	pages := map[string][]load{}
	for _, view := range views {
		width, searched := r.WidthOf(view.Profile)
		if !searched {
			continue
		}
		one := load{view, width, map[string]bool{}}
		for _, f := range *view.Findings {
			one.faults[identity(f)] = true
		}
		pages[view.Page] = append(pages[view.Page], one)
	}
	for _, loads := range pages {
		slices.SortStableFunc(loads, func(a, b load) int { return a.width - b.width })
		for i, one := range loads {
			kept := []analyze.Finding{}
			for _, f := range *one.Findings {
				if i == 0 || !loads[i-1].faults[identity(f)] {
					kept = append(kept, withRange(f, loads, i))
				}
			}
			*one.Findings = kept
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
