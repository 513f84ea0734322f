package graph

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/walk"
)

// FromCapture classifies the walk that a capture holds. The graph has no visual findings yet.
func FromCapture(reader *format.Reader) (*Graph, error) {
	rec, err := walk.Read(reader)
	if err != nil {
		return nil, err
	}
	g := buildSeen(rec)
	g.PagereelVersion = reader.Manifest.Tool
	g.WalkedAt = reader.Manifest.StartedAt.UTC().Format("2006-01-02T15:04:05.000Z")
	if reader.Manifest.Evidence[format.EvidenceActions] == format.Truncated {
		g.Partial = cmp.Or(g.Partial, reader.Manifest.Notes[format.EvidenceActions])
	}
	return g, nil
}

type builder struct {
	*Graph
	rec *walk.Recording
	// opened maps a step to the visit of the place that it opened.
	opened map[int32]int32
	// entered maps the step that opened a state to its node.
	entered map[int32]string
	// nodeOf finds a node by a view's Name and StateID together, or by its StateID alone.
	nodeOf map[string]string
}

// Build classifies every step of a recording.
func Build(rec *walk.Recording) *Graph {
	b := builder{rec: rec, opened: map[int32]int32{}, entered: map[int32]string{}, nodeOf: map[string]string{}, Graph: &Graph{
		PagereelVersion: "unknown", Version: FormatVersion, BaseURL: rec.Settings.BaseURL, Config: rec.Storable(), Load: rec.Load(),
		Nodes: map[string]*Node{}, Edges: []*Edge{}, Visual: []Visual{}, Visits: map[int32]Spot{},
		Coverage: Coverage{Skipped: []Skip{}, LimitsHit: []string{}, UnreachedRoutes: []string{}, UnusedFields: []string{}, Writes: rec.AllWrites()},
	}}
	b.Config.Fields = append([]walk.Field{}, b.Config.Fields...)
	b.Config.ExpectedRoutes = append([]string{}, b.Config.ExpectedRoutes...)
	tries := map[int32][]int32{}
	var targets []int32
	for i := range rec.Steps {
		switch step := &rec.Steps[i]; step.Kind {
		case walk.StepLoad:
		case walk.StepIdle:
			b.addPlace(step)
		default:
			tries[step.Target] = append(tries[step.Target], step.ID)
			targets = append(targets, step.Target)
		}
		if limit := rec.Steps[i].Limit; limit != "" && !slices.Contains(b.Coverage.LimitsHit, limit) {
			b.Coverage.LimitsHit = append(b.Coverage.LimitsHit, limit)
		}
	}
	slices.Sort(targets)
	var all []*target
	for _, id := range slices.Compact(targets) {
		all = append(all, b.conclude(tries[id]))
	}
	opens := b.statesOpened(all)
	for _, t := range all {
		b.addTarget(t, opens)
	}
	b.skipUnexplored()
	b.total()
	return b.Graph
}

func (b *builder) addPlace(idle *walk.Step) {
	if b.stateOf(idle) == "" {
		b.nameState(idle)
	}
	id, view := b.stateOf(idle), &b.rec.Views[idle.Before]
	path := b.actions(idle.Via)
	b.Visits[idle.Visit] = Spot{State: id, Path: path}
	if len(idle.Via) > 0 {
		b.opened[idle.Via[len(idle.Via)-1]] = idle.Visit
	}
	if b.Nodes[id] == nil {
		b.Nodes[id] = &Node{
			ID: id, URL: view.URL, Title: view.Title, Fingerprint: b.rec.Fingerprint(idle.Before),
			Path: path, InteractiveCount: len(view.Controls), Visit: idle.Visit,
			Screen: b.screenOf(idle), Requests: b.answersOf(idle),
		}
	}
}

// nameState gives each state that the walk entered a node of its own, so that its paths hold.
func (b *builder) nameState(idle *walk.Step) {
	name, state := b.rec.Name(idle.Before), b.rec.StateID(idle.Before)
	id := name
	if b.Nodes[name] != nil {
		// "Step 1" and "Step 2" have one name.
		id = state
	}
	b.entered[idle.State], b.nodeOf[name+state], b.nodeOf[state] = id, id, cmp.Or(b.nodeOf[state], id)
}

func (b *builder) stateOf(step *walk.Step) string { return b.entered[step.State] }

// stateAfter names the state that a step led to, whether or not the walk entered it.
func (b *builder) stateAfter(step *walk.Step) string {
	name, state := b.rec.Name(step.After), b.rec.StateID(step.After)
	switch {
	case b.nodeOf[name+state] != "":
		return b.nodeOf[name+state]
	case state == b.rec.StateID(step.Before) && !b.rec.Elsewhere(step):
		// The page may only resemble its state by now.
		return b.stateOf(step)
	case b.nodeOf[state] != "":
		return b.nodeOf[state]
	case step.Limit != "" && b.Nodes[name] != nil:
		return state
	}
	return name
}

func (b *builder) menuOf(step *walk.Step) []Action { return b.actions(b.rec.Openers(step)) }

