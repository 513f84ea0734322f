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
	// effect describes the first thing that happened in the browser around the page.
	effect string
	// announced is true when the user was shown a native dialog.
	announced bool
	// prompt is true when any of this began with the input itself.
	prompt bool
	// masked is true when the page draws on a canvas all the time, which could hide an effect.
	masked bool
}

// Pictures, fonts and styles load because something came into view, so they show nothing by themselves.
var passiveTypes = []string{"image", "font", "stylesheet", "manifest", "prefetch", "preflight", "cspviolationreport", "texttrack"}

func (r *Recording) signalsOf(step *Step, n noise) signals {
	var s signals
	blocked, control := false, &Control{}
	if step.Control != None {
		control = &r.Controls[step.Control]
	}
	for _, request := range r.requestsOf(step) {
		direct := request.Action < step.WaitAction
		blocked = blocked || request.Tool == format.ToolBlocked
		if isPassive(request) || !direct && n.polls(request) {
			continue
		}
		if step.NewDocument && !direct && request.Type != "document" && (request.Status < 500 || request.Tool != "") {
			continue // How a document copes with its own requests is not the doing of the control that loaded it.
		}
		// A form is submitted in a task of its own, but no leftover timer submits one.
		submitted := request.Type == "document" && request.Method != "GET" && control.Is(TraitSubmit)
		s.prompt = s.prompt || direct || submitted
		s.addRequest(request)
	}
	for _, event := range r.eventsOf(step) {
		// Drawing follows real frames, so its timing says nothing of its cause.
		drawing := event.Type == format.EventCall && strings.Contains(event.Name, "canvas")
		direct := event.Action < step.WaitAction && !drawing
		if slices.Contains(event.Flags, "tool") {
			continue
		}
		if !direct && n.signals[eventKey(event)] {
			s.masked = s.masked || drawing
			continue
		}
		if (event.Type == format.EventStorage || event.Type == format.EventCall && event.Name == "message") && r.followsPointer(event, step) {
			continue
		}
		if step.NewDocument && !direct && (event.Type == format.EventCall || event.Type == format.EventStorage) {
			continue // Any load of that document does this.
		}
		// A handler that throws at once has awaited no request. One that was blocked beside it is an error report, most likely.
		awaited := !direct || strings.Contains(event.Text, "(in promise)") || strings.Contains(event.Text, "NetworkError")
		if event.Type == format.EventException && (blocked && awaited || r.lacksBlockedScript(event)) {
			s.effect = cmp.Or(s.effect, "needs something that --isolate blocked")
			continue
		}
		if s.addEvent(event) && direct {
			s.prompt = true
		}
		if event.Type == format.EventException && !awaited {
			s.thrown = append(s.thrown, s.exceptions[len(s.exceptions)-1])
		}
	}
	return s
}

func isPassive(request *format.Resource) bool {
	return slices.Contains(passiveTypes, request.Type) || strings.HasPrefix(request.URL, "data:") ||
		request.Type == "other" && request.Initiator != "script"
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

// addEvent reports whether the event is an effect or an error.
func (s *signals) addEvent(event *format.Event) bool {
	message, _, _ := strings.Cut(event.Text, "\n")
	effect := ""
	switch event.Type {
	case format.EventException:
		s.exceptions = append(s.exceptions, "uncaught "+strings.TrimPrefix(message, "Uncaught "))
		return true
	case format.EventConsole:
		if event.Name == "error" {
			s.consoleErrors = append(s.consoleErrors, message)
		}
	case format.EventDialog:
		effect, s.announced = "raised "+event.Name+" "+quote(message)+", which was dismissed", true
		if event.Name != "alert" {
			effect += "; what accepting it does is unwalked"
		}
	case format.EventDownload:
		effect = "started a download"
	case format.EventPopup:
		effect = "opened another window"
	case format.EventFileChooser:
		effect = "opened a file chooser"
	case format.EventStorage:
		effect = "wrote to the browser's storage"
	case format.EventCall:
		effect = "called on the browser: " + event.Name
	}
	s.effect = cmp.Or(s.effect, effect)
	return effect != ""
}
