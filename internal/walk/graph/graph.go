// Package graph turns a recorded walk into a graph of states and actions, and
// compares two graphs. Its JSON is clickgraph's graph.json, with more fields.
package graph

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/recording/safety"
	"github.com/pagereel/pagereel/internal/walk"
)

// FormatVersion is the version of graph.json that this build writes and reads.
const FormatVersion = "0.1"

// Graph is an app's states and what each control did in them.
type Graph struct {
	// One of these two says which tool made the graph; neither, in the oldest files.
	PagereelVersion   string           `json:"pagereelVersion,omitempty"`
	ClickgraphVersion string           `json:"clickgraphVersion,omitempty"`
	Version           string           `json:"version"`
	BaseURL           string           `json:"baseUrl"`
	WalkedAt          string           `json:"walkedAt"`
	Config            walk.Settings    `json:"config"`
	Load              walk.Load        `json:"load"`
	Nodes             map[string]*Node `json:"nodes"`
	Edges             []*Edge          `json:"edges"`
	Coverage          Coverage         `json:"coverage"`
	// Visual holds the visual checks' findings, once SetVisual has been called.
	Visual []Visual `json:"visual"`
	// Partial is why the walk ended early, if it did.
	Partial string `json:"partial,omitempty"`

	// Visits says where the walk was during each visit of the capture.
	Visits map[int32]Spot `json:"-"`
}

// Spot is a state, or a menu opened within it.
type Spot struct {
	State string
	Path  []Action
}

// Node is a state.
type Node struct {
	ID          string           `json:"id"`
	URL         string           `json:"url"`
	Title       string           `json:"title"`
	Fingerprint walk.Fingerprint `json:"fingerprint"`
	// Path leads here from the entry page.
	Path             []Action `json:"path"`
	InteractiveCount int      `json:"interactiveCount"`
	// Screen and Requests are what it showed and loaded on arrival. clickgraph and the first release left them out.
	Screen   *Screen  `json:"screen,omitempty"`
	Requests *Answers `json:"requests,omitempty"`
	// Visit holds the state's snapshots and screenshot in the capture.
	Visit int32 `json:"-"`
}

// Selector finds a control again.
type Selector struct {
	Strategy string `json:"strategy"`
	Value    string `json:"value"`
	Label    string `json:"label"`
}

// Action is an input to a control.
type Action struct {
	// Kind is click, select, fill (type, then click), enter (type, then press Enter) or hover.
	Kind     string   `json:"kind"`
	Selector Selector `json:"selector"`
	Role     string   `json:"role"`
	Name     string   `json:"name"`
	// Context tells the control from others of its name.
	Context string `json:"context,omitempty"`
	// Href is where a link leads or a button sends its form, less the app's origin.
	Href string `json:"href,omitempty"`
	// Value and Option are the label and the value of the option chosen.
	Value  string   `json:"value,omitempty"`
	Option string   `json:"option,omitempty"`
	Filled []Filled `json:"filled,omitempty"`
	// Shared is equal for navigation that is the same control in every state.
	Shared string `json:"shared,omitempty"`
}

// Filled is a field and what went into it.
type Filled struct {
	Selector string `json:"selector"`
	// Input is type, select or click.
	Input string `json:"input"`
	Value string `json:"value"`
}

// Edge is a control that was walked.
type Edge struct {
	From string `json:"from"`
	// To is nil when nothing visible changed, or when the walk did not enter the state.
	To      *string      `json:"to"`
	Action  Action       `json:"action"`
	Outcome walk.Outcome `json:"outcome"`
	// Held marks a control whose write was kept from the server. Where it leads is unknown.
	Held bool `json:"held,omitempty"`
	// Effect and Screen are what it did to a page that stayed in its state.
	Effect walk.Effect `json:"effect,omitzero"`
	Screen *Screen     `json:"screen,omitempty"`
	// Menu holds the actions within the state that bring the control into view.
	Menu []Action `json:"menu,omitempty"`
	// InferredFrom is the state in which the same control was tried in place of this one.
	InferredFrom string `json:"inferredFrom,omitempty"`
	// Unexplored is the state that it led to, where a budget kept the walk out.
	Unexplored string `json:"unexplored,omitempty"`

	// Step and ActionID are rows of the capture. Visit shows the page before the
	// action, and VisitAfter the state or menu that it opened, or is walk.None.
	Step, ActionID, Visit, VisitAfter int32 `json:"-"`
}

// Skip is a control that was found and not walked.
type Skip struct {
	NodeID string `json:"nodeId"`
	Label  string `json:"label"`
	Reason string `json:"reason"`
	Detail string `json:"detail,omitempty"`
	// Action is what would have been done; clickgraph's files lack it.
	Action *Action  `json:"action,omitempty"`
	Menu   []Action `json:"menu,omitempty"`
}

// Coverage says what a walk did not get to.
type Coverage struct {
	StatesFound int `json:"statesFound"`
	// EdgesWalked counts real actions only.
	EdgesWalked   int `json:"edgesWalked"`
	EdgesInferred int `json:"edgesInferred"`
	// EdgesUnjudged counts the edges that prove nothing either way.
	EdgesUnjudged   int      `json:"edgesUnjudged"`
	EdgesUnwalked   int      `json:"edgesUnwalked"`
	Skipped         []Skip   `json:"skipped"`
	LimitHit        *string  `json:"limitHit"`
	LimitsHit       []string `json:"limitsHit"`
	ExpectedRoutes  []string `json:"expectedRoutes"`
	UnreachedRoutes []string `json:"unreachedRoutes"`
	UnusedFields    []string `json:"unusedFields"`
	// Writes lists what the walk's input made the app send, and what was held back.
	Writes []safety.Write `json:"writes"`
}

// Visual is a visual finding, with the state that shows it.
type Visual struct {
	analyze.Finding
	// Node is the id of the state.
	Node  string `json:"node"`
	Steps []Step `json:"steps"`
}

// SetVisual attaches the findings of the visual checks on the walk's capture.
func (g *Graph) SetVisual(findings []analyze.Finding) {
	g.Visual = []Visual{}
	for _, finding := range findings {
		spot := g.Visits[finding.Visit]
		g.Visual = append(g.Visual, Visual{Finding: finding, Node: spot.State, Steps: script(spot.Path)})
	}
}

// States returns the nodes, nearest to the entry page first.
func (g *Graph) States() []*Node {
	return slices.SortedFunc(maps.Values(g.Nodes), func(a, b *Node) int {
		return cmp.Or(len(a.Path)-len(b.Path), cmp.Compare(a.ID, b.ID))
	})
}

// Imported reports whether clickgraph made the graph.
func (g *Graph) Imported() bool { return g.PagereelVersion == "" }

func (g *Graph) route(state string) string { return g.Nodes[state].Fingerprint.Route }

// Share is the part of the usable controls that have a judged edge. Text fields and
// controls that are disabled, dangerous, external or left out by --only are not usable.
func (c *Coverage) Share() float64 {
	judged, missed := c.EdgesWalked+c.EdgesInferred-c.EdgesUnjudged, c.EdgesUnjudged
	for _, skip := range c.Skipped {
		role := skip.action().Role
		if (walk.RanOut(skip.Reason) && skip.Reason != walk.SkipUnselected) || skip.Reason == walk.SkipCovered || (skip.Reason == walk.SkipNeedsInput && role != "textbox" && role != "slider") {
			missed++
		}
	}
	if judged == 0 {
		return 0
	}
	return float64(judged) / float64(judged+missed)
}
