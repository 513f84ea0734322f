package queries

import (
	"fmt"
	"testing"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/store/ledger"
)

// sitesFixture has 18 clean views of one template, and two views of a held-out site on which checks a and b each report one element.
// The check idle judges nothing anywhere.
func sitesFixture(t *testing.T) fixture {
	f := newFixture(t)
	run := f.run(nil)
	var book ledger.Ledger
	var rows []store.StatusRow
	var findings []store.FindingRow
	for n := range 20 {
		id, subject := fmt.Sprint("v", n), ledger.Subject{Source: "template", Class: "app", Role: "unmodified"}
		f.capture(run, id, "/"+id, nil)
		for _, kind := range []string{"a", "b"} {
			rows = append(rows, store.StatusRow{Capture: id, Kind: kind, Status: "clean", Judged: 1, DurationMS: 1, SharedMS: 30})
			if n >= 18 {
				subject.Source, subject.HeldOut = "fresh", true
				findings = append(findings, finding(id, "/"+id, kind, "#x"))
			}
		}
		subject.Capture = id
		rows, book.Subjects = append(rows, statuses("idle", "clean", id)...), append(book.Subjects, subject)
	}
	f.must(book.Write(run.Dir))
	f.analysis(run, true, rows, findings...)
	return f
}

func TestOneTemplateDoesNotMakeAFigure(t *testing.T) {
	f := newFixture(t)
	run := f.run(nil)
	var book ledger.Ledger
	var rows []store.StatusRow
	var findings []store.FindingRow
	// Each kind has 20 faults, all found: those of "spread" on 20 sites, and those of "narrow" on one.
	for n := range 20 {
		for kind, source := range map[string]string{"spread": fmt.Sprint("site", n), "narrow": "template"} {
			id := fmt.Sprint(kind, n)
			f.capture(run, id, "/"+id, nil)
			book.Subjects = append(book.Subjects, ledger.Subject{Capture: id, Source: source, Class: "app", Role: "planted"})
			book.Faults = append(book.Faults, ledger.Fault{Capture: id, Kind: kind, Selector: "#x", Took: true})
			rows, findings = append(rows, statuses(kind, "findings", id)...), append(findings, finding(id, "/"+id, kind, "#x"))
		}
	}
	f.must(book.Write(run.Dir))
	f.analysis(run, true, rows, findings...)
	f.want(f.open(Options{}), "select kind, recall, sites, round(low, 3) from recall where class = 'planted'", "narrow,1,1,0.025", "spread,1,20,0.832")
}

func TestFalseReportsAreGatedInTotalAndBySite(t *testing.T) {
	f := sitesFixture(t)
	gates, err := parseGates("test", []byte(`gate = [
		{name = "each", metric = "false_report_rate", at_most = 0.1, min_n = 1},
		{name = "total", metric = "total_false_report_rate", class = "app", at_most = 0.5, min_n = 1},
		{name = "old", metric = "total_false_report_rate", class = "developed-on", at_most = 0, min_n = 1},
		{name = "new", metric = "false_reports_per_site", class = "held-out", at_most = 1.5, min_n = 1},
		{name = "time", metric = "analysis_p95_ms", at_most = 30, min_n = 1},
	]`))
	f.must(err)
	f.want(f.open(Options{Gates: gates}), "select gate, kind, verdict, value from gate_verdicts",
		"each,a,pass,0.1", "each,b,pass,0.1", "each,idle,inconclusive,", "total,,fail,1", "old,,pass,0", "new,,fail,2", "time,,fail,32")
	narrowed := f.open(Options{Sources: []string{"fresh"}})
	f.want(narrowed, "select site, views, unlabelled from site_false_reports", "fresh,2,4")
}

func TestAnUnjudgedPageWeighsByItsSize(t *testing.T) {
	f := newFixture(t)
	run := f.run(nil)
	for id, elements := range map[string]int{"judged": 140, "unjudged": 60} {
		f.capture(run, id, "/"+id, nil, func(m *format.Manifest) { m.Costs.Elements = elements })
	}
	f.analysis(run, true, []store.StatusRow{
		{Capture: "judged", Kind: "k", Status: "clean", Judged: 70}, {Capture: "unjudged", Kind: "k", Status: "abstained", Abstained: 1},
	})
	f.want(f.open(Options{}), "select value, n from metrics where metric = 'decided_share'", "0.7,100")
}
