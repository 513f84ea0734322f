package graph

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/walk"
)

// Gone is the outcome of a control that can no longer be walked.
const Gone = "gone"

// Kinds of regression that the later walk, taken alone, does not report.
const (
	FailedRequest = "failed-request"
	BrokenScreen  = "broken-screen"
)

// MissingState is the kind of change for a state that can no longer be reached.
const MissingState = "missing-state"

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
	// Unjudged holds those of them that the baseline could have missed: it never checked their state, or they show only on some loads.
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
	// failing holds the endpoints whose failure is reported.
	failing map[string]bool
	// subjects holds what tells each listed change from another of the same summary.
	subjects []subject
}

// Compare diffs a walk against its baseline.
func Compare(baseline, current *Graph) Diff {
	d := &differ{
		Diff:   Diff{Regressions: []Change{}, Fixed: []Change{}, Other: []Change{}, Visual: []Visual{}},
		folded: map[string]int{}, broken: map[*item]string{}, known: map[string]bool{}, failing: map[string]bool{},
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
	d.compareWhatWasThere()
	d.reportWhatIsLost()
	d.reportWhatIsNew()
	d.compareVisual()
	d.tellApart()
	return d.Diff
}

// compareWhatWasThere compares the baseline's states and controls with their twins.
func (d *differ) compareWhatWasThere() {
	for _, node := range d.was.States() {
		twin := d.was.twins[node.ID]
		if twin != "" {
			d.compareScreens(node, d.now.Nodes[twin])
			d.compareStates(node, d.now.Nodes[twin])
		}
		for _, it := range d.was.items[node.ID] {
			if it.edge != nil && (it.twin != nil || twin != "") {
				d.compareControls(it)
			}
		}
	}
}

// reportWhatIsLost reports the requests that states can no longer make, and the states that
// are gone. It comes after the controls have been compared, since a control may be the cause.
func (d *differ) reportWhatIsLost() {
	var missing []*Node
	for _, node := range d.was.States() {
		if twin := d.was.twins[node.ID]; twin != "" {
			d.compareRequests(node, d.now.Nodes[twin])
		} else if !d.was.merged[node.ID] {
			missing = append(missing, node)
		}
	}
	for _, node := range missing {
		d.missingState(node, nameAmong(node, missing))
	}
}

func (d *differ) reportWhatIsNew() {
	for _, node := range d.now.States() {
		if d.now.twins[node.ID] == "" && d.now.neverKnocked(node.ID) == nil {
			d.addOfState(&d.Other, d.now, node, Change{Kind: "new-state", Summary: "new state: " + node.Describe()})
		}
		for _, it := range d.now.items[node.ID] {
			if it.edge != nil && (it.twin == nil || it.twin.edge == nil) {
				d.newControl(it)
			}
		}
	}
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
	d.subjects = append(d.subjects, subject{list, len(*list), s, s.Nodes[it.state], &it.action})
	d.folded[key], *list = len(*list), append(*list, change)
}

// addOfState appends a change about a state.
func (d *differ) addOfState(list *[]Change, s *side, node *Node, change Change) {
	d.subjects = append(d.subjects, subject{list, len(*list), s, node, nil})
	*list = append(*list, change)
}

func (s *side) where(it *item) string { return it.action.Selector.Label + " on " + s.route(it.state) }

// compareScreens reports a state whose page has become an error or is empty.
func (d *differ) compareScreens(before, after *Node) {
	if d.now.Load.Starved != "" {
		// The walk itself may have kept the content from the page.
		return
	}
	change := Change{Kind: BrokenScreen, Outcome: walk.Error, Steps: script(after.Path)}
	if failure := becameError(before, after); failure != "" {
		change.Summary, change.Detail = "page is now an error screen: "+before.Describe(), fmt.Sprintf("it says %q", failure)
	} else if becameEmpty(before, after) && !d.was.enteredDifferently(before.ID) {
		change.Summary, change.Detail = "page is now empty: "+before.Describe(), "it had content of its own in the baseline"
	} else {
		return
	}
	d.addOfState(&d.Regressions, d.was, before, change)
}

// compareRequests reports what a state can no longer load, unless a control or another state has shown that.
func (d *differ) compareRequests(before, after *Node) {
	if d.was.enteredDifferently(before.ID) {
		return
	}
	for _, failure := range nowFailing(before.Requests, after.Requests) {
		if key := endpointOfFailure(failure); !d.failing[key] {
			d.failing[key] = true
			d.Regressions = append(d.Regressions, Change{
				Kind: FailedRequest, Outcome: walk.Error, Summary: key + " now fails on " + after.Fingerprint.Route,
				Detail: failure + ", which succeeded in the baseline", Steps: script(after.Path),
			})
		}
	}
}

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
	case before.gist() != after.gist():
		kind, note = "changed-text", "changed headings: same controls"
	case slices.ContainsFunc(d.was.items[before.ID], (*item).renamed):
		note = "changed shape: control(s) renamed"
	case otherWords(&a, &b):
		kind, note = "changed-text", "changed text: same controls, different words"
	}
	if note != "" {
		d.addOfState(&d.Other, d.now, after, Change{Kind: kind, Summary: b.Route + " " + note})
	}
}

