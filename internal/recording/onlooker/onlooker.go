// Package onlooker lets the bench at a page in the very load that is recorded.
// A context carries it, so that it is no part of package capture's public API.
package onlooker

import "context"

// Onlooker is what a recording on this machine does beside its capture.
type Onlooker struct {
	// Scripts run in the isolated world of each top document, before the page's own.
	Scripts []string
	// Look is called once a measured page's capture is complete, while the page's clock stands still.
	Look func(Page)
}

// Page is a page that is still open.
type Page interface {
	// Call awaits a global function of the scripts, and decodes its answer into result unless that is nil.
	Call(function string, result any, args ...any) error
	// Photograph returns a PNG of the viewport, with one pixel for each CSS pixel and nothing redacted.
	Photograph() ([]byte, error)
}

type key struct{}

// With returns a context whose recordings have the onlooker.
func With(ctx context.Context, o Onlooker) context.Context { return context.WithValue(ctx, key{}, o) }

// Of returns what With was given, or else the zero Onlooker.
func Of(ctx context.Context) Onlooker {
	o, _ := ctx.Value(key{}).(Onlooker)
	return o
}
