package suggest

import "testing"

func TestHint(t *testing.T) {
	known := []string{"profile", "fail-on", "jobs"}
	for name, want := range map[string]string{
		"profiles": `did you mean "profile"?`,
		"FAIL_ON":  `did you mean "fail-on"?`,
		"zebra":    "expected one of: fail-on, jobs, profile",
	} {
		if got := Hint(name, known); got != want {
			t.Errorf("Hint(%q) = %q, want %q", name, got, want)
		}
	}
}
