package walk

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
)

// maxNesting is how many menus deep the walk goes within one state.
const maxNesting = 3

// Place is somewhere that controls are tried from: a state, or a menu opened within one.
type Place struct {
	// Step is the idle step that opened the place, and State the one that opened its state.
	Step, State int32
	Via         []int32
	View        int32
	// Depth counts changes of state from the entry page, and nesting the menus opened since.
	Depth, nesting int
	controls       []*Control
	// dialog identifies the dialog that it shows, if any.
	dialog string
}

// Target is one control to try in one place.
type Target struct {
	Place *Place
	// Step is the plan: the kind of input, and the option or fields that go with it.
	Step  Step
	Tries []int32
}

// Planner decides what a walk does next, and records what it decides against.
type Planner struct {
	rec    *Recording
	safety *Safety
	origin string
	states map[string]bool
	// offered holds each control that is already planned, by state.
	offered map[string]bool
	// Controls like ones already planned wait in repeats, so that a budget goes to what is new.
	novel, repeats []*Target
	planned        map[string]int
	// shared holds the tries that can stand for a navigation control everywhere.
	shared  map[string][]int32
	targets int32
	actions int
}

// NewPlanner plans the walk of a recording that holds its entry page.
func NewPlanner(rec *Recording) (*Planner, error) {
	safety, err := NewSafety(&rec.Settings)
	return &Planner{
		rec: rec, safety: safety, origin: Origin(rec.Views[rec.Steps[0].After].URL),
		states: map[string]bool{}, offered: map[string]bool{}, planned: map[string]int{}, shared: map[string][]int32{},
	}, err
}

// Progress returns how many states are open, and how many controls have been tried and are waiting.
func (p *Planner) Progress() (states, tried, waiting int) {
	return len(p.states), p.actions, len(p.novel) + len(p.repeats)
}

// Entry returns the entry page's place.
func (p *Planner) Entry() *Place {
	view := p.rec.Steps[0].After
	return &Place{State: None, View: view, controls: p.rec.ControlsOf(view)}
}

// Open records a place's idle window and plans its controls.
func (p *Planner) Open(place *Place, idle Step, changes []Change) {
	place.Step = int32(len(p.rec.Steps))
	if place.State == None {
		place.State = place.Step
	}
	idle.State, idle.Place, idle.Via, idle.Before = place.State, place.Step, place.Via, place.View
	p.rec.AddStep(idle, changes...)
	p.states[p.rec.StateID(place.View)], p.offered[place.dialog] = true, true

	route := Page(Route(p.rec.Views[place.View].URL))
	all := p.rec.ControlsOf(place.View)
	for _, control := range place.controls {
		p.offered[offerKey(place, control)] = true
		step := p.plan(all, &p.rec.Controls[control.ID])
		step.Target, step.State, step.Place, step.Via = p.targets, place.State, place.Step, place.Via
		p.targets++
		if step.Skipped != "" {
			p.rec.AddStep(step)
			continue
		}
		if target := (&Target{Place: place, Step: step}); p.noteRepeat(route, control) {
			p.repeats = append(p.repeats, target)
		} else {
			p.novel = append(p.novel, target)
		}
	}
}

// noteRepeat counts a control as planned, and reports whether it is like those that were planned before.
func (p *Planner) noteRepeat(route string, control *Control) bool {
	const alike = 3
	same, similar := route+control.Path+control.Name, route+control.Kind()
	if control.isPlaceholder() && len(control.Listeners) == 0 {
		// A long list of links to nowhere says little after its first few.
		similar = route + positions.ReplaceAllString(control.Path, "") + control.Wiring
	}
	repeat := p.planned[same] > 0 || p.planned[similar] >= alike
	p.planned[same]++
	p.planned[similar]++
	if control.isRealLink() {
		// Menus, breadcrumbs and lists lead to one address many times over.
		destination := control.Href + "|" + control.Wiring
		repeat = repeat || p.planned[destination] > 0
		p.planned[destination]++
	}
	return repeat
}

var positions = regexp.MustCompile(`:[0-9]+`)

func offerKey(place *Place, c *Control) string {
	return fmt.Sprint(place.State, c.Kind(), c.Path, c.Href, c.Wiring)
}

