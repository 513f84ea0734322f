package walk

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/pagereel/pagereel/internal/format"
)

// Recording is everything that verdicts on a walk are made from.
type Recording struct {
	Settings Settings
	Views    []View
	Controls []Control
	Steps    []Step
	// Changes ascend by step.
	Changes   []Change
	Resources []format.Resource
	Events    []format.Event

	viewIDs, controlIDs                map[string]int32
	stateIDs, structures, controlKinds map[int32]string
}

// Read returns the recording that a walk's capture holds.
func Read(reader *format.Reader) (*Recording, error) {
	if reader.Manifest.Kind != format.KindWalk {
		return nil, fmt.Errorf("%s is a %s, not a walk", reader.Name, reader.Manifest.Kind)
	}
	// A walk that does not say otherwise was made with writes.
	r := &Recording{Settings: Settings{AllowWrites: true}}
	err := errors.Join(
		read(reader, Views, &r.Views), read(reader, Controls, &r.Controls),
		read(reader, Steps, &r.Steps), read(reader, Changes, &r.Changes),
		read(reader, format.Resources, &r.Resources), read(reader, format.Events, &r.Events),
	)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(json.Unmarshal(reader.Manifest.Walk, &r.Settings), r.validate()); err != nil {
		return nil, fmt.Errorf("%s: %w", reader.Name, err)
	}
	r.deriveTraits()
	r.recoverStrays()
	return r, nil
}

func read[R any](reader *format.Reader, table format.Table[R], rows *[]R) (err error) {
	*rows, err = format.Read(reader, table)
	return err
}

// AddTo adds the walk's own tables to a capture that is being written.
func (r *Recording) AddTo(w *format.Writer) {
	format.Add(w, Views, r.Views)
	format.Add(w, Controls, r.Controls)
	format.Add(w, Steps, r.Steps)
	format.Add(w, Changes, r.Changes)
}

// validate checks every reference, so that an altered capture is an error and not a panic.
func (r *Recording) validate() error {
	if len(r.Steps) == 0 || r.Steps[0].Kind != StepLoad {
		return errors.New("the walk does not start with the entry page")
	}
	for i, control := range r.Controls {
		if len(control.Options) != len(control.Values) || !optional(len(r.Settings.Fields), control.Declared) {
			return fmt.Errorf("%s: row %d is inconsistent", Controls.File(), i)
		}
	}
	for i, view := range r.Views {
		if !within(len(r.Controls), view.Controls...) {
			return fmt.Errorf("%s: row %d refers to a control that does not exist", Views.File(), i)
		}
	}
	for i := range r.Steps {
		if !r.validStep(i) {
			return fmt.Errorf("%s: row %d refers to a row that does not exist", Steps.File(), i)
		}
	}
	return nil
}

func (r *Recording) validStep(i int) bool {
	s := &r.Steps[i]
	if int(s.ID) != i || !r.validPath(s) || !optional(len(r.Views), s.Before, s.After, s.StrayedTo) {
		return false
	}
	switch {
	case s.Done() && (s.After == None || s.Before == None):
		return false
	case s.Kind != StepLoad && !r.validPlace(s):
		return false
	case s.Kind == StepLoad, s.Kind == StepIdle:
		return s.Done() && s.Control == None
	}
	return r.validInput(s)
}

// validPath reports whether the steps that a step builds on came before it, and used a control.
func (r *Recording) validPath(s *Step) bool {
	if !within(int(s.ID), s.Via...) || !optional(int(s.ID), s.Neighbour, s.InferredFrom) {
		return false
	}
	return !slices.ContainsFunc(append([]int32{s.Neighbour, s.InferredFrom}, s.Via...), func(id int32) bool {
		return id != None && (r.Steps[id].Control == None || !r.Steps[id].Done())
	})
}

func (r *Recording) validPlace(s *Step) bool {
	return within(int(s.ID)+1, s.State, s.Place) && r.Steps[s.State].Kind == StepIdle && r.Steps[s.Place].Kind == StepIdle
}

