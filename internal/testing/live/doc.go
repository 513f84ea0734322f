// Package live runs pagereel on real apps with a database behind them, and
// checks that it changes nothing there. Run it with `make live`.
package live
