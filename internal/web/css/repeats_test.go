package css

import "testing"

func TestWithoutRepeats(t *testing.T) {
	for selector, want := range map[string]string{
		"div.a.a": "div.a", "ul.a.a > li.b.b:nth-of-type(2)": "ul.a > li.b:nth-of-type(2)", `p.\31 st.\31 st`: `p.\31 st`,
		"div.a.ab": "div.a.ab", "div.a > p.a": "div.a > p.a", `[data-testid="x.a.a"]`: `[data-testid="x.a.a"]`,
	} {
		if got := WithoutRepeats(selector); got != want {
			t.Errorf("%s gives %s, want %s", selector, got, want)
		}
	}
}