func (it *item) renamed() bool { return it.twin != nil && it.gist() != it.twin.gist() }

func otherWords(a, b *walk.Fingerprint) bool {
	if a.Wording != "" && b.Wording != "" {
		return a.Wording != b.Wording
	}
	return a.Content != "" && b.Content != "" && a.Content != b.Content
}

func (s *side) unmatched(state string) int {
	count := 0
	for _, it := range s.items[state] {
		if it.twin == nil && len(it.menu) == 0 && s.unseen(it) == nil && it.action.Role != "textbox" {
			count++
		}
	}
	return count
}

func (d *differ) compareControls(it *item) {
	where, before := d.was.where(it), &it.edge.Outcome
	switch twin, why := it.twin, d.was.unseen(it); {
	case why != nil:
		d.add(&d.Other, d.was, it, Change{Kind: why.kind, Summary: why.words() + ": " + where, Detail: why.detail})
	case twin != nil && twin.edge != nil:
		d.compareOutcomes(it, twin)
	case before.Broken():
		d.add(&d.Other, d.was, it, Change{Kind: "broken-gone", Summary: "a control that did not work is no longer walked: " + where})
	case twin != nil:
		d.broken[it] = Gone
		d.add(&d.Regressions, d.was, it, Change{
			Kind: "unwalked-edge", Outcome: Gone, Summary: "no longer walked: " + where,
			Detail: "it is still there, but was skipped: " + cmp.Or(twin.skip.Detail, walk.SkipSentence(twin.skip.Reason)),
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

// broke reports whether a control that was sound in the baseline is now dead or fails.
func (d *differ) broke(it, twin *item) bool {
	before, after := &it.edge.Outcome, &twin.edge.Outcome
	known := d.known[d.now.sameness(twin.state, &twin.action)]
	switch {
	case !after.Broken():
		return before.Works() && after.OwesEffect()
	case before.Broken(), known && twin.edge.InferredFrom != "":
		return false
	}
	return before.Kind != after.Kind || (!d.was.Imported() && !known)
}

func (d *differ) compareOutcomes(it, twin *item) {
	before, after, where := &it.edge.Outcome, &twin.edge.Outcome, d.now.where(twin)
	change := Change{Summary: fmt.Sprintf("%s was %s, now %s", where, before.Kind, after.Kind), Detail: after.Note}
	regress := func(kind, outcome string) {
		change.Kind, change.Outcome, d.broken[it] = kind, outcome, outcome
		d.add(&d.Regressions, d.now, twin, change)
		for _, line := range after.HTTPErrors {
			d.failing[endpointOfFailure(line)] = true
		}
	}
	switch request, message := failedRequest(before, after), newFailure(it.edge.Screen, twin.edge.Screen); {
	case d.broke(it, twin):
		regress("broken-edge", after.Kind)
	case request != "":
		change.Summary, change.Detail = where+" makes a request that now fails", request+"; the control's request succeeded in the baseline"
		regress(FailedRequest, walk.Error)
	case message != "" && !wentUnanswered(after):
		change.Summary, change.Detail = where+" now brings up an error", fmt.Sprintf("the page says %q", message)
		regress(BrokenScreen, walk.Error)
	case after.Held && !before.Held && before.Kind != walk.NoEffect:
		// It is wired, and whether the server accepts it is unknown.
		change.Kind, change.Summary = NotMeasured, "not measured this run: the answer to "+where
		d.add(&d.Other, d.now, twin, change)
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
	unjudged := d.now.unseen(it) != nil || (it.twin != nil && it.twin.skip.Reason != walk.SkipDisabled)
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

func (d *differ) missingState(node *Node, name string) {
	if why := d.was.neverKnocked(node.ID); why != nil {
		d.Other = append(d.Other, Change{Kind: why.kind, Summary: "state " + why.words() + ": " + name, Detail: why.detail})
		return
	}
	change := Change{
		Kind: MissingState, Summary: "state no longer reachable: " + name, Steps: script(node.Path),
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
	key := func(f *Visual) string {
		if strings.Contains(f.Target, "/") {
			// An address's numbers tell files apart.
			return f.Kind + f.Selector + f.Target
		}
		return f.Kind + f.Selector + walk.Gist(f.Target)
	}
	known := map[string]bool{}
	for _, finding := range d.was.Visual {
		known[finding.ID], known[key(&finding)] = true, true
	}
	for _, finding := range d.now.Visual {
		if known[finding.ID] || known[key(&finding)] {
			continue
		}
		d.Visual = append(d.Visual, finding)
		if !d.baselineChecked(&finding) || finding.Measured["intermittent"] == true {
			d.Unjudged = append(d.Unjudged, finding)
		}
	}
}

// baselineChecked reports whether the baseline had its chance to check the state or the menu that shows a finding.
func (d *differ) baselineChecked(finding *Visual) bool {
	switch {
	case d.was.Imported(), d.now.enteredDifferently(finding.Node):
		return false
	case d.now.twins[finding.Node] == "":
		return d.now.neverKnocked(finding.Node) == nil
	}
	return !slices.ContainsFunc(d.now.items[finding.Node], func(it *item) bool {
		return it.edge != nil && reflect.DeepEqual(d.now.Steps(it.edge), finding.Steps) && d.now.unopened(it) != nil
	})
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
