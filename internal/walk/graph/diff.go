package graph

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/internal/walk"
)

// Gone is the outcome of a control that can no longer be walked.
const Gone = "gone"

// Change is one difference between two walks.
type Change struct {
	Kind    string `json:"kind"`
	Summary string `json:"summary"`
	Detail  string `json:"detail,omitempty"`
	// Outcome is no-effect, error or gone, for a regression about a control.
	Outcome string `json:"outcome,omitempty"`
	Steps   []Step `json:"steps,omitempty"`
	// AlsoIn counts the other states in which the same control changed in the same way.
	AlsoIn int `json:"alsoIn,omitempty"`
}

// Diff is what changed from a baseline to a later walk.
type Diff struct {
	Regressions, Fixed, Other []Change
	// Visual holds the visual findings that the baseline lacks.
	Visual []Visual
	// Unjudged holds those of them in states that the baseline never checked.
	Unjudged []Visual
}

type differ struct {
	Diff
	was, now *side
	// folded finds the change that a control already has from another state.
	folded map[string]int
	// broken holds the outcome of each baseline control that has regressed.
	broken map[*item]string
	// known holds the controls that were broken in the baseline already.
	known map[string]bool
}

// Compare diffs a walk against its baseline.
func Compare(baseline, current *Graph) Diff {
	d := &differ{
		Diff:   Diff{Regressions: []Change{}, Fixed: []Change{}, Other: []Change{}, Visual: []Visual{}},
		folded: map[string]int{}, broken: map[*item]string{}, known: map[string]bool{},
	}
	if current.Load.LikelyAuthWall && !baseline.Load.LikelyAuthWall {
		// The app is behind the wall, not missing.
		return d.Diff
	}
	d.was, d.now = match(baseline, current)
	for _, edge := range baseline.Edges {
		if edge.Outcome.Broken() {
			d.known[baseline.sameness(edge.From, &edge.Action)] = true
		}
	}
	for _, node := range baseline.States() {
		if twin := d.was.twins[node.ID]; twin != "" {
			d.compareStates(node, current.Nodes[twin])
		}
	}
	for _, node := range baseline.States() {
		if d.was.twins[node.ID] == "" {
			d.missingState(node)
		}
	}
	for _, node := range current.States() {
		if d.now.twins[node.ID] == "" && !d.now.neverKnocked(node.ID, map[string]bool{}) {
			d.Other = append(d.Other, Change{Kind: "new-state", Summary: "new state: " + node.Describe()})
		}
		for _, it := range d.now.items[node.ID] {
			if it.edge != nil && (it.twin == nil || it.twin.edge == nil) {
				d.newControl(it)
			}
		}
	}
	d.compareVisual()
	return d.Diff
}

// Describe names a state by its route and its first heading.
func (n *Node) Describe() string {
	if headings := n.Fingerprint.Landmarks; len(headings) > 0 {
		return n.Fingerprint.Route + " (" + headings[0] + ")"
	}
	return n.Fingerprint.Route
}

// add appends a change about a control, or counts it with the same change in another state.
func (d *differ) add(list *[]Change, s *side, it *item, change Change) {
	key := change.Kind + change.Outcome + s.sameness(it.state, &it.action)
	if i, seen := d.folded[key]; seen {
		(*list)[i].AlsoIn++
		return
	}
	if list == &d.Regressions {
		change.Steps = s.Steps(it.edge)
	}
	d.folded[key], *list = len(*list), append(*list, change)
}

func (s *side) where(it *item) string { return it.action.Selector.Label + " on " + s.route(it.state) }

