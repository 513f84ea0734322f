package walk

import "testing"

func TestAControlThatActsOnASelectionNeedsOne(t *testing.T) {
	list := Control{Tag: "select", Path: "html/body/div/div/select", Options: []string{"Oak"}, Selection: SelectionNone}
	with := func(alter func(*Control)) Control { c := list; alter(&c); return c }
	row := Control{Role: "checkbox", Path: "html/body/div/table/tbody/tr:2/td/input", Selection: SelectionNone}
	setting := Control{Role: "checkbox", Path: "html/body/div/label/input", Selection: SelectionNone}
	for name, c := range map[string]struct {
		button                     string
		beside                     Control
		unwired, prepared, excused bool
	}{
		"beside a list":              {button: "Choose", beside: list, excused: true},
		"an arrow":                   {button: "→", beside: list, excused: true},
		"beside rows":                {button: "Move to folder", beside: row, excused: true},
		"it names the selection":     {button: "Export selected", beside: setting, excused: true},
		"all of an empty list":       {button: "Choose all", beside: with(func(c *Control) { c.Options = nil }), excused: true},
		"all of a full list":         {button: "Choose all", beside: list},
		"beside a setting":           {button: "Add", beside: setting},
		"adding to a list of rows":   {button: "Add", beside: row},
		"another verb":               {button: "Print", beside: list},
		"with no listener":           {button: "Choose", beside: list, unwired: true},
		"silent after a choice too":  {button: "Choose", beside: list, prepared: true},
		"something was selected":     {button: "Choose", beside: with(func(c *Control) { c.Selection = "some" })},
		"no selection is on record":  {button: "Choose", beside: with(func(c *Control) { c.Selection = "" })},
		"a list far from the button": {button: "Choose", beside: with(func(c *Control) { c.Path = "html/body/aside/select" })},
	} {
		r := clicked(PageFresh, nil, nil)
		r.Controls[0] = Control{Role: "button", Name: c.button, Path: "html/body/div/div:2/ul/li/button"}
		if !c.unwired {
			r.Controls[0].Listeners = []string{"click"}
		}
		r.Controls, r.Views[0].Controls = append(r.Controls, c.beside), []int32{1, 0}
		tries := []int32{2}
		if c.prepared {
			choice, again := r.Steps[2], r.Steps[2]
			choice.Control = 1
			again.Neighbour = r.AddStep(choice)
			tries = append(tries, r.AddStep(again))
		}
		got := r.Judge(&r.Steps[2], Hindsight{Tries: tries})
		if (got.Reason == ReasonNothingSelected) != c.excused || got.Broken() == c.excused {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
