package gate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/result"
)

const kind = "text-invisible"

func finding(selector, target string) result.Entry {
	return result.Entry{Finding: analyze.Finding{Kind: kind, Severity: "medium", Profile: "phone-light", Selector: selector, Target: target, Count: 1}, View: &result.View{Page: "/"}, Page: "/"}
}

func changed(f result.Entry, change func(*result.Entry)) result.Entry {
	change(&f)
	return f
}

// runOf is a run that judged the given page.
func runOf(page string, findings ...result.Entry) *result.Run {
	return &result.Run{
		Findings: findings,
		Views:    []*result.View{{Page: page, Profile: "phone-light", Statuses: []analyze.Status{{Check: kind, Outcome: analyze.Found}}}},
	}
}

func statuses(run *result.Run) string {
	var words []string
	for _, f := range append(run.Findings, run.Fixed...) {
		words = append(words, string(f.Status))
	}
	return strings.Join(words, " ")
}

func TestCompare(t *testing.T) {
	old := finding("#list > li:nth-of-type(2)", `li "Oolong"`)
	for name, c := range map[string]struct {
		run  *result.Run
		want string
	}{
		"unchanged":                  {runOf("/", old), "known"},
		"text edited":                {runOf("/", finding(old.Selector, `li "Green"`)), "known"},
		"moved and wrapped":          {runOf("/", finding("#list > div > li:nth-of-type(5)", old.Target)), "known"},
		"new fault in the old place": {runOf("/", finding(old.Selector, `li "Sencha"`), finding("#list > li:nth-of-type(3)", old.Target)), "new known"},
		"a twin of the old fault":    {runOf("/", finding("#list > li:nth-of-type(1)", old.Target), old), "new known"},
		"same text, other element":   {runOf("/", finding("#pick", old.Target)), "new fixed"},
		"folded into the old one":    {runOf("/", changed(old, func(f *result.Entry) { f.Count = 2 })), "new"},
		"worse":                      {runOf("/", changed(old, func(f *result.Entry) { f.Severity = "high" })), "new"},
		"other profile":              {runOf("/", old, changed(old, func(f *result.Entry) { f.Profile = "phone-dark" })), "known new"},
		"other deployment":           {runOf("pr-7.shop.test/", changed(old, func(f *result.Entry) { f.View = &result.View{Page: "pr-7.shop.test/"} })), "known"},
		"gone":                       {runOf("/"), "fixed"},
		"page not visited":           {runOf("/cart"), ""},
		"page not measured":          {&result.Run{Views: []*result.View{{Page: "/", Profile: "phone-light", NotMeasured: "HTTP 500"}}}, ""},
	} {
		Compare(c.run, []result.Entry{old}, "baseline")
		if got := statuses(c.run); got != c.want {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

func TestAPageThatIsNowScrubbedKeepsItsEntries(t *testing.T) {
	const saved = "/reset/Zx81PathTok3nQq7"
	on := func(page string) result.Entry {
		return changed(finding("#total", ""), func(f *result.Entry) { f.View = &result.View{Page: page} })
	}
	now := strings.TrimPrefix(scrub.New().Text("http://shop.test"+saved), "http://shop.test")
	run := runOf(now, on(now))
	if Compare(run, []result.Entry{on(saved)}, "baseline"); now == saved || statuses(run) != "known" {
		t.Errorf("%s is %q", now, statuses(run))
	}
}

func TestAccept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "baseline.json")
	accept := func(run *result.Run, replace bool, want Accepted) {
		t.Helper()
		if got, err := Accept(path, run, replace); err != nil || got != want {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
	}
	a, b := finding("#a", ""), finding("#b", "")
	onCart := changed(a, func(f *result.Entry) { f.View = &result.View{Page: "/cart"} })
	accept(runOf("/", a, changed(b, func(f *result.Entry) { f.Status = result.Waived })), false, Accepted{Added: 1, Total: 1})
	accept(runOf("/cart", onCart), false, Accepted{Added: 1, Kept: 1, Total: 2})
	accept(runOf("/", b), false, Accepted{Added: 1, Removed: 1, Kept: 1, Total: 2})

	if _, err := Accept(path, &result.Run{Views: []*result.View{{Page: "/", NotMeasured: "refused"}}}, true); err == nil {
		t.Error("a run that measured nothing was accepted")
	}
	baseline, err := ReadBaseline(path)
	if err != nil {
		t.Fatal(err)
	}
	run := runOf("/", a, b, onCart)
	if baseline.Compare(run, path); statuses(run) != "new known known" {
		t.Errorf("after three accepts: %s", statuses(run))
	}
	accept(runOf("/", b), true, Accepted{Removed: 1, Total: 1})
}

func save(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "f.json")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnUnreadableBaselineIsNeverReplaced(t *testing.T) {
	for content, want := range map[string]string{
		`{"pagereelBaseline": 2, "more": 1}`:        "version 2 is newer",
		`{"nodes": {}}`:                             "not a baseline",
		"{\n<<<<<<< HEAD\n":                         "f.json:2:1: not valid JSON",
		`{"pagereelBaseline": 1, "findings": [{}]}`: "finding 1 needs a page",
	} {
		path := save(t, content)
		_, err := Accept(path, runOf("/"), true)
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(after) != content {
			t.Errorf("%s: got %v, want %s; the file now holds %s", content, err, want, after)
		}
	}
}

func TestABaselinesSeverityIsReadInAnyCase(t *testing.T) {
	baseline, err := ReadBaseline(save(t, `{"pagereelBaseline": 1, "findings": [{"page": "/", "profile": "p", "kind": "k", "severity": " HIGH"}]}`))
	if err != nil || baseline.Findings[0].Severity != analyze.High {
		t.Errorf("got %+v, %v", baseline, err)
	}
}

func TestWaiverHoldsThroughItsLastDay(t *testing.T) {
	waivers, err := ReadWaivers(save(t, "\ufeff"+`[{"kind": "Text-Invisible", "page": "/docs/*", "selector": "a[href]*", "reason": "redesign", "expires": "2030/1/31"}]`), []string{kind})
	if err != nil {
		t.Fatal(err)
	}
	lastMoment := time.Date(2030, 1, 31, 23, 59, 59, 0, time.UTC)
	for now, want := range map[time.Time][2]int{lastMoment: {2, 0}, lastMoment.Add(time.Second): {3, 1}} {
		inDocs := func(f *result.Entry) { f.Page = "shop.test/docs/a/b" }
		run := runOf("/", changed(finding("a[href] > b", ""), inDocs), changed(finding("ah", ""), inDocs), finding("a[href]", ""))
		Waive(run, waivers, now)
		failing := 0
		for _, f := range run.Findings {
			if run.Fails(f) {
				failing++
			}
		}
		if got := [2]int{failing, len(run.Notices)}; got != want {
			t.Errorf("at %s: failing and notices are %v, want %v", now, got, want)
		}
	}
}

func TestAMisspeltWaiverIsNamed(t *testing.T) {
	for fields, want := range map[string]string{
		`"page": "/docs/intor"`: `did you mean "/docs/intro"?`, `"selector": "a", "profile": "phone"`: `unknown profile "phone"`,
		`"page": "/docs/intr*"`: "", `"page": "/pricing"`: "", `"page": "/docs/intro2"`: "", `"selector": "a", "profile": "phone-*"`: "",
	} {
		waivers, err := ReadWaivers(save(t, `[{"reason": "r", "expires": "2999-01-01", `+fields+"}]"), nil)
		run := runOf("/", changed(finding("a", ""), func(f *result.Entry) { f.Page = "shop.test/docs/intro" }))
		Waive(run, waivers, time.Now())
		if got := strings.Join(run.Notices, ""); err != nil || !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, %v; want %q", fields, got, err, want)
		}
	}
}

func TestWaiverErrors(t *testing.T) {
	for fields, want := range map[string]string{
		`"reason": "r", "expires": "2030-01-31"`:                   "would waive everything",
		`"kind": "text-invisble", "reason": "r"`:                   `did you mean "text-invisible"?`,
		`"selector": "#a", "expires": "2030-01-31"`:                `needs a "reason"`,
		`"selector": "#a", "reason": "r"`:                          "must be a date",
		`"selector": "#a", "reason": "r", "expires": "01/02/2030"`: "year first",
		`"selector": "#a", "reason": "r", "expiry": "2030-01-31"`:  `did you mean "expires"?`,
	} {
		if _, err := ReadWaivers(save(t, "[{"+fields+"}]"), []string{kind}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", fields, err, want)
		}
	}
}
