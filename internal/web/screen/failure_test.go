package screen

import "testing"

func TestSaysFailure(t *testing.T) {
	for text, want := range map[string]bool{
		"Oops! Something went wrong.": true, "TypeError: x is undefined": true, "404": true, "Page not found": true, "403 Forbidden": true,
		"Error reports": false, "404 teas": false, "Forbidden fruit": false, "No orders yet": false, "": false,
	} {
		if SaysFailure(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
