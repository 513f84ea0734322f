package layoutshift

import (
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/analyzetest"
)

func TestFixtures(t *testing.T) { analyzetest.Run(t, Check) }

func TestThresholds(t *testing.T) {
	analyzetest.Flips(t, analyzetest.Open(t, "inserted"), Check, "#page", "score", 0.25, 0.6)
	analyzetest.Flips(t, analyzetest.Open(t, "burst"), Check, "#page", "gap", 600, 400)
	analyzetest.Flips(t, analyzetest.Open(t, "burst"), Check, "#page", "span", 1100, 400)
	analyzetest.Flips(t, analyzetest.Open(t, "scrolled"), Check, "#foot", "after-scroll", 0, 1000)
}

func TestEvidence(t *testing.T) {
	for _, want := range []struct {
		fixture, element, field string
		value                   any
	}{
		{"inserted", "#page", "cause", "inserted-content"},
		{"inserted", "#page", "culprit", "div.promo"},
		{"inserted", "#page", "sharedCause", "inserted-content div.promo"},
		{"image", "#page", "cause", "unsized-image"},
		{"deferred", "#page", "intermittent", true},
		{"inserted", "#page", "intermittent", nil},
	} {
		result := analyzetest.Analyze(t, analyzetest.Open(t, want.fixture), Check, analyze.Config{})
		if got := analyzetest.Find(t, result, want.element).Measured[want.field]; got != want.value {
			t.Errorf("%s: %s of %s is %v, want %v", want.fixture, want.field, want.element, got, want.value)
		}
	}
}

func TestTheMoveAccountsForTheScore(t *testing.T) {
	for fixture, want := range map[string]string{"nudged": "moves 620 px", "tall": "moves 400 px", "inside": `div "Winter fares" moves 620 px`} {
		findings := analyzetest.Analyze(t, analyzetest.Open(t, fixture), Check, analyze.Config{}).Findings
		if len(findings) != 1 || !strings.Contains(findings[0].Message, want) {
			t.Errorf("%s: got %+v, want one that %s", fixture, findings, want)
		}
	}
}

func TestOnlyAKnownCauseIsSharedByDifferentRegions(t *testing.T) {
	body := analyzetest.Open(t, "nudged").Visits()[0].Last().Body()
	for tag, want := range map[string]bool{causeFont: true, causeUnknown: false} {
		if c := (cause{tag: tag}); (c.shared(body) == c.shared(body.Child("div"))) != want {
			t.Errorf("%s is shared: %t", tag, !want)
		}
	}
}