func (d *differ) compareStates(before, after *Node) {
	a, b, note := before.Fingerprint, after.Fingerprint, ""
	lost, gained := d.was.unmatched(before.ID), d.now.unmatched(after.ID)
	// The tools hash controls and text differently, so only like is compared with like.
	alike := d.was.Imported() == d.now.Imported()
	kind := "changed-shape"
	switch {
	case lost > 0 && gained > 0:
		note = fmt.Sprintf("changed shape: %d control(s) added, %d removed", gained, lost)
	case gained > 0:
		note = fmt.Sprintf("changed shape: %d control(s) added", gained)
	case lost > 0:
		note = fmt.Sprintf("changed shape: %d control(s) removed", lost)
	case !alike:
	case a.Identity != b.Identity:
		kind, note = "changed-text", "changed headings: same controls"
	case a.Structure != b.Structure:
		note = "changed shape: control(s) renamed"
	case a.Content != "" && b.Content != "" && a.Content != b.Content:
		kind, note = "changed-text", "changed text: same controls, different words"
	}
	if note != "" {
		d.Other = append(d.Other, Change{Kind: kind, Summary: b.Route + " " + note})
	}
	for _, it := range d.was.items[before.ID] {
		if it.edge != nil {
			d.compareControls(it)
		}
	}
}

func (s *side) unmatched(state string) int {
	count := 0
	for _, it := range s.items[state] {
		if it.twin == nil && len(it.menu) == 0 && !s.unseen(it) && it.action.Role != "textbox" {
			count++
		}
	}
	return count
}

func (d *differ) compareControls(it *item) {
	where, before := d.was.where(it), &it.edge.Outcome
	switch twin := it.twin; {
	case d.was.unseen(it):
		change := Change{Kind: "not-reached", Summary: "not reached this run: " + where, Detail: "the control that reveals it was not tried"}
		if twin != nil {
			change.Detail = twin.skip.Detail
		}
		d.add(&d.Other, d.was, it, change)
	case twin != nil && twin.edge != nil:
		d.compareOutcomes(it, twin)
	case before.Broken():
		d.add(&d.Other, d.was, it, Change{Kind: "broken-gone", Summary: "a control that did not work is no longer walked: " + where})
	case twin != nil:
		d.broken[it] = Gone
		d.add(&d.Regressions, d.was, it, Change{
			Kind: "unwalked-edge", Outcome: Gone, Summary: "no longer walked: " + where,
			Detail: "it is still there, but skipped as " + twin.skip.Reason + suffix(": ", twin.skip.Detail),
		})
	case d.broken[d.was.openerOf(it)] != "":
		// The menu's opener is reported, and its items are fallout.
		d.broken[it] = Gone
	default:
		d.broken[it] = Gone
		d.add(&d.Regressions, d.was, it, Change{
			Kind: "missing-edge", Outcome: Gone, Summary: "control gone: " + where, Detail: "it was walked in the baseline and is not present now",
		})
	}
}

func suffix(separator, text string) string {
	if text == "" {
		return ""
	}
	return separator + text
}

func (d *differ) compareOutcomes(it, twin *item) {
	before, after := &it.edge.Outcome, &twin.edge.Outcome
	change := Change{Summary: fmt.Sprintf("%s was %s, now %s", d.now.where(twin), before.Kind, after.Kind), Detail: after.Note}
	switch {
	case after.Broken() && !before.Broken() && before.Kind != after.Kind,
		after.Broken() && before.Benign && !d.was.Imported() && !d.known[d.now.sameness(twin.state, &twin.action)],
		before.Works() && after.OwesEffect():
		change.Kind, change.Outcome, d.broken[it] = "broken-edge", after.Kind, after.Kind
		d.add(&d.Regressions, d.now, twin, change)
	case before.Broken() && after.Works():
		change.Kind = "fixed-edge"
		d.add(&d.Fixed, d.now, twin, change)
	case before.Kind != after.Kind && twin.edge.InferredFrom == "" && it.edge.InferredFrom == "":
		change.Kind = "changed-edge"
		d.add(&d.Other, d.now, twin, change)
	}
}