// target is one control in one place, with what its own tries show.
type target struct {
	tries []int32
	// decisive is the try that decides, here or in another state. It and edge are nil when none does.
	decisive *walk.Step
	edge     *Edge
}

func (b *builder) lastTry(t *target) *walk.Step { return &b.rec.Steps[t.tries[len(t.tries)-1]] }

func (b *builder) conclude(tries []int32) *target {
	t := &target{tries: tries}
	if last := b.lastTry(t); last.InferredFrom != walk.None {
		t.decisive = &b.rec.Steps[last.InferredFrom]
		t.edge = b.inferEdge(last, t.decisive)
	} else if step, outcome := b.rec.Conclude(tries); step != nil {
		t.decisive, t.edge = step, b.edge(step, step, outcome)
	}
	return t
}

// addTarget adds a control as an edge or as a skip. opens holds the states that each control leads to.
func (b *builder) addTarget(t *target, opens map[opening]bool) {
	edge, last := t.edge, b.lastTry(t)
	if edge != nil && edge.Outcome.Kind == walk.NoEffect {
		known := walk.Hindsight{OpensState: opens[opening{edge.Action.Selector.Label, edge.From}]}
		if edge.InferredFrom == "" {
			known.Tries = t.tries
		}
		b.setOutcome(edge, b.rec.Judge(t.decisive, known))
	}
	switch {
	case edge != nil && edge.Outcome.Skip != "":
		b.skip(t.decisive, edge.Outcome.Skip, edge.Outcome.Note)
	case edge != nil:
		b.Edges = append(b.Edges, edge)
	case last.Skipped != "":
		b.skip(last, last.Skipped, last.Detail)
	default:
		b.skip(last, walk.SkipNotReached, "it was tried only on a page that earlier actions had changed")
	}
}

// inferEdge returns the edge of a step that was left out, since source had tried the same control in another state.
func (b *builder) inferEdge(step, source *walk.Step) *Edge {
	edge := b.edge(step, source, b.rec.Classify(source))
	edge.InferredFrom, edge.Action.Kind, edge.ActionID = b.stateOf(source), source.Kind, walk.None
	b.setOutcome(edge, edge.Outcome)
	if edge.To != nil && *edge.To == edge.InferredFrom {
		edge.To = &edge.From
	}
	return edge
}

// setOutcome gives an edge an outcome. One that is inferred takes the address of the edge's own state.
func (b *builder) setOutcome(edge *Edge, outcome walk.Outcome) {
	if edge.InferredFrom != "" {
		outcome.URLBefore = b.Nodes[edge.From].URL
		if outcome.Kind != walk.Navigated {
			outcome.URLAfter = outcome.URLBefore
		}
	}
	edge.Outcome = outcome
}

// edge returns the edge of step, which leads where source led.
func (b *builder) edge(step, source *walk.Step, outcome walk.Outcome) *Edge {
	edge := &Edge{
		From: b.stateOf(step), Action: b.action(step), Outcome: outcome, Menu: b.menuOf(step),
		Step: step.ID, ActionID: step.FirstAction, Visit: b.rec.Steps[step.Place].Visit, VisitAfter: walk.None,
	}
	to := b.stateAfter(source)
	switch {
	case outcome.Held:
		edge.Held = true
	case outcome.Kind == walk.NoEffect, outcome.Kind != walk.Navigated && outcome.Kind != walk.StateChanged && to == b.stateOf(source):
	case b.Nodes[to] != nil:
		edge.To = &to
		if to != edge.From {
			edge.VisitAfter = b.Nodes[to].Visit
		}
	case walk.Origin(outcome.URLAfter) == walk.Origin(outcome.URLBefore) && source.Neighbour == walk.None:
		edge.Unexplored = to
	}
	if step == source && !outcome.Held && outcome.Works() && to == edge.From {
		edge.Effect, edge.Screen = b.rec.Effect(step), b.screenAfter(step)
	}
	if visit, opened := b.opened[step.ID]; opened {
		edge.VisitAfter = visit
	}
	return edge
}

func (b *builder) skip(step *walk.Step, reason, detail string) {
	action := b.action(step)
	b.Coverage.Skipped = append(b.Coverage.Skipped, Skip{
		NodeID: b.stateOf(step), Label: action.Selector.Label, Reason: reason, Detail: detail, Action: &action, Menu: b.menuOf(step),
	})
}

func (b *builder) actions(steps []int32) []Action {
	actions := []Action{}
	for _, id := range steps {
		actions = append(actions, b.action(&b.rec.Steps[id]))
	}
	return actions
}

var idSelector = regexp.MustCompile(`^#[\w-]+$`)

