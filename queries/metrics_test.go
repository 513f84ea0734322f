package queries

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/labels"
)

// benchFixture is one run of the check k:
//
//	u1..u4  unmodified app pages. u1 has a real, a false and an unlabelled finding; k abstained on u4.
//	u5      not measured
//	p1      planted: one fault found, one missed, one that did not take, and a stray finding
//	p2      planted: k abstained
//	p3      planted: no evidence
//	p4      planted in u1's page, with no element named; only u1's own finding is there
//	c1      a case: its fault is found, beside a surplus finding
func benchFixture(t *testing.T) (fixture, Options) {
	f := newFixture(t)
	run := f.run(nil)
	book := &ledger.Ledger{Faults: []ledger.Fault{
		{Capture: "p1", Kind: "k", Form: "one", Selector: "#found", Took: true},
		{Capture: "p1", Kind: "k", Form: "two", Selector: "#missed", Took: true},
		{Capture: "p1", Kind: "k", Form: "two", Selector: "#absent"},
		{Capture: "p2", Kind: "k", Form: "one", Selector: "#x", Took: true},
		{Capture: "p3", Kind: "k", Form: "one", Selector: "#x", Took: true},
		{Capture: "p4", Kind: "k", Form: "one", Took: true},
		{Capture: "c1", Kind: "k", Form: "case", Selector: "#known", Took: true},
	}}
	for i, id := range []string{"u1", "u2", "u3", "u4", "u5", "p1", "p2", "p3", "p4", "c1"} {
		f.capture(run, id, "/"+strings.Replace(id, "p4", "u1", 1), nil, func(m *format.Manifest) {
			if m.Costs.WallMS = float64(100 * (i + 1)); id == "u5" {
				m.NotMeasured = "connection refused"
			}
		})
		subject := ledger.Subject{Capture: id, Source: "shop", Class: "app", Role: map[byte]string{'u': "unmodified", 'p': "planted", 'c': "case"}[id[0]]}
		if id == "c1" {
			subject.Class = "case"
		}
		book.Subjects = append(book.Subjects, subject)
	}
	f.must(book.Write(run.Dir))
	rows := slices.Concat(statuses("k", "findings", "p1", "p4", "c1"), statuses("k", "abstained", "p2"), statuses("k", "no-evidence", "p3", "u5"),
		[]store.StatusRow{
			{Capture: "u1", Kind: "k", Status: "findings", Judged: 5, Abstained: 1, DurationMS: 10},
			{Capture: "u2", Kind: "k", Status: "clean", Judged: 2, DurationMS: 20},
			{Capture: "u3", Kind: "k", Status: "clean", Judged: 1, DurationMS: 30},
			{Capture: "u4", Kind: "k", Status: "abstained", Abstained: 1, DurationMS: 40},
			{Capture: "u4", Kind: "other", Status: "clean", DurationMS: 20},
		})
	f.analysis(run, true, rows,
		finding("u1", "/u1", "k", "#real"), finding("u1", "/u1", "k", "#false"), finding("u1", "/u1", "k", "#new"),
		finding("p1", "/p1", "k", "#found"), finding("p1", "/p1", "k", "#stray"), finding("p4", "/u1", "k", "#real"),
		finding("c1", "/c1", "k", "#known"), finding("c1", "/c1", "k", "#surplus"))
	set, err := labels.NewSet([]labels.Label{
		{Page: "shop/u1", Kind: "k", Selector: "#real", Verdict: labels.Real},
		{Page: "shop/u1", Kind: "k", Selector: "#false", Verdict: labels.Real},
		{Page: "shop/u1", Kind: "k", Selector: "#false", Profile: "desktop-light", Verdict: labels.False},
		{Page: "shop/u2", Kind: "k", Selector: "#fixed", Verdict: labels.Real},
		{Page: "shop/u4", Kind: "k", Selector: "#undecided", Verdict: labels.Real},
		{Page: "shop/elsewhere", Kind: "k", Selector: "#unvisited", Verdict: labels.Real},
	})
	f.must(err)
	return f, Options{Labels: set}
}

