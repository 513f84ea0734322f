package queries

import (
	"strconv"
	"testing"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/store/ledger"
)

func TestWidthAccuracy(t *testing.T) {
	f := newFixture(t)
	run := f.run(nil)
	book := ledger.Ledger{Subjects: []ledger.Subject{{Capture: "clean", Source: "shop", Role: ledger.RoleSearched}}}
	f.capture(run, "clean", "/", nil)
	for _, width := range []int{500, 510, 520} {
		id := strconv.Itoa(width)
		f.capture(run, id, "/", nil, func(m *format.Manifest) { m.Profile.Width = width })
		book.Subjects = append(book.Subjects, ledger.Subject{Capture: id, Source: "shop", Role: ledger.RoleBanded})
	}
	for _, selector := range []string{"#exact", "#short", "#missed", "#absent"} {
		book.Bands = append(book.Bands, ledger.Band{Capture: "500", Kind: "k", Selector: selector, From: 510, To: 520, Took: selector != "#absent"})
	}
	f.must(book.Write(run.Dir))
	f.analysis(run, true, statuses("k", "findings", "clean", "510", "520"),
		finding("510", "/", "k", "#exact"), finding("520", "/", "k", "#exact"), finding("510", "/", "k", "#short"), finding("clean", "/", "k", "#missed"))
	db := f.open(Options{})
	f.want(db, "select outcome, seen_from_px, seen_to_px from band_faults order by all", "exact,510,520", "inexact,510,510", "missed,,", "not-taken,,")
	f.want(db, "from width_accuracy", "k,3,2,1,1,0,1")
}

func TestExpectationAccuracy(t *testing.T) {
	const kind = "expectation-broken"
	f := newFixture(t)
	run := f.run(nil)
	book := ledger.Ledger{Faults: []ledger.Fault{
		{Capture: "changed", Kind: kind, Form: "one", Selector: "#found", Took: true},
		{Capture: "changed", Kind: kind, Form: "two", Selector: "#missed", Took: true},
	}}
	for _, role := range []string{ledger.RoleEarlier, ledger.RoleLater, ledger.RoleChanged} {
		f.capture(run, role, "/", nil)
		book.Subjects = append(book.Subjects, ledger.Subject{Capture: role, Source: "shop", Class: "app", Role: role})
	}
	f.must(book.Write(run.Dir))
	f.analysis(run, true, statuses(kind, "findings", "later", "changed"), finding("changed", "/", kind, "#found"), finding("later", "/", kind, "#flaky"))
	f.want(f.open(Options{}), "select earlier_views, faults, found, clean_views, false_reports from expectation_accuracy", "1,2,1,1,1")
}