// plan chooses the input that a control answers to, or the reason to give it none.
func (p *Planner) plan(all []*Control, control *Control) Step {
	step := NewStep(StepClick)
	step.Control = control.ID
	if p.rec.sentAway() {
		return step.skipped(SkipExternal, p.origin)
	}
	if control.Is(TraitUnselected) {
		return step.skipped(SkipUnselected, "--only leaves it out")
	}
	if reason, detail := p.safety.Refusal(all, control, p.origin); reason != "" {
		return step.skipped(reason, detail)
	}
	fields := fieldsOf(all, control)
	if control.IsText() {
		fields = enteredWith(all, control)
	}
	p.planTyping(&step, fields)
	// Filling in its fields may enable a button.
	mayBeEnabled := step.Kind == StepFill && !control.IsText()
	switch {
	case control.Is(TraitDisabled) && !mayBeEnabled:
		return step.skipped(SkipDisabled, "")
	case slices.ContainsFunc(fields, p.lacksSecret):
		return step.skipped(SkipNeedsInput, "its form has a password field, which is typed into only when --field declares its value")
	case control.IsText() && !slices.Contains(step.Fields, control.ID):
		return step.skipped(SkipNeedsInput, "a text field responds to typing, not to a click")
	case control.IsText():
		step.Kind = StepEnter
	case control.Tag == "select":
		step.Kind, step.Option = StepSelect, p.NextOption(control, None)
		if step.Option == None {
			return step.skipped(SkipNeedsInput, "it has no other option that is safe to choose")
		}
	case step.Kind == StepClick && control.Is(TraitInvalidForm):
		return step.skipped(SkipNeedsInput, "the form is not filled in, so the browser refuses to submit it")
	}
	return step
}

// skipped returns a plan as one that will not be carried out.
func (s *Step) skipped(reason, detail string) Step {
	step := *s
	step.Skipped, step.Detail, step.Fields, step.Typed = reason, detail, nil, nil
	return step
}

// planTyping has a step fill in some fields first, if the settings ask for that.
func (p *Planner) planTyping(step *Step, fields []*Control) {
	settings := &p.rec.Settings
	if !settings.FillForms && !slices.ContainsFunc(fields, func(c *Control) bool { return c.Declared != None }) {
		return
	}
	for _, field := range fields {
		value, ok := ValueFor(settings, field)
		if !ok || (field.Tag == "select" && p.safety.dangerous(value)) {
			continue
		}
		if field.IsSecret() {
			value = ""
		}
		step.Kind, step.Fields, step.Typed = StepFill, append(step.Fields, field.ID), append(step.Typed, value)
	}
}

func (p *Planner) lacksSecret(field *Control) bool {
	_, declared := p.rec.Settings.declared(field)
	return field.IsSecret() && !declared
}

// enteredWith returns the fields to fill before pressing Enter in one that no button sends.
func enteredWith(all []*Control, field *Control) []*Control {
	if field.Role != "textbox" || hasSubmitter(all, field) {
		return nil
	}
	others := filter(all, func(c *Control) bool { return c != field && field.Form != "" && c.Form == field.Form && c.isField() })
	return append(others, field)
}

// NextOption returns the first safe option of a select after a given one, or None.
func (p *Planner) NextOption(control *Control, after int32) int32 {
	for i := after + 1; int(i) < len(control.Options); i++ {
		if !p.safety.dangerous(control.Options[i], control.Values[i]) {
			return i
		}
	}
	return None
}

// Next returns the next control to try, or nil when the walk is over.
func (p *Planner) Next() *Target {
	for {
		target := p.pop()
		if target == nil {
			return nil
		}
		step, settings := target.Step, &p.rec.Settings
		switch step.InferredFrom = p.standIn(&step); {
		case step.InferredFrom != None:
		case target.Place.Depth >= settings.MaxDepth:
			step.overBudget("maxDepth", settings.MaxDepth)
		case p.actions >= settings.MaxActions:
			step.overBudget("maxActions", settings.MaxActions)
		default:
			return target
		}
		p.rec.AddStep(step)
	}
}

func (s *Step) overBudget(name string, limit int) {
	s.Limit = fmt.Sprintf("%s (%d)", name, limit)
	s.Skipped, s.Detail = SkipBudget, "the walk reached "+LimitWords(s.Limit)
}

func (p *Planner) pop() *Target {
	for _, queue := range []*[]*Target{&p.novel, &p.repeats} {
		if len(*queue) > 0 {
			target := (*queue)[0]
			*queue = (*queue)[1:]
			return target
		}
	}
	return nil
}

// Abandon records every control that is still waiting as not reached.
func (p *Planner) Abandon(why string) {
	for target := p.pop(); target != nil; target = p.pop() {
		target.Step.Skipped, target.Step.Detail = SkipNotReached, why
		p.rec.AddStep(target.Step)
	}
}

// Finish takes note of a target's tries, and returns the new place that they led to, if any.
func (p *Planner) Finish(target *Target) *Place {
	r := p.rec
	if slices.ContainsFunc(target.Tries, func(id int32) bool { return r.Steps[id].Done() }) {
		p.actions++
	}
	step, outcome := r.Conclude(target.Tries)
	if step == nil {
		return nil
	}
	control := &r.Controls[step.Control]
	if key := control.SharedKey(); key != "" && !outcome.Benign && !control.Is(TraitActive) && !control.leadsTo(outcome.URLBefore) {
		p.shared[key] = append(p.shared[key], step.ID)
	}
	p.planHover(target, step, &outcome)
	if outcome.Kind == NoEffect || (outcome.Held && outcome.Kind != Navigated) || step.Neighbour != None || !r.Retraceable(step, outcome) {
		return nil
	}
	place := p.Beyond(target.Place, step)
	if place != nil && place.State == None && len(p.states) >= r.Settings.MaxStates {
		step.Limit = fmt.Sprintf("maxStates (%d)", r.Settings.MaxStates)
		return nil
	}
	return place
}