func TestMetrics(t *testing.T) {
	f, options := benchFixture(t)
	db := f.open(options)
	f.want(db, "select capture_id, selector, outcome from faults order by all",
		"c1,#known,found", "p1,#absent,not-taken", "p1,#found,found", "p1,#missed,missed", "p2,#x,missed", "p3,#x,unmeasured", "p4,,missed")
	f.want(db, "select class, found, faults, recall, round(low, 4), round(high, 4), forms, unmeasured, not_taken from recall",
		"app,1,4,0.25,0,0.9943,2,1,1", "case,1,1,1,0.025,1,1,0,0", "planted,1,4,0.25,0,0.9943,2,1,1")
	f.want(db, "select capture_id, selector, verdict from labelled_findings order by all",
		"c1,#known,real", "c1,#surplus,false", "p1,#found,planted", "p1,#stray,unlabelled", "p4,#real,there-before",
		"u1,#false,false", "u1,#new,unlabelled", "u1,#real,real")
	f.want(db, "select class, views, real, confirmed_false, unlabelled, round(rate, 3), round(low * views, 3), round(high * views, 3) from false_reports where kind = 'k'",
		"app,3,1,1,1,0.667,0.01,14.942", "case,1,1,1,0,1,0.025,5.572")
	f.want(db, "select selector from label_use where not reported", "#fixed")
	f.want(db, "select views, views_undecided, judged, abstained, round(rate, 3) from abstention where kind = 'k'", "4,1,8,7,0.467")
	f.want(db, "select captures, p50_ms, p95_ms, max_ms from capture_cost where role = 'unmodified'", "4,200,400,400")
	f.want(db, "select kind, views, p50_ms, p95_ms from analysis_cost where role = 'unmodified'", "all,4,20,60", "k,4,20,40", "other,1,20,20")
	f.want(db, "select findings, found, known, confirmed_false, unlabelled, views, false_report_rate from accuracy where kind = 'k'", "8,3,7,2,1,4,0.75")
	f.want(db, "from finding_counts", "k,shop/u1,3,1")
	f.want(db, "select share_low(3, 2), share_low(0, 0), round(share_low(20, 20), 4), round(rate_high(0, 100), 4)", ",,0.8316,0.0369")
}

func TestGateVerdicts(t *testing.T) {
	f, options := benchFixture(t)
	var err error
	options.Gates, err = parseGates("test", []byte(`gate = [
		{name = "at the limit", metric = "recall", kinds = ["k"], at_least = 0.25, min_n = 4},
		{name = "under it", metric = "recall", at_least = 0.26, min_n = 4},
		{name = "too few", metric = "recall", except = ["other"], at_least = 0.25, min_n = 5},
		{name = "unlabelled counts", metric = "false_report_rate", class = "app", kinds = ["k"], at_most = 0.5, min_n = 1},
		{name = "cases are demos", metric = "false_report_rate", class = "demo", kinds = ["k"], at_most = 0, min_n = 1},
		{name = "no such pages", metric = "false_report_rate", class = "public", kinds = ["k"], at_most = 1, min_n = 1},
		{name = "time", metric = "analysis_p95_ms", at_most = 60, min_n = 4},
	]`))
	f.must(err)
	f.want(f.open(options), "select gate, kind, verdict, n from gate_verdicts",
		"at the limit,k,pass,4", "under it,k,fail,4", "under it,other,inconclusive,0", "too few,k,inconclusive,4",
		"unlabelled counts,k,fail,3", "cases are demos,k,fail,1", "no such pages,k,inconclusive,0", "time,,pass,4")

	empty := newFixture(t)
	empty.run(nil)
	empty.want(empty.open(Options{}), "select verdict, count(distinct gate) from gate_verdicts group by 1", "inconclusive,23")
}

