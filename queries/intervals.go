package queries

import (
	"database/sql"
	"database/sql/driver"
	"errors"

	"github.com/duckdb/duckdb-go/v2"
	"gonum.org/v1/gonum/stat/distuv"
)

// tail is the probability left out on each side of a 95% interval.
const tail = 0.025

// bound is one end of an exact 95% interval for k events in n trials.
type bound func(k, n float64) float64

// A share gets the Clopper-Pearson interval. A rate, where one page can have
// several events, gets Garwood's for a Poisson count.
var bounds = map[string]bound{
	"share_low": func(k, n float64) float64 {
		if k == 0 {
			return 0
		}
		return distuv.Beta{Alpha: k, Beta: n - k + 1}.Quantile(tail)
	},
	"share_high": func(k, n float64) float64 {
		if k == n {
			return 1
		}
		return distuv.Beta{Alpha: k + 1, Beta: n - k}.Quantile(1 - tail)
	},
	"rate_low": func(k, n float64) float64 {
		if k == 0 {
			return 0
		}
		return distuv.Gamma{Alpha: k, Beta: n}.Quantile(tail)
	},
	"rate_high": func(k, n float64) float64 { return distuv.Gamma{Alpha: k + 1, Beta: n}.Quantile(1 - tail) },
}

func registerIntervals(conn *sql.Conn) error {
	double, err := duckdb.NewTypeInfo(duckdb.TYPE_DOUBLE)
	for name, compute := range bounds {
		err = errors.Join(err, duckdb.RegisterScalarUDF(conn, name, boundFunction{compute, double}))
	}
	return err
}

type boundFunction struct {
	compute bound
	double  duckdb.TypeInfo
}

func (f boundFunction) Config() duckdb.ScalarFuncConfig {
	return duckdb.ScalarFuncConfig{InputTypeInfos: []duckdb.TypeInfo{f.double, f.double}, ResultTypeInfo: f.double}
}

func (f boundFunction) Executor() duckdb.ScalarFuncExecutor {
	return duckdb.ScalarFuncExecutor{RowExecutor: func(values []driver.Value) (result any, _ error) {
		// gonum panics outside a distribution's domain, as for more events than trials; that is null here.
		defer func() { _ = recover() }()
		if k, n := values[0].(float64), values[1].(float64); n > 0 && k >= 0 {
			result = f.compute(k, n)
		}
		return result, nil
	}}
}
