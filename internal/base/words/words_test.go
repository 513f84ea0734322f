package words

import "testing"

func TestCollapse(t *testing.T) {
	for text, want := range map[string]string{"a b": "a b", " a  b\n": "a b", "a\tb": "a b", "a\u00a0b": "a b", " ": ""} {
		if got := Collapse(text); got != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
