package safety

import (
	"net/url"
	"slices"
	"sync"
)

// Permission is which of the writes that the recorder's own input causes may be sent.
type Permission int

const (
	// NoWrites holds them all back.
	NoWrites Permission = iota
	// HarmlessWrites sends those that destroy nothing.
	HarmlessWrites
	// AllWrites sends them all.
	AllWrites
)

// Cause is what had been done to a page when it made a request.
type Cause struct {
	// Touched is true once the recorder has given the document input. A timer may send its effect at any later time.
	Touched bool
	// Direct is true while that input is being handled.
	Direct bool
	// Harmful is true once the input went to a control that says that it destroys.
	Harmful bool
	// SignsIn is true while the input submits a password that the user gave for the purpose.
	SignsIn bool
}

// Decision is what becomes of a request.
type Decision struct {
	// Write is true for a write that the recorder's input may have caused; the other fields are then set.
	Write, Held, Destructive bool
}

// Guard decides which of a tab's requests reach the server. It is safe for concurrent use.
type Guard struct {
	permission Permission
	safe       []Pattern

	mu sync.Mutex
	// unprompted and held hold the signatures of the writes so far.
	unprompted, held map[[32]byte]bool
}

// NewGuard returns a guard for which the safe requests only read, whatever their method.
func NewGuard(permission Permission, safe []Pattern) *Guard {
	return &Guard{permission: permission, safe: safe, unprompted: map[[32]byte]bool{}, held: map[[32]byte]bool{}}
}

// Concerns reports whether a guard's ruling on the request can depend on its cause.
func (r Request) Concerns() bool { return r.Writes() || r.Destroys() || namesHarm(r) }

// Decide rules on one request.
func (g *Guard) Decide(r Request, cause Cause) Decision {
	destroys := r.Destroys() || (cause.Harmful && (r.Writes() || namesHarm(r)))
	if (!r.Writes() && !destroys) || slices.ContainsFunc(g.safe, func(p Pattern) bool { return p.Matches(r.Method, r.URL) }) {
		return Decision{}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	signature := r.signature()
	switch {
	case g.unprompted[signature] && !cause.Direct:
		// A poll or a heartbeat goes on as it began.
		return Decision{}
	case !cause.Touched && !g.held[signature]:
		g.unprompted[signature] = true
		return Decision{}
	}
	// A held write that comes again with no input is from an outbox that the page kept.
	destroys = destroys || (!cause.Touched && g.permission == HarmlessWrites)
	permission := g.permission
	if cause.SignsIn {
		permission = max(permission, HarmlessWrites)
	}
	held := permission == NoWrites || (permission == HarmlessWrites && destroys)
	g.held[signature] = held && r.Writes()
	return Decision{Write: true, Held: held, Destructive: destroys}
}

// namesHarm reports whether a script's GET has a doubtful word where a verb would be.
func namesHarm(r Request) bool {
	u, err := url.Parse(r.URL)
	return err == nil && slices.Contains([]string{"xhr", "fetch"}, r.Type) && r.isSafeMethod() && !isFile(u.Path) && commands(u, nil)
}
