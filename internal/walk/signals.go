package walk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/web/address"
)

// Request is a request that an action caused.
type Request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	// Status is nil when no answer came.
	Status *int32 `json:"status"`
}

// signals is what a step caused outside the page's own tree.
type signals struct {
	requests []Request
	// Faults are errors whatever the user saw; refusals and injected failures only if the user saw nothing.
	faults, refusals, injected []string
	exceptions, consoleErrors  []string
	// thrown holds the exceptions of the input's own handlers, which had awaited no request.
	thrown []string
	// inBrowser is the first thing that happened in the browser around the page.
	inBrowser cause
	// announced is true when the user was shown a native dialog.
	announced bool
	// prompt is true when any of this began with the input itself.
	prompt bool
	// busyCanvas is true when the page draws on a canvas all the time, which could hide an effect.
	busyCanvas bool
	// blocked is true when isolation stopped a request.
	blocked bool
}

// Pictures, fonts and styles load because something came into view, so they show nothing by themselves.
var passiveTypes = []string{"image", "font", "stylesheet", "manifest", "prefetch", "preflight", "cspviolationreport", "texttrack"}

func (r *Recording) signalsOf(step *Step, n noise) signals {
	var s signals
	for _, request := range r.requestsOf(step) {
		s.blocked = s.blocked || request.Tool == format.ToolBlocked
		if step.causedRequest(request, n) {
			s.prompt = s.prompt || step.isDirect(request.Action) || r.submitted(step, request)
			s.addRequest(request)
		}
	}
	for _, event := range r.eventsOf(step) {
		r.weighEvent(&s, step, event, n)
	}
	return s
}

// isDirect reports whether something happened while the step's input was being given.
func (s *Step) isDirect(action int32) bool { return action < s.WaitAction }

func (s *Step) causedRequest(request *format.Resource, n noise) bool {
	switch {
	case isPassive(request):
		return false
	case s.isDirect(request.Action):
		return true
	case n.polls(request):
		return false
	case s.NewDocument && request.Type != "document":
		// How a document copes with its own requests is not the doing of the control that loaded it.
		return request.Status >= 500 && request.Tool == ""
	}
	return true
}

// submitted reports whether a request sends the form of a step's button. That takes a task of its own, but no leftover timer does it.
func (r *Recording) submitted(step *Step, request *format.Resource) bool {
	return request.Type == "document" && request.Method != "GET" && step.Control != None && r.Controls[step.Control].Is(TraitSubmit)
}

// weighEvent adds an event to a step's signals, if it is that step's doing.
func (r *Recording) weighEvent(s *signals, step *Step, event *format.Event, n noise) {
	// Drawing follows real frames, so its timing says nothing of its cause.
	drawing := event.Type == format.EventCall && strings.Contains(event.Name, "canvas")
	direct := step.isDirect(event.Action) && !drawing
	switch {
	case slices.Contains(event.Flags, "tool"):
	case !direct && n.signals[eventKey(event)]:
		s.busyCanvas = s.busyCanvas || drawing
	case r.followsPointer(event, step):
	case step.NewDocument && !direct && (event.Type == format.EventCall || event.Type == format.EventStorage):
		// Any load of that document does this.
	case event.Type == format.EventException:
		r.weighException(s, event, direct)
	case event.Type == format.EventConsole && event.Name == "error":
		s.consoleErrors = append(s.consoleErrors, firstLine(event.Text))
	default:
		s.addEffect(event, direct)
	}
}

func (r *Recording) weighException(s *signals, event *format.Event, direct bool) {
	// A handler that throws at once has awaited no request. One that was blocked beside it is an error report, most likely.
	awaited := !direct || strings.Contains(event.Text, "(in promise)") || strings.Contains(event.Text, "NetworkError")
	if (s.blocked && awaited) || r.lacksBlockedScript(event) {
		s.inBrowser = cmp.Or(s.inBrowser, because(ReasonNeedsBlocked))
		return
	}
	line := "uncaught " + strings.TrimPrefix(firstLine(event.Text), "Uncaught ")
	s.exceptions = append(s.exceptions, line)
	s.prompt = s.prompt || direct
	if !awaited {
		s.thrown = append(s.thrown, line)
	}
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func isPassive(request *format.Resource) bool {
	return slices.Contains(passiveTypes, request.Type) || strings.HasPrefix(request.URL, "data:") ||
		(request.Type == "other" && request.Initiator != "script")
}

// lacksBlockedScript reports whether an exception may be for want of a script that isolation kept out.
func (r *Recording) lacksBlockedScript(exception *format.Event) bool {
	return strings.Contains(exception.Text, "is not defined") && slices.ContainsFunc(r.Resources, func(request format.Resource) bool {
		return request.Tool == format.ToolBlocked && request.Type == "script" && request.Action <= exception.Action
	})
}

// blockedScript returns the origin of a script that isolation kept from the document of a step, or "".
func (r *Recording) blockedScript(step *Step) string {
	origin := ""
	for _, request := range r.Resources {
		switch {
		case request.Action > step.LastAction:
		case request.Type == "document" && request.TopFrame && request.Tool == "" && !request.Canceled:
			origin = ""
		case request.Type == "script" && request.Tool == format.ToolBlocked && !address.IsBystander(request.URL):
			origin = cmp.Or(origin, Origin(request.URL))
		}
	}
	return origin
}

func (s *signals) addRequest(request *format.Resource) {
	entry, answer := Request{Method: request.Method, URL: request.URL}, request.Failure
	if status := request.Status; status != None {
		entry.Status, answer = &status, fmt.Sprint(status)
	}
	s.requests = append(s.requests, entry)
	line := answer + " " + request.Method + " " + request.URL
	switch {
	case request.Tool == format.ToolBlocked, request.Tool == format.ToolHeld:
	case request.Tool == format.ToolInjected:
		s.injected = append(s.injected, line)
	case request.Status >= 500:
		s.faults = append(s.faults, line)
	case isRefused(request):
		s.refusals = append(s.refusals, line)
	}
}

func (s *signals) addEffect(event *format.Event, direct bool) {
	effect := effectOf(event)
	if effect.reason == NoReason {
		return
	}
	s.inBrowser = cmp.Or(s.inBrowser, effect)
	s.announced = s.announced || event.Type == format.EventDialog
	s.prompt = s.prompt || direct
}

// effectOf says what an event did in the browser around the page, if anything.
func effectOf(event *format.Event) cause {
	switch event.Type {
	case format.EventDialog:
		dialog := event.Name + " " + quote(firstLine(event.Text))
		if event.Name == "alert" {
			return cause{ReasonAlerted, dialog}
		}
		return cause{ReasonAsked, dialog}
	case format.EventDownload:
		return because(ReasonDownloaded)
	case format.EventPopup:
		return because(ReasonOpenedWindow)
	case format.EventFileChooser:
		return because(ReasonOpenedFileChooser)
	case format.EventStorage:
		return because(ReasonStored)
	case format.EventCall:
		return cause{ReasonCalledBrowser, event.Name}
	}
	return cause{}
}
