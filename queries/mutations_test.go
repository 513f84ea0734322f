package queries

import (
	"testing"

	"github.com/pagereel/pagereel/internal/store"
	"github.com/pagereel/pagereel/internal/store/ledger"
)

func TestChangeAccuracy(t *testing.T) {
	f := newFixture(t)
	var book ledger.Ledger
	var comparisons []ledger.Comparison
	add := func(id, way, looks string, pixelDiff bool, failure string, properties ...string) {
		book.Mutations = append(book.Mutations, ledger.Mutation{Before: "base", After: id, Property: id, Way: way, Looks: looks, RightNames: []string{"margin", "margin-top"}})
		comparisons = append(comparisons, ledger.Comparison{After: id, IDs: properties, Properties: properties, PixelDiff: pixelDiff, Error: failure})
	}
	add("a-same", ledger.Unchanged, "invisible", true, "", "clock")
	add("b-longhand", "changed", "visible", true, "", "clock", "margin-top")
	add("c-second", "changed", "visible", true, "", "color", "margin")
	add("d-only-the-clock", "removed", "visible", false, "", "clock")
	add("e-quiet", "slight", "invisible", true, "")
	add("f-failed", "changed", "invisible", false, "panic")
	add("g-too-long", "changed", "unjudged", false, "")
	run := f.run(nil)
	f.must(book.Write(run.Dir))
	f.comparisons(run, true, comparisons...)
	experiment := f.comparisons(run, false, ledger.Comparison{After: "b-longhand"})
	f.want(f.open(Options{Analyses: []string{experiment}}), "select outcome from mutations where property = 'b-longhand'", "missed")
	db := f.open(Options{})
	f.want(db, "select outcome from mutations order by property", "false-report", "named", "wrong-property", "missed", "quiet", "false-report", "unjudged")
	f.want(db, "select measure, hits, pairs, coalesce(pixel_hits, -1) from change_accuracy",
		"found,2,3,2", "named,1,3,-1", "single,0,3,-1", "invisible,1,2,1", "unchanged,1,1,1")
	f.want(db, "select metric, (value * n)::INT, n from metrics where starts_with(metric, 'change_') order by 1",
		"change_false_rate,1,2", "change_property_share,1,3", "change_recall,2,3")
}

func TestReportedBugs(t *testing.T) {
	f := newFixture(t)
	run := f.run(nil)
	var book ledger.Ledger
	var rows []store.StatusRow
	var findings []store.FindingRow
	var comparisons []ledger.Comparison
	// side is "" for none, or else the status of its one check.
	add := func(id, good, bad string, heldOut bool, selectors ...string) {
		pair := ledger.Pair{ID: id, Family: "overlap", Alone: id != "needs-baseline", Elements: []string{"x"}, Correct: id + "-correct", Further: "f"}
		if bad != "" {
			pair.Reported = id + "-reported"
		} else {
			pair.Rewritten = id + "-reported"
		}
		for role, status := range map[string]string{"correct": good, "reported": bad} {
			f.capture(run, id+"-"+role, "/", nil)
			book.Subjects = append(book.Subjects, ledger.Subject{Capture: id + "-" + role, Source: "pairs", Class: "pair", Role: role, HeldOut: heldOut})
			if rows = append(rows, statuses("k", status, id+"-"+role)...); status == "findings" {
				findings = append(findings, finding(id+"-"+role, "/", "k", "#x"))
			}
		}
		book.Pairs, comparisons = append(book.Pairs, pair), append(comparisons, ledger.Comparison{After: id + "-reported", IDs: selectors, Selectors: selectors})
	}
	add("found", "clean", "findings", true, "p,main > #x")
	add("missed", "clean", "clean", true, "#xy", "#a", "#b", "#x")
	add("both-reported", "findings", "findings", false)
	add("correct-unseen", "no-evidence", "findings", false)
	add("needs-baseline", "clean", "clean", false, "#x")
	add("rewrite", "clean", "", false, "#y")
	f.must(book.Write(run.Dir))
	f.analysis(run, true, rows, findings...)
	f.comparisons(run, true, comparisons...)
	db := f.open(Options{})
	f.want(db, "select pair, found_alone, found_by_compare, false_alone, false_by_compare from reported_bugs order by pair",
		"both-reported,false,false,true,", "correct-unseen,false,false,true,", "found,true,true,false,", "missed,false,false,false,",
		"needs-baseline,false,true,false,", "rewrite,,,false,true")
	f.want(db, "select metric, class, (value * n)::INT, n from metrics where starts_with(metric, 'reported_') and class <> 'developed-on' order by all",
		"reported_change_recall,,2,5", "reported_change_recall,held-out,1,2", "reported_false_rate,,3,7", "reported_false_rate,held-out,0,2",
		"reported_recall,,1,4", "reported_recall,held-out,1,2")
}
