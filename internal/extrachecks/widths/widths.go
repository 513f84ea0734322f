// Package widths finds the viewport widths at which a page's layout breaks.
package widths

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/recording/profile"
)

const (
	// Tag is the run's tag that holds the range that was searched.
	Tag = "widths"
	// height is that of every viewport in a search.
	height = 800
	// maxBreakpoints and maxLoads bound the search of one page.
	maxBreakpoints = 16
	maxLoads       = 64
)

// layoutKinds are the findings whose edges are worth further loads.
var layoutKinds = []string{"page-overflow-x", "text-warped", CutOff.Name}

// Range is the widths from Min to Max, in CSS pixels.
type Range struct{ Min, Max int }

var rangeText = regexp.MustCompile(`^\s*(\d{1,6})(?:px)?\s*[:-]\s*(\d{1,6})(?:px)?\s*$`)

// Parse reads "320:1400".
func Parse(text string) (Range, error) {
	var r Range
	if m := rangeText.FindStringSubmatch(text); m != nil {
		r.Min, _ = strconv.Atoi(m[1])
		r.Max, _ = strconv.Atoi(m[2])
	}
	if r.Min >= r.Max {
		return r, fmt.Errorf("--widths %q: want MIN:MAX in pixels, the smaller first, such as 320:1400", text)
	}
	for _, width := range []int{r.Min, r.Max} {
		if _, err := profile.Parse(Profile(width)); err != nil {
			return r, errors.Join(fmt.Errorf("--widths %q is out of range", text), err)
		}
	}
	return r, nil
}

func (r Range) String() string { return fmt.Sprintf("%d:%d", r.Min, r.Max) }

// Profile names the viewport of one width.
func Profile(width int) string { return fmt.Sprintf("%dx%d", width, height) }

// identity is shared by the findings of one fault at different widths.
func identity(f analyze.Finding) string {
	return fmt.Sprint(f.Kind, "\x00", f.Within, "\x00", f.Selector, "\x00", f.State, "\x00", f.Measured["reason"])
}

// Search chooses the widths at which one page is loaded.
type Search struct {
	Range
	Breakpoints []int
	// found holds the layout faults at each width loaded so far, and failed the widths that were not measured.
	found  map[int][]string
	failed map[int]bool
}

// Add notes what a load showed.
func (s *Search) Add(width int, findings []analyze.Finding, measured bool) {
	if s.found == nil {
		s.found, s.failed = map[int][]string{}, map[int]bool{}
	}
	var faults []string
	for _, f := range findings {
		if slices.Contains(layoutKinds, f.Kind) {
			faults = append(faults, identity(f))
		}
	}
	s.found[width], s.failed[width] = slices.Compact(slices.Sorted(slices.Values(faults))), !measured
}

// Next returns the widths to load now; none when the search is over. First come
// the ends and both sides of each breakpoint, then the middle between any two
// neighbours that show different faults.
func (s *Search) Next() (next []int) {
	next = []int{s.Min, s.Max}
	inside := slices.DeleteFunc(slices.Clone(s.Breakpoints), func(b int) bool { return b <= s.Min || b > s.Max })
	for i := range min(len(inside), maxBreakpoints) {
		b := inside[i*len(inside)/min(len(inside), maxBreakpoints)]
		next = append(next, b-1, b)
	}
	next = slices.DeleteFunc(next, func(width int) bool { _, loaded := s.found[width]; return loaded })
	if len(next) > 0 {
		return slices.Compact(slices.Sorted(slices.Values(next)))
	}
	loaded := slices.Sorted(maps.Keys(s.found))
	for i, high := range loaded[1:] {
		if low := loaded[i]; high-low > 1 && !s.failed[low] && !s.failed[high] && !slices.Equal(s.found[low], s.found[high]) {
			next = append(next, (low+high)/2)
		}
	}
	return next[:min(len(next), max(0, maxLoads-len(loaded)))]
}
