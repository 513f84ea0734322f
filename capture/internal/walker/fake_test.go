package walker

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/clock/clocktest"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/walk"
)

const origin = "http://app.test"

// app maps each heading to the controls under it. The entry page's heading is "Home".
type app map[string][]widget

// widget is a button, or with href a link that loads another document.
type widget struct {
	name, href string
	click      func(*fake)
}

// sight is what a fake shows.
type sight struct{ path, heading, message string }

// fake is a browser that shows an app. A control's place in its list is its y on the screen.
type fake struct {
	*clocktest.Page
	app app
	sight
	// loads lists the paths that the driver loaded, and clicks the names of what it clicked.
	loads, clicks []string

	blank bool
	// beforeClick is where TurnBack leads.
	beforeClick sight
	// watched is the sight and the document at the start of the watch, and firstChangeMS when it was first redrawn.
	watched struct {
		sight
		document               int
		startMS, firstChangeMS float64
	}
}

// show swaps the screen within the document, as a tab or a wizard does.
func show(heading string) func(*fake) {
	return func(f *fake) { f.redraw(sight{path: f.path, heading: heading}) }
}

// route swaps the screen and the address, as a router does.
func route(heading string) func(*fake) {
	return func(f *fake) { f.redraw(sightOf("/" + heading)) }
}

func say(message string) func(*fake) {
	return func(f *fake) { f.redraw(sight{f.path, f.heading, message}) }
}

func crash(f *fake) { f.End(chrome.ErrCrashed) }

// sightOf is what a load of a path shows: the screen that it names.
func sightOf(path string) sight {
	if path == "/" {
		return sight{path: path, heading: "Home"}
	}
	return sight{path: path, heading: path[1:]}
}

func (f *fake) redraw(next sight) {
	if f.sight == f.watched.sight {
		f.watched.firstChangeMS = f.Log.Now().PageMS - f.watched.startMS
	}
	f.sight = next
	f.Present.Mutations++
}

func (f *fake) Status() status {
	return status{document: f.Present.Documents, blank: f.blank, ended: f.Err()}
}

func (f *fake) Navigate(address string) error {
	if f.Err() != nil {
		return f.Err()
	}
	path := strings.TrimPrefix(address, origin)
	f.loads = append(f.loads, path)
	f.open(path)
	return nil
}

func (f *fake) open(path string) {
	f.Load()
	f.sight, f.blank = sightOf(path), false
}

func (f *fake) Replace() error {
	f.Revive()
	f.sight, f.blank = sight{}, true
	return nil
}

func (f *fake) Begin(kind, _, _ string) int32 {
	return f.Log.Begin(record.NewAction(format.OriginWalk, kind), format.None)
}

func (f *fake) Supervise(_ intent, give func() error) error { return give() }

func (f *fake) ClickInPlace(_, y float64) error {
	w := f.app[f.heading][int(y)]
	f.clicks, f.beforeClick = append(f.clicks, w.name), f.sight
	switch {
	case w.href != "":
		f.open(w.href)
	case w.click != nil:
		w.click(f)
	}
	return f.Err()
}

func (f *fake) TurnBack() error {
	f.sight = f.beforeClick
	return f.Err()
}

func (f *fake) Look(rec *walk.Recording) (int32, error) {
	var controls []walk.Control
	for i, w := range f.app[f.heading] {
		c := walk.Control{Role: "button", Tag: "button", Type: "button", Name: w.name, Declared: walk.None}
		if w.href != "" {
			c.Role, c.Tag, c.Type, c.Href = "link", "a", "", origin+w.href
		} else {
			c.Listeners, c.Wiring = []string{"click"}, "click@"+w.name
		}
		c.Path, c.Selector = fmt.Sprintf("html/body/main/%s:%d", c.Tag, i), fmt.Sprintf("main > :nth-child(%d)", i+1)
		controls = append(controls, c)
	}
	return rec.AddView(walk.View{URL: origin + f.path, Headings: []string{f.heading}, Text: f.text()}, controls), f.Err()
}

func (s sight) text() string { return s.heading + " " + s.message }

func (f *fake) Aim(control *walk.Control) (probe.Sighting, error) {
	at := slices.IndexFunc(f.app[f.heading], func(w widget) bool { return w.name == control.Name })
	return probe.Sighting{Found: at >= 0, Reachable: at >= 0, Y: float64(at)}, f.Err()
}

func (f *fake) Watch(probe.Baseline) ([]walk.Change, error) {
	f.watched.sight, f.watched.document, f.watched.startMS = f.sight, f.Present.Documents, f.Log.Now().PageMS
	return nil, f.Err()
}

func (f *fake) Changes() ([]walk.Change, error) {
	if f.sight == f.watched.sight || f.Present.Documents != f.watched.document {
		return nil, f.Err()
	}
	return []walk.Change{{
		Phase: walk.PhaseWatch, Path: "html/body/main/p", Facet: walk.FacetText, Before: f.watched.text(), After: f.text(),
		FirstMS: f.watched.firstChangeMS, LastMS: f.watched.firstChangeMS, Times: 1,
	}}, f.Err()
}

// The app has no storage, fields, keys, hover styles or transitions.

func (f *fake) NewVisit()                           {}
func (f *fake) Observe() error                      { return f.Err() }
func (f *fake) KeepStorage() error                  { return f.Err() }
func (f *fake) Forget(string) error                 { return f.Err() }
func (f *fake) MoveMouse(_, _ float64) error        { return f.Err() }
func (f *fake) MoveMouseAway() error                { return f.Err() }
func (f *fake) ClickAside() error                   { return f.Err() }
func (f *fake) Press(string) error                  { return f.Err() }
func (f *fake) Fill(string, bool) error             { return f.Err() }
func (f *fake) Choose(string) error                 { return f.Err() }
func (f *fake) Blur() error                         { return f.Err() }
func (f *fake) ClickFate() (probe.ClickFate, error) { return probe.ClickFate{}, f.Err() }

func (f *fake) Residue() ([]walk.Change, error) { return nil, f.Err() }
func (f *fake) Unwatch() error                  { return f.Err() }
func (f *fake) WentBack() (bool, error)         { return false, f.Err() }
func (f *fake) DrawFrame() error                { return f.Err() }
func (f *fake) AwaitsFrame() (bool, error)      { return false, f.Err() }
func (f *fake) EndTransitions() (bool, error)   { return false, f.Err() }