func (r *Recording) validInput(s *Step) bool {
	return within(len(r.Controls), s.Control) && within(len(r.Controls), s.Fields...) &&
		len(s.Fields) == len(s.Typed) && optional(len(r.Controls[s.Control].Options), s.Option)
}

func within(count int, ids ...int32) bool {
	for _, id := range ids {
		if id < 0 || int(id) >= count {
			return false
		}
	}
	return true
}

func optional(count int, ids ...int32) bool {
	for _, id := range ids {
		if id != None && !within(count, id) {
			return false
		}
	}
	return true
}

// Done reports whether the step was carried out.
func (s *Step) Done() bool { return s.Skipped == "" && s.InferredFrom == None }

// AddControl stores a control, unless an equal one is stored, and returns its id.
func (r *Recording) AddControl(control Control) int32 {
	if r.controlIDs == nil {
		r.controlIDs = map[string]int32{}
	}
	control.deriveTraits()
	id := intern(&r.Controls, r.controlIDs, control)
	r.Controls[id].ID = id
	return id
}

// AddView stores a reading of the screen, unless an equal one is stored, and returns its id. The controls follow those that it lists.
func (r *Recording) AddView(view View, controls []Control) int32 {
	for _, control := range controls {
		view.Controls = append(view.Controls, r.AddControl(control))
	}
	if r.viewIDs == nil {
		r.viewIDs = map[string]int32{}
	}
	id := intern(&r.Views, r.viewIDs, view)
	r.Views[id].ID = id
	return id
}

func intern[R any](rows *[]R, ids map[string]int32, row R) int32 {
	key := fmt.Sprintf("%#v", row)
	id, known := ids[key]
	if !known {
		id = int32(len(*rows))
		ids[key], *rows = id, append(*rows, row)
	}
	return id
}

// AddStep stores a step and what changed during it, and returns its id.
func (r *Recording) AddStep(step Step, changes ...Change) int32 {
	step.ID = int32(len(r.Steps))
	r.Steps = append(r.Steps, step)
	r.addChanges(changes)
	return step.ID
}

// SetChanges replaces what changed in one phase of the latest step.
func (r *Recording) SetChanges(phase string, changes []Change) {
	r.Changes = slices.DeleteFunc(r.Changes, func(c Change) bool { return int(c.Step) == len(r.Steps)-1 && c.Phase == phase })
	r.addChanges(changes)
}

func (r *Recording) addChanges(changes []Change) {
	for _, change := range changes {
		change.Step = int32(len(r.Steps) - 1)
		change.deriveTraits()
		r.Changes = append(r.Changes, change)
	}
}

// ControlsOf returns the controls of a view.
func (r *Recording) ControlsOf(view int32) []*Control {
	controls := make([]*Control, len(r.Views[view].Controls))
	for i, id := range r.Views[view].Controls {
		controls[i] = &r.Controls[id]
	}
	return controls
}

func (r *Recording) changesOf(step int32, phase string) []*Change {
	var changes []*Change
	first := sort.Search(len(r.Changes), func(i int) bool { return r.Changes[i].Step >= step })
	for i := first; i < len(r.Changes) && r.Changes[i].Step == step; i++ {
		if r.Changes[i].Phase == phase {
			changes = append(changes, &r.Changes[i])
		}
	}
	return changes
}

// Covers reports whether an action is part of the step.
func (s *Step) Covers(action int32) bool { return s.FirstAction <= action && action <= s.LastAction }

func (r *Recording) requestsOf(step *Step) []*format.Resource {
	return during(step, r.Resources, func(request *format.Resource) int32 { return request.Action })
}

func (r *Recording) eventsOf(step *Step) []*format.Event {
	return during(step, r.Events, func(event *format.Event) int32 { return event.Action })
}

// during returns the rows whose actions are part of a step.
func during[R any](step *Step, rows []R, actionOf func(*R) int32) []*R {
	var found []*R
	for i := range rows {
		if step.Covers(actionOf(&rows[i])) {
			found = append(found, &rows[i])
		}
	}
	return found
}