func (b *builder) action(step *walk.Step) Action {
	control := &b.rec.Controls[step.Control]
	action := Action{
		Kind: step.Kind, Selector: Selector{Strategy: "css", Value: control.Selector, Label: control.Label()},
		Role: control.Role, Name: control.Name, Context: control.Context, Href: control.Destination(walk.Origin(b.BaseURL)),
	}
	if idSelector.MatchString(control.Selector) {
		action.Selector.Strategy = "id"
	}
	if control.SharedKey() != "" || control.Is(walk.TraitLandmark) {
		sum := sha256.Sum256([]byte(control.Role + control.Name + control.Path))
		action.Shared = hex.EncodeToString(sum[:4])
	}
	if step.Option != walk.None {
		action.Value, action.Option = control.Options[step.Option], control.Values[step.Option]
	}
	for i, id := range step.Fields {
		field := &b.rec.Controls[id]
		filled := Filled{Selector: field.Selector, Input: "type", Value: step.Typed[i]}
		if field.Tag == "select" {
			filled.Input = "select"
		} else if !field.IsText() {
			filled.Input = "click"
		}
		action.Filled = append(action.Filled, filled)
	}
	return action
}

// opening is a control, by its label, and a state that shows what it opens.
type opening struct{ control, state string }

func (b *builder) statesOpened(targets []*target) map[opening]bool {
	opens := map[opening]bool{}
	for _, t := range targets {
		edge := t.edge
		if edge == nil || edge.To == nil || *edge.To == edge.From || !edge.Outcome.Works() {
			continue
		}
		// The panel may be open along with another, which makes a state of its own.
		for _, state := range b.Nodes {
			if state.ID == *edge.To || b.showsAllOpenedBy(state, edge) {
				opens[opening{edge.Action.Selector.Label, state.ID}] = true
			}
		}
	}
	return opens
}

// showsAllOpenedBy reports whether a state has every heading that an edge brings, and none that it takes away.
func (b *builder) showsAllOpenedBy(state *Node, edge *Edge) bool {
	from, to := b.Nodes[edge.From].Fingerprint, b.Nodes[*edge.To].Fingerprint
	if state.Fingerprint.Route != to.Route {
		return false
	}
	before, after, shown := walk.Gists(from.Landmarks), walk.Gists(to.Landmarks), walk.Gists(state.Fingerprint.Landmarks)
	for _, heading := range slices.Concat(before, after) {
		wanted := slices.Contains(after, heading)
		if slices.Contains(before, heading) != wanted && slices.Contains(shown, heading) != wanted {
			return false
		}
	}
	return true
}

// skipUnexplored counts the controls of states that were seen and not entered.
func (b *builder) skipUnexplored() {
	counted := map[string]bool{}
	for _, step := range b.rec.Steps {
		if step.Control != walk.None {
			counted[b.rec.Controls[step.Control].SharedKey()] = true
		}
	}
	for _, edge := range b.Edges {
		if edge.Unexplored == "" || edge.InferredFrom != "" || counted[edge.Unexplored] {
			continue
		}
		counted[edge.Unexplored] = true
		step := &b.rec.Steps[edge.Step]
		skip := Skip{NodeID: edge.Unexplored, Reason: walk.SkipNotReached, Detail: "the walk saw its state and did not enter it"}
		if step.Limit != "" {
			skip.Reason, skip.Detail = walk.SkipBudget, "the walk reached "+walk.LimitWords(step.Limit)
		}
		for _, control := range b.rec.ControlsOf(step.After) {
			if key := control.SharedKey(); key == "" || !counted[key] {
				counted[key], skip.Label = true, control.Label()
				b.Coverage.Skipped = append(b.Coverage.Skipped, skip)
			}
		}
	}
}

func (b *builder) total() {
	c := &b.Coverage
	typed, reached, used := map[string]bool{}, map[string]bool{}, map[int32]bool{}
	for _, edge := range b.Edges {
		if edge.Outcome.Reason == walk.ReasonBusyCanvas {
			c.EdgesUnjudged++
		}
		if edge.InferredFrom != "" {
			c.EdgesInferred++
			continue
		}
		c.EdgesWalked++
		reached[walk.Route(edge.Outcome.URLAfter)] = true
		for _, field := range edge.Action.Filled {
			typed[edge.From+field.Selector] = true
		}
	}
	c.Skipped = slices.DeleteFunc(c.Skipped, func(s Skip) bool {
		return s.Reason == walk.SkipNeedsInput && typed[s.NodeID+s.action().Selector.Value]
	})
	c.StatesFound, c.EdgesUnwalked = len(b.Nodes), len(c.Skipped)
	if len(c.LimitsHit) > 0 {
		c.LimitHit = &c.LimitsHit[0]
	}
	for _, node := range b.Nodes {
		reached[node.Fingerprint.Route] = true
	}
	c.ExpectedRoutes = b.Config.ExpectedRoutes
	for _, route := range c.ExpectedRoutes {
		if !reached[route] {
			c.UnreachedRoutes = append(c.UnreachedRoutes, route)
		}
	}
	for _, step := range b.rec.Steps {
		for _, field := range step.Fields {
			used[b.rec.Controls[field].Declared] = used[b.rec.Controls[field].Declared] || step.Done()
		}
	}
	for i, field := range b.Config.Fields {
		if !used[int32(i)] {
			c.UnusedFields = append(c.UnusedFields, field.Selector)
		}
	}
}
