// Package contract holds the tests of what pagereel promises: its package
// boundaries, its Go API, its documented format, and that old captures open.
package contract
