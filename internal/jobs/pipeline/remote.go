package pipeline

import "context"

type remoteKey struct{}

// Remote records pages on other machines.
type Remote struct {
	Record RecordFunc
	// InFlight is how many pages may be with them at once.
	InFlight int
}

// WithRemote has the bench record its page views through remote. A context
// carries it, so that the fleet is no part of package bench's public API.
func WithRemote(ctx context.Context, remote Remote) context.Context {
	return context.WithValue(ctx, remoteKey{}, remote)
}

// RemoteOf returns what WithRemote was given, or else the zero Remote.
func RemoteOf(ctx context.Context) Remote {
	remote, _ := ctx.Value(remoteKey{}).(Remote)
	return remote
}