func TestGatesFileErrors(t *testing.T) {
	const start = "\ufeff[[gate]]\r\nname = 'g'\r\n"
	for text, want := range map[string]string{
		start + "metric = 'recall'\nat_lest = 1":                             `gates.toml:4: unknown key at_lest; did you mean "at_least"?`,
		start + "metric = 'recal'\nat_least = 1":                             `did you mean "recall"?`,
		start + "metric = 'recall'\nmin_n = 1":                               "either at_least or at_most",
		start + "metric = 'recall'\nat_least = 1":                            "needs min_n",
		start + "metric = 'recall'\nat_least = 0,9":                          "gates.toml:4:",
		start + "metric = 'recall'\nclass = 'apps'\nat_least = 1\nmin_n = 1": `did you mean "app"?`,
		start + "metric = 'total_false_report_rate'\nat_most = 5\nmin_n = 1": "write 0.05",
		"# nothing": "has no [[gate]]",
	} {
		path := filepath.Join(t.TempDir(), "gates.toml")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := LoadGates(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestOptInKindsAreBoundOnlyByName(t *testing.T) {
	const kind = "a11y-contrast"
	f := newFixture(t)
	run := f.run(nil)
	f.capture(run, "u", "/", nil)
	f.analysis(run, true, []store.StatusRow{
		{Capture: "u", Kind: kind, Status: "findings", DurationMS: 7},
		{Capture: "u", Kind: "k", Status: "clean", Judged: 19, Abstained: 1, DurationMS: 2},
	}, finding("u", "/", kind, "#faint"))
	gates, err := parseGates("test", []byte(`gate = [
		{name = "each", metric = "false_report_rate", at_most = 0, min_n = 1},
		{name = "named", metric = "false_report_rate", kinds = ["a11y-contrast"], at_most = 0, min_n = 1},
		{name = "decided", metric = "decided_share", kinds = ["k"], at_least = 0.96, min_n = 20},
	]`))
	f.must(err)
	db := f.open(Options{Gates: gates})
	f.want(db, "select gate, kind, verdict, value from gate_verdicts", "each,k,pass,0", "named,a11y-contrast,fail,1", "decided,k,fail,0.95")
	f.want(db, "select gate, kind, verdict from opt_in_verdicts", "each,a11y-contrast,fail")
	f.want(db, "select kind, max_ms from analysis_cost order by kind", "a11y-contrast,7", "all,2", "k,2")
}

func TestMisspeltLabelsAndGatesAreNamed(t *testing.T) {
	f, options := benchFixture(t)
	var err error
	options.Labels, err = labels.NewSet([]labels.Label{
		{Page: "shop/u1", Kind: "text-invisble", Selector: "#a", Verdict: labels.Real, Origin: "kind"},
		{Page: "shop/u1", Kind: "k", Selector: "#b", Profile: "phone", Verdict: labels.Real, Origin: "profile"},
		{Page: "shpo/u1", Kind: "k", Selector: "#c", Verdict: labels.False, Origin: "page"},
		{Page: "shop/u1", Kind: "text-in-the-wrong-language", Selector: "#d", Verdict: labels.Real, Origin: "own kind"},
		{Page: "shop/elsewhere", Kind: "k", Selector: "#e", Verdict: labels.False, Origin: "other page"},
	})
	f.must(err)
	options.Gates, err = parseGates("test", []byte(`gate = [{name = "g", metric = "recall", kinds = ["k", "walk"], except = ["image-borken"], at_least = 1, min_n = 1}]`))
	f.must(err)
	db := f.open(options)
	f.want(db, "select count(*) from gate_verdicts", "2")
	got, err := db.Misspelt(t.Context())
	f.must(err)
	want := []string{`g names the kind "image-borken"`, `profile: unknown profile "phone"`, `kind: no check has the kind "text-invisble"; did you mean "text-invisible"?`, `page: the page "shpo/u1" is in none of these runs; did you mean "shop/u1"?`}
	if !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("got %q, want %q", got, want)
	}
}
