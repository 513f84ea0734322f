package probe

import (
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/session"
)

// Reel is the probe that every recording has. This file holds the calls that read the page.
type Reel struct{ World World }

// Drained is the part of an answer that hands over the page's events.
type Drained struct {
	Events []struct {
		format.Event
		AgoMS float64
		Value *float64
	}
	Dropped int
}

// Tick is how a page stands after a slice of time.
type Tick struct {
	// Mutations counts the document's mutations so far.
	Mutations  int
	FontsReady bool
	ScrollY    float64
	// OriginMS is when the document began, by its own clock, in milliseconds since 1970.
	OriginMS float64
	// NowMS is the present by that clock.
	NowMS float64
}

// Frame says when a tick waits for a frame.
type Frame string

// FrameIfStirred waits if anything is left to draw.
const (
	FrameAlways    Frame = "always"
	FrameIfStirred Frame = "if-stirred"
	FrameNever     Frame = "never"
)

// Tick drains the page's events.
func (r Reel) Tick(frame Frame) (Tick, Drained, error) {
	answer, err := ask[struct {
		Tick
		Drained
	}](r.World, "reel.tick", frame)
	return answer.Tick, answer.Drained, err
}

// NextIdle returns after the page's own idle callbacks, or soon on a page that is never idle or has gone.
func (r Reel) NextIdle() error { return unlessGone(do(r.World, "reel.nextIdle")) }

// ReleaseFrameWaiters lets the calls that wait for a frame go on without one.
func (r Reel) ReleaseFrameWaiters() error {
	return r.World.EvalAtOnce(call("reel.releaseFrameWaiters"), nil)
}

// Now is the page's own time, in milliseconds since 1970.
func (r Reel) Now() (ms float64, err error) {
	err = r.World.EvalAtOnce(call("Date.now"), &ms)
	return ms, err
}

// ReadRequest says what to read of a page. Its lists must not be nil.
type ReadRequest struct {
	Full         bool     `json:"full"`
	Reread       bool     `json:"reread"`
	Target       Handle   `json:"target"`
	TopEdge      bool     `json:"topEdge"`
	Properties   []string `json:"properties"`
	MediaQueries []string `json:"mediaQueries"`
	Redact       []string `json:"redact"`
	MaxElements  int      `json:"maxElements"`
}

// Reading is what a snapshot needs beside the browser's own. Its nodes are handles.
type Reading struct {
	Drained
	record.Assets
	record.Changes
	Refusal                      string
	Read                         string
	Elements                     int
	Moment                       format.Snapshot
	States                       map[string][]Handle
	Redacted, Hosts, FilledSlots []Handle
	Hits                         []format.Hit
	HitsTruncated                bool
	Target                       TargetLook
}

// TargetLook is a rough look at a reading's target.
type TargetLook struct {
	Covered bool
	// Colours holds, for each text, its colour and then the backgrounds under it.
	Colours [][]string
}

// ReadPage reads as much of the page as has changed.
func (r Reel) ReadPage(request ReadRequest) (Reading, error) {
	return ask[Reading](r.World, "reel.readPage", request)
}

// Rules is a page's stylesheets, and the elements that their rules match.
type Rules struct {
	Sheets    []record.SheetReading
	Uses      []record.UseReading
	Truncated bool
}

// ReadRules is given the text, by address, of the sheets that the page may not read, and the digests of those that it need not send.
func (r Reel) ReadRules(foreign map[string]string, known []string) (Rules, error) {
	return ask[Rules](r.World, "reel.readRules", foreign, known)
}

// Traits are facts about a page that steer its recording.
type Traits struct{ Dark, Challenge bool }

// ReadTraits reads them.
func (r Reel) ReadTraits() (Traits, error) { return ask[Traits](r.World, "reel.readTraits") }

// LooksBare reports whether the page shows nothing yet, or little but a loader.
func (r Reel) LooksBare() (bool, error) { return ask[bool](r.World, "reel.looksBare") }

// Secrets are a page's passwords, and its stored values and hidden fields.
type Secrets struct {
	Passwords []string
	Stored    []session.Item
	// Fields are those that a borrowed page has filled.
	Fields []Field
}

// Field is a value, and the words that say what its field takes.
type Field struct{ About, Value string }

// ReadSecrets reads them.
func (r Reel) ReadSecrets() (Secrets, error) { return ask[Secrets](r.World, "reel.readSecrets") }

// DescribeField returns the words that say what a field takes; for None, the one that has the focus.
func (r Reel) DescribeField(field Handle) (string, error) {
	return ask[string](r.World, "reel.describeField", field)
}

// ListProperties names every computed property.
func (r Reel) ListProperties() ([]string, error) {
	return ask[[]string](r.World, "reel.listProperties")
}

// UnknownProperties returns the names that are no computed property.
func (r Reel) UnknownProperties(names []string) ([]string, error) {
	return ask[[]string](r.World, "reel.unknownProperties", names)
}
