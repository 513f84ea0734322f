package result

import "testing"

func TestDecide(t *testing.T) {
	for _, c := range []struct{ failing, unseen, want int }{{0, 0, 0}, {2, 0, 1}, {0, 3, 2}, {1, 1, 1}} {
		if code := Decide(c.failing, c.unseen); int(code) != c.want || code.OK() != (c.want == 0) {
			t.Errorf("%d failing and %d unseen: got %d, want %d", c.failing, c.unseen, code, c.want)
		}
	}
}
