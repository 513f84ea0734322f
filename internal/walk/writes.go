package walk

import (
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/safety"
)

// holding is what a step had held back from the server.
type holding struct {
	// write is the first request whose answer the page may be waiting for, and report the first that only tells of the click.
	write, report *format.Event
	// prompt is true when the input itself made the write.
	prompt bool
}

func (r *Recording) holdingOf(step *Step, n noise) holding {
	var h holding
	for _, event := range r.eventsOf(step) {
		direct := step.isDirect(event.Action)
		switch {
		case event.Type != format.EventWrite || !slices.Contains(event.Flags, format.FlagHeld):
		case !direct && n.signals[eventKey(event)]:
		case slices.Contains(event.Flags, format.FlagReport):
			if h.report == nil {
				h.report = event
			}
		case h.write == nil:
			h.write, h.prompt = event, direct
		}
	}
	return h
}

// HoldsWrite reports whether a step left the page waiting for an answer that will never come.
func (r *Recording) HoldsWrite(step *Step) bool {
	return r.holdingOf(step, r.noiseAround(step)).write != nil
}

// Arrived reports whether a step followed a link to the other page that it names.
func (r *Recording) Arrived(step *Step) bool {
	link, from, to := &r.Controls[step.Control], r.Views[step.Before].URL, r.Views[step.After].URL
	return link.Role == "link" && link.leadsTo(to) && !SameAddress(from, to)
}

// classifyHeld judges a step whose write was held. What the page did without an answer says nothing of the app.
func (r *Recording) classifyHeld(step *Step, s signals, h holding) Outcome {
	o := r.outcomeOf(step, signals{requests: s.requests})
	o.hold(h.write)
	switch {
	case len(s.thrown) > 0:
		o.fail(s.thrown[0])
		o.ConsoleErrors = s.thrown
	case r.Arrived(step):
		o.Kind = Navigated
	}
	// A late write may be an earlier step's, and so may the doubt that kept a harmless one back.
	doubted := r.Settings.AllowWrites || o.Kind == Error
	o.Unsure = step.Page != PageFresh && (!h.prompt || (step.Page == PageUsed && doubted))
	return o
}

// noteReport marks the outcome of a step that told some service of the click. Where the page
// went on to show another screen or more controls, it had no need of an answer.
func (r *Recording) noteReport(o *Outcome, step *Step, report *format.Event) {
	opens := r.StateID(step.Before) != r.StateID(step.After) || len(r.Revealed(step)) > 0 || r.OpensLayer(step)
	if o.Kind == NetworkOnly || (o.Kind == StateChanged && !opens) {
		o.hold(report)
	}
}

func (o *Outcome) hold(write *format.Event) {
	o.set(NetworkOnly, cause{ReasonWriteHeld, write.Name + " " + write.URL})
	o.Held = true
}

// Sends reports whether a step's input sent something to the server.
func (r *Recording) Sends(step *Step) bool {
	posts := func(request *format.Resource) bool {
		return step.isDirect(request.Action) && request.Method != "GET" && request.Tool == ""
	}
	sent := func(event *format.Event) bool {
		return event.Type == format.EventWrite && !slices.Contains(event.Flags, format.FlagHeld)
	}
	return slices.ContainsFunc(r.requestsOf(step), posts) || slices.ContainsFunc(r.eventsOf(step), sent)
}

// Writes reports whether a step's input stored something in the browser or sent something to the server.
func (r *Recording) Writes(step *Step) bool {
	return r.Sends(step) || slices.ContainsFunc(r.eventsOf(step), func(event *format.Event) bool {
		return step.isDirect(event.Action) && event.Type == format.EventStorage && r.Controls[step.Control].Href == ""
	})
}

// StoresAfter reports whether the page has stored something in the browser since an action ended.
func (r *Recording) StoresAfter(action int32) bool {
	return slices.ContainsFunc(r.Events, func(e format.Event) bool { return e.Action > action && e.Type == format.EventStorage })
}

// SignsIn reports whether a step submits a sign-in form with the password that the user declared for it.
func (r *Recording) SignsIn(step *Step) bool {
	passwords, others := 0, 0
	for _, id := range step.Fields {
		switch field := &r.Controls[id]; {
		case field.Type == "password" && field.Declared != None && !newPassword.MatchString(field.Hints):
			passwords++
		case field.IsText():
			others++
		}
	}
	return passwords == 1 && others <= 2
}

var newPassword = regexp.MustCompile(`(?i)new[-_ ]?pass`)

// AllWrites lists what the walk's input made the app send, or try to.
func (r *Recording) AllWrites() []safety.Write {
	writes := []safety.Write{}
	for i := range r.Events {
		write, ok := safety.WriteOf(&r.Events[i])
		if !ok {
			continue
		}
		causes := func(s Step) bool { return s.Control != None && s.Covers(r.Events[i].Action) }
		if at := slices.IndexFunc(r.Steps, causes); at >= 0 {
			if write.Held && r.Steps[at].Done() && r.Classify(&r.Steps[at]).Unsure {
				continue // The control was tried again on a fresh page.
			}
			write.Source = r.Controls[r.Steps[at].Control].Label()
		}
		switch {
		case write.Held && write.Destructive:
			write.SentBy = "--allow-dangerous"
		case write.Held:
			write.SentBy = "--allow-writes"
		}
		writes = safety.Tally(writes, write)
	}
	return writes
}
