// Package needs lets a test say what it cannot run without.
package needs

import "testing"

// Browser skips the test under -short, which is how `make quick` leaves it out.
func Browser(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
}
