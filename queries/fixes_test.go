package queries

import (
	"testing"

	"github.com/pagereel/pagereel/internal/store/ledger"
)

func TestFixSuccess(t *testing.T) {
	f := newFixture(t)
	book := ledger.Ledger{Fixes: []ledger.Fix{
		{Kind: "a", Kept: true}, {Kind: "a", Kept: true, Refuted: true}, {Kind: "a"}, {Kind: "b", Kept: true},
	}}
	f.must(book.Write(f.run(nil).Dir))
	db := f.open(Options{})
	f.want(db, "select kind, tried, claimed, false_fixes from fix_success", "a,3,2,1", "b,1,1,0", "all,4,3,1")
	f.want(db, "select metric, (value * 10)::INT, n from metrics where contains(metric, 'fix') order by 1", "false_fixes,10,3", "fix_success,5,4")
}
