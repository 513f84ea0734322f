package walk

import (
	"testing"

	"github.com/pagereel/pagereel/internal/format"
)

func TestSilenceIsAFaultUnlessTheRuleExcusesIt(t *testing.T) {
	listens := []string{"click"}
	tried := Hindsight{Tries: []int32{2}}
	opener := Hindsight{Tries: []int32{2}, OpensState: true}
	undo := Control{Name: "Undo", Listeners: listens}
	chart := Control{Name: "June", Listeners: listens, Traits: []string{TraitPlain}}
	for name, c := range map[string]struct {
		control       Control
		kind          string
		known         Hindsight
		blockedScript bool
		want          Reason
		fault         bool
	}{
		"dead":                     {known: tried, want: ReasonDead, fault: true},
		"greyed":                   {control: Control{Traits: []string{TraitGreyed}}, want: ReasonLooksInert},
		"a chart, during the walk": {control: chart, want: ReasonDead, fault: true},
		"a chart, after it":        {control: chart, known: tried, want: ReasonOnlyListens},
		"the active tab":           {control: Control{Traits: []string{TraitActive}}, want: ReasonAlreadyActive},
		"a link to this page":      {control: Control{Role: "link", Href: site}, want: ReasonAlreadyThere},
		"a form's reset":           {control: Control{Type: "reset", Form: "form"}, want: ReasonNothingToReset},
		"back to top":              {control: Control{Name: "Back to top"}, want: ReasonAlreadyAtTop},
		"undo, during the walk":    {control: undo, want: ReasonDead, fault: true},
		"undo, after it":           {control: undo, known: tried, want: ReasonNothingToUndo},
		"the opener of its state":  {known: opener, want: ReasonAlreadyOpen},
		"hold to record":           {control: Control{Name: "Hold to record", Wiring: "a"}, want: ReasonWantsHold},
		"the same, unwired":        {control: Control{Name: "Hold to record"}, want: ReasonDead, fault: true},
		"an order put on hold":     {control: Control{Name: "Put on hold", Wiring: "a"}, want: ReasonDead, fault: true},
		"a field":                  {kind: StepEnter, want: ReasonReadElsewhere},
		"a select in a form":       {kind: StepSelect, control: Control{Form: "form"}, want: ReasonAwaitsSubmit},
		"a select marked active":   {kind: StepSelect, control: Control{Traits: []string{TraitActive}}, want: ReasonChoiceIgnored, fault: true},
		"without its script":       {known: tried, blockedScript: true, want: ReasonScriptBlocked},

		"active and greyed":            {control: Control{Traits: []string{TraitGreyed, TraitActive}}, want: ReasonAlreadyActive},
		"undo without its script":      {control: undo, known: tried, blockedScript: true, want: ReasonNothingToUndo},
		"an opener without its script": {known: opener, blockedScript: true, want: ReasonScriptBlocked},
	} {
		r := clicked(PageFresh, nil, nil)
		r.Controls[0] = c.control
		if c.kind != "" {
			r.Steps[2].Kind = c.kind
		}
		if c.blockedScript {
			r.Resources = []format.Resource{{Type: "script", URL: "http://cdn.test/app.js", Tool: format.ToolBlocked}}
		}
		if got := r.Judge(&r.Steps[2], c.known); got.Reason != c.want || got.Broken() != c.fault {
			t.Errorf("%s: got %+v, want %q", name, got, reasons[c.want].sentence)
		}
	}
}
