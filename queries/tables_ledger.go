package queries

import (
	"path/filepath"
	"slices"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/store"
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

func pairsTable() *table {
	return ledgerTable("_pairs", func(book *ledger.Ledger) []ledger.Pair { return book.Pairs })
}

// comparisonsTable holds the comparisons of the analyses that it takes.
func comparisonsTable(name string, takes func(a *store.Analysis, position int) bool) *table {
	t := newTable[ledger.Comparison](name, "")
	t.columns = slices.Insert(t.columns, 0, format.Column{Name: "analysis_id", Type: format.String, Doc: "The analysis."})
	t.units = func(r *run) (units []cache.Unit, _ error) {
		analyses, err := r.Analyses()
		for i, a := range analyses {
			if stamp := stampOf(filepath.Join(a.Dir, ledger.ComparisonsFile)); stamp != "" && takes(a, i) {
				units = append(units, cache.Unit{Key: r.ID + "/" + a.ID + stamp, Read: func() (cache.Rows, error) {
					rows, err := ledger.ReadComparisons(a.Dir)
					return rowsOf(rows, a.ID), err
				}})
			}
		}
		return units, err
	}
	return t
}
