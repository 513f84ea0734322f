package comparison

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/result"
)

// sideOf makes a side of views written as "PAGE PROFILE", and then "themed", "ignored", "damaged" or "down" for one that is.
func sideOf(role string, views ...string) *side {
	s := &side{role: role, run: &result.Run{Comparison: &result.Comparison{}}}
	for _, text := range views {
		words := append(strings.Fields(text), "")
		view := &result.View{Capture: text, Page: words[0], URL: words[0], Profile: words[1], DarkDesign: words[2] == "themed"}
		switch words[2] {
		case "down":
			view.NotMeasured = "HTTP 500"
		case "damaged":
			view.Capture, view.NotMeasured = "", "truncated"
		case "ignored":
			view.Statuses = []analyze.Status{{Reasons: map[string]int{"ignored-page": 1}}}
		}
		s.run.Views = append(s.run.Views, view)
	}
	s.indexPages()
	return s
}

func TestPairing(t *testing.T) {
	for name, c := range map[string]struct{ before, after, want string }{
		"on any host":      {"a.test/ p, a.test/x p", "b.test/x p, b.test/ p", "a.test/x=b.test/x, a.test/=b.test/"},
		"two single pages": {"/old p, /old q", "/new q, /new p", "/old=/new, /old=/new"},
		"several hosts":    {"a.test/ p, b.test/ p", "b.test/ p, a.test/ p", "b.test/=b.test/, a.test/=a.test/"},
		"a page each":      {"/ p, /old p", "/ p, /new p", "/=/, /new only AFTER has this page, /old only BEFORE has this page"},
		"none in common":   {"/a p", "/b p, /c p", "/b only AFTER has this page, /c only AFTER has this page, /a only BEFORE has this page"},
		"an ignored page":  {"/ p, /old p ignored", "/ p, /new p ignored", "/=/"},
		"a profile":        {"/ p, / q", "/ p", "/=/, / only BEFORE has this page in this profile"},
		"unmeasured":       {"/ p down, /x p", "/ p, /x p down", "/ BEFORE: HTTP 500, /x AFTER: HTTP 500"},
		"one left of each": {"/a p, /b p damaged", "/a p damaged, /b p", "/a AFTER: truncated, /b BEFORE is incomplete, /a AFTER is incomplete, /b BEFORE: truncated"},
		"dark gained":      {"/ p-light", "/ p-light themed, / p-dark themed", "/=/, / the page gained its dark design"},
		"dark lost":        {"/ p-light themed, / p-dark themed", "/ p-light", "/=/, / the page lost its dark design"},
		"dark not asked":   {"/ p-light themed, / p-dark themed", "/ p-light themed", "/=/, / only BEFORE has this page in this profile"},
		"dark not reached": {"/ p-light themed, / p-dark themed", "/ p-light down", "/ AFTER: HTTP 500, / AFTER: HTTP 500"},
	} {
		before, after := sideOf("BEFORE", strings.Split(c.before, ",")...), sideOf("AFTER", strings.Split(c.after, ",")...)
		var got []string
		for _, p := range match(before, after).pairs() {
			got = append(got, p.before.Page+"="+p.after.Page)
		}
		for _, gap := range after.run.NotMeasured() {
			got = append(got, gap.URL+" "+strings.FieldsFunc(gap.Reason, func(r rune) bool { return r == ';' || r == ',' })[0])
		}
		if diff := cmp.Diff(c.want, strings.Join(got, ", ")); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestOnlyFindingsThatBeforeLacksAreLeft(t *testing.T) {
	before, after := sideOf("BEFORE", "/old p"), sideOf("AFTER", "/new p", "/new q")
	before.run.Views[0].Statuses = []analyze.Status{{Check: "font-failed", Outcome: analyze.NoEvidence}}
	add := func(s *side, view int, kind, selector string, measured map[string]any) {
		v := s.run.Views[view]
		f := analyze.Finding{Kind: kind, Selector: selector, Severity: "high", Profile: v.Profile, Measured: measured}
		s.run.Findings = append(s.run.Findings, result.Entry{Finding: f, View: v})
	}
	add(before, 0, "image-broken", "#both", nil)
	add(after, 0, "image-broken", "#both", nil)
	add(after, 0, "image-broken", "#new", nil)
	add(after, 0, "layout-shift", "#racing", map[string]any{"intermittent": true})
	add(after, 0, "font-failed", "#unseen", nil)
	add(after, 1, "image-broken", "#alone", nil)

	m := match(before, after)
	pairs := m.pairs()
	keepNewFindings(m, pairs)
	if err := (Job{}).dropUnsteadyFindings(t.Context(), after.run, pairs); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range after.run.Findings {
		got = append(got, f.Selector+" "+string(f.Status))
	}
	got = append(got, after.run.Comparison.UnstableParts()...)
	if diff := cmp.Diff([]string{"#new new", "#unseen unjudged", "#alone unjudged", "#racing: its finding layout-shift shows on some loads only"}, got); diff != "" {
		t.Error(diff)
	}
}
