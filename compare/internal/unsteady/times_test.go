package unsteady

import (
	"testing"
	"time"
)

func TestOnlyTheRecordingsOwnTimeIsExcused(t *testing.T) {
	first := time.Date(2026, 12, 31, 14, 7, 0, 0, time.UTC)
	for _, c := range []struct {
		before, after string
		later         time.Duration
		excused       bool
	}{
		{"It is 14:07:01", "It is 14:19:40", 12 * time.Minute, true},
		{"It is 7:37 PM", "It is 7:49 PM", 12 * time.Minute, true},
		{"2026-12-31T14:07:01", "2026-12-31T14:19:02", 12 * time.Minute, true},
		{"Edited just now", "Edited 12 minutes ago", 12 * time.Minute, true},
		{"Today is 31 December", "Today is 1 January", 24 * time.Hour, true},
		{"© 2026 Seeds", "© 2027 Seeds", 24 * time.Hour, true},
		{"Page: 12ms", "Page: 140ms", 0, true},

		{"Opens at 9:15", "Opens at 10:55", 12 * time.Minute, false},
		{"Opens at 9:07", "Opens at 10:37", 0, false},
		{"Due on 4 March", "Due on 9 March", 12 * time.Minute, false},
		{"© 2026 Seeds", "© 2027 Seeds", 12 * time.Minute, false},
		{"4 items, edited just now", "0 items, edited 12 minutes ago", 12 * time.Minute, false},
		{"Edited just now", "Deleted 12 minutes ago", 12 * time.Minute, false},
	} {
		if got := DifferInTime([2]string{c.before, c.after}, [2]time.Time{first, first.Add(c.later)}); got != c.excused {
			t.Errorf("%q and, %v later, %q: excused is %t", c.before, c.later, c.after, got)
		}
	}
}
