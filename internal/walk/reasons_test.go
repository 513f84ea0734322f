package walk

import "testing"

func TestEveryReasonIsKnownAgainByItsSentence(t *testing.T) {
	for code, want := range reasons {
		var o Outcome
		o.set(NoEffect, cause{Reason(code), "some detail"})
		if (o.Note == "") != (o.Reason == NoReason) {
			t.Errorf("reason %d has the sentence %q", code, o.Note)
		}
		if got := ReasonOf(o.Note); reasons[got] != want {
			t.Errorf("%q was read as %q", o.Note, reasons[got].sentence)
		}
	}
	if got := ReasonOf("uncaught TypeError: x is not a function"); got != NoReason {
		t.Errorf("an error's own words were read as reason %d", got)
	}
}

// A diff of saved graphs depends on these, so they outlive any rewording.
func TestReleasedGuessesAreStillKnown(t *testing.T) {
	for _, note := range []string{"nothing offers it to the user as something to click", "it may have had nothing to do"} {
		if o := (Outcome{Reason: ReasonOf(note)}); !o.OwesEffect() {
			t.Errorf("%q is no longer read as a guess", note)
		}
	}
}
