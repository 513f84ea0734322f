package tuning

import (
	"slices"
	"testing"
)

func TestParseRange(t *testing.T) {
	for text, want := range map[string][]float64{
		"k.ratio=1.2:1.6:0.1":    {1.2, 1.3, 1.4, 1.5, 1.6},
		"k.ratio = 1 : 2 : 0.75": {1, 1.75},
		"k.ratio=3,4.5":          {3, 4.5},
		"k.ratio=2:2:1":          {2},
		"k.ratio=3:1:1":          nil,
		"k.ratio=1:2:0":          nil,
		"k.ratio=1:2":            nil,
		"k.ratio=1,2:3:0,1":      nil,
		"k.ratio=0:1e9:1":        nil,
		"k.ratio=nan":            nil,
		"ratio=1:2:1":            nil,
		"k.ratio":                nil,
	} {
		if got, err := ParseRange(text); (err != nil) != (want == nil) || err == nil && !slices.Equal(got.Values, want) {
			t.Errorf("%s: got %v, %v; want %v", text, got.Values, err, want)
		}
	}
}
