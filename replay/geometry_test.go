package replay_test

import (
	"math/rand/v2"
	"testing"

	"github.com/pagereel/pagereel/replay"
)

func TestAnOverlapHoldsExactlyTheSharedPoints(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// Quarter pixels are exact, and few enough for edges to meet often.
	length := func() float64 { return float64(random.IntN(40)) / 4 }
	rect := func() replay.Rect {
		return replay.Rect{X: length() - 5, Y: length() - 5, Width: length(), Height: length()}
	}
	for range 5000 {
		a, b, x, y := rect(), rect(), length()-3, length()-3
		overlap := a.Intersect(b)
		if overlap != b.Intersect(a) || overlap.Area() > min(a.Area(), b.Area()) || overlap.Contains(x, y) != (a.Contains(x, y) && b.Contains(x, y)) {
			t.Fatalf("%v and %v overlap in %v; point %v, %v", a, b, overlap, x, y)
		}
	}
}
