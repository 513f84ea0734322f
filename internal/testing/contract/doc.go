// Package contract holds the tests of what pagereel promises: its layers, the Go
// names and examples that its docs show, its documented format, and that old captures open.
package contract
