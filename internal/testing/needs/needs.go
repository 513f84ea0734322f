// Package needs lets a test say what it cannot run without.
package needs

import (
	"os"
	"testing"
)

// Browser skips the test under -short, which is how `make quick` leaves it out.
func Browser(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
}

// Long reports whether `make long` is running, under which a test that samples its input takes all of it.
func Long() bool { return os.Getenv("PAGEREEL_TEST_LONG") != "" }
