package graph

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/walk"
)

// An app is a model of a site, by the names of its screens. The entry page is "/".
type app map[string]page

type page struct {
	// path is the screen's name unless it is given.
	path, heading, text string
	// loads is a request that it makes on arrival, as "STATUS METHOD PATH".
	loads    string
	controls []control
}

type control struct {
	name, id string
	// to is the screen that it leads to, and says the text that it shows.
	to, says string
	// sends is its request, as "STATUS METHOD PATH".
	sends string
}

const origin = "http://app.test"

// visitor drives the real planner over a model.
type visitor struct {
	app
	*walk.Recording
	planner *walk.Planner
	screens map[*walk.Place]string
	actions int32
}

func (a app) walk(maxActions int) *Graph {
	v := visitor{app: a, Recording: &walk.Recording{Settings: walk.Defaults()}, screens: map[*walk.Place]string{}}
	v.Settings.BaseURL, v.Settings.MaxActions = origin, maxActions
	load := v.begin(walk.NewStep(walk.StepLoad), v.view("/", ""), v.view("/", ""))
	v.request(a["/"].loads, load.WaitAction)
	v.AddStep(load)
	v.planner, _ = walk.NewPlanner(v.Recording)
	v.open(v.planner.Entry(), "/")
	for target := v.planner.Next(); target != nil; target = v.planner.Next() {
		v.try(target)
	}
	g := Build(v.Recording)
	g.PagereelVersion = "1"
	return g
}

func (v *visitor) address(screen string) string { return origin + cmp.Or(v.app[screen].path, screen) }

func (v *visitor) view(screen, message string) int32 {
	p := v.app[screen]
	words, controls := []string{"The tea shop", p.heading, p.text, message}, []walk.Control{}
	for i, c := range p.controls {
		found := walk.Control{
			Role: "button", Tag: "button", Name: c.name, Path: fmt.Sprint("html/body/button:", i), Declared: walk.None,
			Selector: fmt.Sprintf("body > button:nth-of-type(%d)", i+1), Listeners: []string{"click"},
		}
		if c.id != "" {
			found.Selector = "#" + c.id
		}
		if c.to != "" && v.address(c.to) != v.address(screen) {
			found.Role, found.Href = "link", v.address(c.to)
		}
		words, controls = append(words, c.name), append(controls, found)
	}
	view := walk.View{URL: v.address(screen), Text: strings.Join(strings.Fields(strings.Join(append(words, "© 2026 Tea"), " ")), " ")}
	if p.heading != "" {
		view.Headings = []string{p.heading}
	}
	return v.AddView(view, controls)
}

func (v *visitor) begin(step walk.Step, before, after int32) walk.Step {
	step.Page, step.Before, step.After = walk.PageFresh, before, after
	step.FirstAction, step.WaitAction, step.LastAction = v.actions, v.actions+1, v.actions+1
	v.actions += 2
	return step
}

func (v *visitor) request(line string, action int32) {
	r := format.Resource{Action: action, Type: "fetch"}
	if _, err := fmt.Sscan(line, &r.Status, &r.Method, &r.URL); err != nil {
		return
	}
	if r.URL = origin + r.URL; r.Status == 0 {
		r.Status, r.Failure = walk.None, "net::ERR_CONNECTION_REFUSED"
	}
	v.Resources = append(v.Resources, r)
}

func (v *visitor) open(place *walk.Place, screen string) {
	v.screens[place] = screen
	idle := v.begin(walk.NewStep(walk.StepIdle), place.View, place.View)
	idle.Visit = int32(len(v.screens))
	v.planner.Open(place, idle, nil)
}

func (v *visitor) try(target *walk.Target) {
	from := v.screens[target.Place]
	var used control
	for i, found := range v.ControlsOf(target.Place.View) {
		if found.ID == target.Step.Control {
			used = v.app[from].controls[i]
		}
	}
	to := cmp.Or(used.to, from)
	step := v.begin(target.Step, target.Place.View, v.view(to, used.says))
	step.NewDocument = v.address(to) != v.address(from)
	v.request(used.sends, step.FirstAction)
	var changes []walk.Change
	if to != from {
		v.request(v.app[to].loads, step.WaitAction)
	}
	if shown := cmp.Or(used.says, v.app[used.to].heading); shown != "" {
		changes = append(changes, walk.Change{Phase: walk.PhaseWatch, Path: "html/body/p:1", Facet: walk.FacetText, After: shown, Traits: []string{walk.TraitDirect}})
	}
	target.Tries = append(target.Tries, v.AddStep(step, changes...))
	if place := v.planner.Finish(target); place != nil {
		v.open(place, to)
	}
}
