package fix

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/css"
	"github.com/pagereel/pagereel/replay"
)

func suggesting(selector, declarations string) analyze.Finding {
	return analyze.Finding{Suggestion: &analyze.Suggestion{Selector: selector, CSS: declarations}}
}

func TestPageTextCannotLeaveItsRule(t *testing.T) {
	for _, selector := range []string{`p{}body`, `p;`, `p/* x`, `p /**/`, `[a="b`, `[a='b]`, `p:is(a`, `p)`, `p\`, `@import "x"`, `p</style>`, "[a=\"b\nc\"]", ``} {
		if r, err := ruleOf(suggesting(selector, "color: red;")); err == nil {
			t.Errorf("the selector %q gave %s", selector, r)
		}
	}
	for _, declarations := range []string{`color: red} p {top: 0`, `background: url(/x)`, `color: "red`} {
		if r, err := ruleOf(suggesting("p", declarations)); err == nil {
			t.Errorf("the declarations %q gave %s", declarations, r)
		}
	}
	const hostile = `"]{}*{display:none}</style>\`
	for _, selector := range []string{"#" + css.Ident(hostile), "[data-testid=" + css.Quote(hostile) + "]", "ul > li:nth-of-type(2), a.b:hover"} {
		if r, err := ruleOf(suggesting(selector, "color: #123456;")); err != nil || strings.Contains(r.String(), "</style") {
			t.Errorf("the escaped selector %q gave %s, %v", selector, r, err)
		}
	}
}

func TestColourKeepsToItsScheme(t *testing.T) {
	in := func(dark, darkDesign bool) fault {
		return fault{Finding: analyze.Finding{Kind: textInvisible}, view: &view{profile: replay.Profile{Dark: dark}, darkDesign: darkDesign}}
	}
	for _, c := range []struct {
		faults []fault
		want   string
	}{
		{[]fault{in(true, true)}, "dark"},
		{[]fault{in(false, true)}, "light"},
		{[]fault{in(false, false)}, ""},
		{[]fault{in(false, true), in(true, true)}, ""},
	} {
		if got := schemeScope(c.faults).scheme; got != c.want {
			t.Errorf("scheme %q, want %q", got, c.want)
		}
	}
}

func TestOnlyProofCountsAsFixed(t *testing.T) {
	key := textKey{"p", "Hello", "rest"}
	load := func(change func(*survey)) *survey {
		s := &survey{
			Result: analyze.Result{Statuses: []analyze.Status{{Check: textInvisible, Outcome: analyze.Clean}, {Check: "image-distorted", Outcome: analyze.Clean}}},
			drawn:  map[string]int{"p": 1}, seen: map[string]int{"p": 1}, texts: map[textKey]reading{key: {4.5, 4.5}},
		}
		change(s)
		return s
	}
	before := load(func(s *survey) { s.texts[key] = reading{1.1, 4.5} })
	for _, c := range []struct {
		kind, want string
		change     func(*survey)
	}{
		{textInvisible, "", func(*survey) {}},
		{textInvisible, "still there", func(s *survey) { s.Findings = []analyze.Finding{{ID: "f"}} }},
		{textInvisible, "hidden or gone", func(s *survey) { s.seen = nil }},
		{textInvisible, "could not be measured", func(s *survey) { s.texts = nil }},
		{textInvisible, "short of 4.5", func(s *survey) { s.texts[key] = reading{4.49, 4.5} }},
		{"image-distorted", "", func(*survey) {}},
		{"image-distorted", "no longer decide", func(s *survey) { s.Statuses[1].Abstained = 1 }},
		{"image-distorted", "no longer decide", func(s *survey) { s.Statuses[1].Outcome = analyze.Failed }},
	} {
		finding := analyze.Finding{ID: "f", Kind: c.kind, State: "rest", Threshold: &analyze.Threshold{Value: 1.5}}
		got := fault{Finding: finding, baseline: before, labels: []string{"p"}, texts: []textKey{key}}.unfixed(load(c.change))
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got %q, want %q", c.kind, got, c.want)
		}
	}
	if harm := load(func(*survey) {}).harm(load(func(s *survey) { s.Findings = []analyze.Finding{{ID: "new"}} }), true); harm == "" {
		t.Error("a new finding did no harm")
	}
}

func TestHarmMustShowAgainstBothPlainLoads(t *testing.T) {
	key := textKey{"p", "Total", "rest"}
	calm := &survey{texts: map[textKey]reading{key: {4.7, 4.5}}}
	shifted := &survey{Result: analyze.Result{Findings: []analyze.Finding{{ID: "shift"}}}}
	fainter := &survey{texts: map[textKey]reading{key: {4.2, 4.5}}}
	for name, c := range map[string]struct {
		declarations   string
		control, after *survey
		harms          bool
	}{
		"only the trial shifts":       {"color: red;", calm, shifted, true},
		"the page shifts by itself":   {"color: red;", shifted, shifted, false},
		"a colour makes text fainter": {"color: red;", calm, fainter, true},
		"nothing is repainted":        {"pointer-events: none;", calm, fainter, false},
	} {
		changes := []*change{{rule: rule{declarations: c.declarations}}}
		if reason, err := new(search).harm(t.Context(), &view{first: calm, control: c.control}, changes, c.after); err != nil || (reason != "") != c.harms {
			t.Errorf("%s: harm %q, error %v", name, reason, err)
		}
	}
}

func TestUsersFilesAreNotReplaced(t *testing.T) {
	dir := t.TempDir()
	files := Files{filepath.Join(dir, "fix.css"), filepath.Join(dir, "fix.md")}
	report := &Report{Changes: []Change{{Before: []analyze.Finding{{}}}}}
	for range 2 {
		if _, err := files.Write(report); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(files.CSS, []byte("p { margin: 0 }"), 0o644); err != nil {
		t.Fatal(err)
	}
	_, err := files.Write(report)
	if text, _ := os.ReadFile(files.CSS); err == nil || string(text) != "p { margin: 0 }" {
		t.Errorf("the user's stylesheet holds %q; error %v", text, err)
	}
}
