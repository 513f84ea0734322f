package queries

import (
	"path/filepath"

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

func mutationsTable() *table {
	return ledgerTable("_mutations", func(book *ledger.Ledger) []ledger.Mutation { return book.Mutations })
}

func comparisonsTable() *table {
	t := newTable[ledger.Comparison]("_comparisons", "")
	t.units = func(r *run) ([]cache.Unit, error) {
		stamp := stampOf(filepath.Join(r.Dir, ledger.ComparisonsFile))
		if stamp == "" {
			return nil, nil
		}
		return []cache.Unit{{Key: r.ID + stamp, Read: func() (cache.Rows, error) {
			rows, err := ledger.ReadComparisons(r.Dir)
			return rowsOf(rows), err
		}}}, nil
	}
	return t
}
