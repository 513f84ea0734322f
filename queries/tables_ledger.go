package queries

import (
	"github.com/pagereel/pagereel/internal/store/ledger"
	"github.com/pagereel/pagereel/queries/internal/cache"
)

// ledgerTable declares a table with one list of each bench run's ledger.
func ledgerTable[R any](name string, list func(*ledger.Ledger) []R) *table {
	t := newTable[R](name, "")
	t.units = func(r *run) ([]cache.Unit, error) {
		if r.stamp() == "" {
			return nil, nil
		}
		return []cache.Unit{{Key: r.ID + r.stamp(), Read: func() (cache.Rows, error) {
			book, err := ledger.Read(r.Dir)
			if book == nil {
				return rowsOf([]R{}), err
			}
			return rowsOf(list(book)), nil
		}}}, nil
	}
	return t
}

func faultsTable() *table {
	return ledgerTable("_faults", func(book *ledger.Ledger) []ledger.Fault { return book.Faults })
}

func fixesTable() *table {
	return ledgerTable("_fixes", func(book *ledger.Ledger) []ledger.Fix { return book.Fixes })
}

func bandsTable() *table {
	return ledgerTable("_bands", func(book *ledger.Ledger) []ledger.Band { return book.Bands })
}
