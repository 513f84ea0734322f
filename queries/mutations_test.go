package queries

import (
	"testing"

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
	f.must(ledger.WriteComparisons(run.Dir, comparisons))
	db := f.open(Options{})
	f.want(db, "select outcome from mutations order by property", "false-report", "named", "wrong-property", "missed", "quiet", "false-report", "unjudged")
	f.want(db, "select measure, hits, pairs, coalesce(pixel_hits, -1) from change_accuracy",
		"found,2,3,2", "named,1,3,-1", "single,0,3,-1", "invisible,1,2,1", "unchanged,1,1,1")
	f.want(db, "select metric, (value * n)::INT, n from metrics where starts_with(metric, 'change_') order by 1",
		"change_false_rate,1,2", "change_property_share,1,3", "change_recall,2,3")
}