// planHover comes back to a navigation link that opened a menu as the pointer arrived, which the click then left behind.
func (p *Planner) planHover(target *Target, step *Step, outcome *Outcome) {
	opensMenu := slices.ContainsFunc(p.rec.changesOf(step.ID, PhaseApproach), func(c *Change) bool {
		return c.Facet == FacetShown && c.Is(TraitControl) && c.Is(TraitFloating)
	})
	if opensMenu && step.Kind == StepClick && (step.NewDocument || outcome.Kind == Navigated) {
		hover := target.Step
		hover.Kind, hover.Target = StepHover, p.targets
		p.targets++
		p.novel = append(p.novel, &Target{Place: target.Place, Step: hover})
	}
}

// Beyond returns the new state or menu that a step shows, or nil.
func (p *Planner) Beyond(from *Place, step *Step) *Place {
	r := p.rec
	place := &Place{State: None, Via: append(slices.Clone(from.Via), step.ID), View: step.After, Depth: from.Depth + 1}
	switch id := r.StateID(step.After); {
	case id == r.StateID(from.View), id == r.StateID(step.Before) && !r.Elsewhere(step):
		place.State, place.Depth, place.nesting = from.State, from.Depth, from.nesting+1
		place.controls = filter(r.Revealed(step), func(c *Control) bool { return !p.offered[offerKey(from, c)] })
		place.dialog = p.newDialog(from, step)
		if (len(place.controls) == 0 && place.dialog == "") || place.nesting > maxNesting {
			return nil
		}
	case p.states[id] || Origin(r.Views[step.After].URL) != p.origin:
		return nil
	default:
		place.controls = r.ControlsOf(step.After)
	}
	return place
}

// newDialog identifies a dialog or menu that a step opened for the first time, which deserves the visual checks even with no control in it.
func (p *Planner) newDialog(from *Place, step *Step) string {
	for _, c := range p.rec.changesOf(step.ID, PhaseWatch) {
		key := fmt.Sprint(from.State, c.Path, Normalize(c.After))
		if c.Facet == FacetShown && c.Is(TraitDialog) && !c.Is(TraitTooltip) && !p.offered[key] {
			return key
		}
	}
	return ""
}

// Revealed returns the controls that a step brought into view or enabled.
func (r *Recording) Revealed(step *Step) []*Control {
	if slices.Equal(r.Views[step.Before].Controls, r.Views[step.After].Controls) {
		return nil
	}
	usable := func(c *Control) string { return fmt.Sprint(r.kindOf(c), c.Is(TraitDisabled)) }
	spare, spots := map[string]int{}, map[string]bool{}
	for _, c := range r.ControlsOf(step.Before) {
		spare[usable(c)]++
		spots[usable(c)+c.Path] = true
	}
	moved := filter(r.ControlsOf(step.After), func(c *Control) bool {
		if spots[usable(c)+c.Path] {
			spare[usable(c)]--
		}
		return !spots[usable(c)+c.Path]
	})
	// A control that only shifted has a namesake in the earlier view that is not yet accounted for.
	return filter(moved, func(c *Control) bool {
		spare[usable(c)]--
		return spare[usable(c)] < 0
	})
}

// Neighbours returns steps that may give a silent control something to do, as
// Next does for Previous: its nearest neighbours that changed the page in place.
func (p *Planner) Neighbours(target *Target, others []*Target) []int32 {
	r := p.rec
	control := &r.Controls[target.Step.Control]
	var steps []int32
	for _, other := range others {
		step, outcome := r.Conclude(other.Tries)
		if other.Place != target.Place || step == nil || !r.staysInPlace(step) {
			continue
		}
		// The filters of one row may keep their choice in the address.
		if outcome.Kind == StateChanged || (outcome.Kind == Navigated && r.Controls[step.Control].Tag == control.Tag) {
			steps = append(steps, step.ID)
		}
	}
	order := r.Views[target.Place.View].Controls
	distance := func(id int32) (levels, places int) {
		neighbour := &r.Controls[r.Steps[id].Control]
		places = slices.Index(order, neighbour.ID) - slices.Index(order, control.ID)
		return depth(control.Path) - depth(commonPath(control.Path, neighbour.Path)), max(places, -places)
	}
	const maxLevels, most = 3, 2
	steps = filter(steps, func(id int32) bool { levels, _ := distance(id); return levels <= maxLevels })
	slices.SortStableFunc(steps, func(a, b int32) int {
		levelsA, placesA := distance(a)
		levelsB, placesB := distance(b)
		return cmp.Or(levelsA-levelsB, placesA-placesB)
	})
	return steps[:min(len(steps), most)]
}

// staysInPlace reports whether a step, with no other before it, leaves the same state open to the next input.
func (r *Recording) staysInPlace(step *Step) bool {
	return step.Neighbour == None && step.Kind != StepHover && !step.NewDocument &&
		!r.OpensLayer(step) && r.StateID(step.Before) == r.StateID(step.After)
}