// newControl reports a control that has an edge now and had none in the baseline.
func (d *differ) newControl(it *item) {
	outcome := &it.edge.Outcome
	summary := d.now.where(it) + " → " + outcome.Kind
	// A control that the baseline saw and left alone may always have been as it is, unless it was disabled.
	unjudged := d.now.unseen(it) || it.twin != nil && it.twin.skip.Reason != walk.SkipDisabled
	switch {
	case outcome.Broken() && unjudged:
		d.add(&d.Other, d.now, it, Change{Kind: "unjudged-edge", Summary: "does not work, and the baseline never tried it: " + summary, Detail: outcome.Note})
	case unjudged, outcome.Broken() && d.known[d.now.sameness(it.state, &it.action)]:
	case outcome.Broken():
		d.add(&d.Regressions, d.now, it, Change{Kind: "new-broken-edge", Outcome: outcome.Kind, Summary: "new control does not work: " + summary, Detail: outcome.Note})
	case it.edge.InferredFrom == "":
		d.add(&d.Other, d.now, it, Change{Kind: "new-edge", Summary: "new interaction: " + summary})
	}
}

func (d *differ) missingState(node *Node) {
	route := node.Fingerprint.Route
	if d.was.neverKnocked(node.ID, map[string]bool{}) {
		d.Other = append(d.Other, Change{Kind: "not-reached", Summary: "state not reached this run: " + route, Detail: "the walk did not try the way in"})
		return
	}
	change := Change{
		Kind: "missing-state", Summary: "state no longer reachable: " + route, Steps: script(node.Path),
		Detail: fmt.Sprintf("was reached via %d action(s); %d control(s) inside it are unreachable as a result", len(node.Path), len(d.was.items[node.ID])),
	}
	if door := d.brokenDoor(node.ID, map[string]bool{}); door != nil {
		change.Summary, change.Outcome = change.Summary+", behind "+door.action.Selector.Label, d.broken[door]
	} else if !slices.ContainsFunc(d.was.doors(node.ID), func(door *item) bool { return !door.edge.Outcome.Broken() }) {
		// Only a failing control led there, so it was that failure's screen.
		d.Other = append(d.Other, change)
		return
	}
	d.Regressions = append(d.Regressions, change)
}

// brokenDoor returns the regressed control that cuts a state off, or nil.
func (d *differ) brokenDoor(state string, visited map[string]bool) *item {
	visited[state] = true
	for _, door := range d.was.doors(state) {
		for opener := d.was.openerOf(door); d.broken[opener] != ""; opener = d.was.openerOf(door) {
			door = opener
		}
		if d.broken[door] != "" {
			return door
		}
		if d.was.twins[door.state] == "" && !visited[door.state] {
			if cause := d.brokenDoor(door.state, visited); cause != nil {
				return cause
			}
		}
	}
	return nil
}

func (d *differ) compareVisual() {
	known := map[string]bool{}
	for _, finding := range d.was.Visual {
		known[finding.ID], known[finding.Kind+finding.Selector+finding.Target] = true, true
	}
	for _, finding := range d.now.Visual {
		if known[finding.ID] || known[finding.Kind+finding.Selector+finding.Target] {
			continue
		}
		d.Visual = append(d.Visual, finding)
		if d.was.Imported() || d.now.twins[finding.Node] == "" && d.now.neverKnocked(finding.Node, map[string]bool{}) {
			d.Unjudged = append(d.Unjudged, finding)
		}
	}
}

// VersionWarning says when a baseline's maker differs from the walk's, or is "".
func VersionWarning(baseline, current *Graph) string {
	const consequence = ": a change in what is detected may come from the tool and not from the app"
	if maker := baseline.Maker(); maker != current.Maker() {
		return "the baseline was made by " + maker + " and this walk by " + current.Maker() + consequence
	}
	return ""
}

// Maker names the tool and version that made the graph.
func (g *Graph) Maker() string {
	if g.Imported() {
		return "clickgraph " + cmp.Or(g.ClickgraphVersion, "of an unknown version")
	}
	return "pagereel " + g.PagereelVersion
}
